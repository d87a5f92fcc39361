cimport cython
from priorstream.monitor.parts cimport Part, Table, clip
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Precedents(Part):
    cdef public Table strikes, sizes
    cdef public double peak, outliers
    cdef double read(self, Py_ssize_t slot) noexcept nogil
    cdef void note(self, double size, double weight) noexcept nogil
    cdef void close(self, Py_ssize_t slot, double needed, double credit) noexcept nogil
