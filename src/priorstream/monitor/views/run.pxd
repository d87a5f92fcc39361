cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Run(Part):
    cdef public double credit
    cdef double _credit(self, double size) noexcept nogil
    cdef Evidence score(self, Evidence row) noexcept nogil
    cdef void learn(self, Evidence row) noexcept nogil
