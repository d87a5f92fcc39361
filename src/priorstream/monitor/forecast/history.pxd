cimport cython
from priorstream.monitor.parts cimport Part, Table, index
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    FEWEST_CELLS = 64
    MOST_CELLS = 1024
    WIDEST_STRIDE = 16


@cython.final
@cython.no_gc
cdef class History(Part):
    cdef public double rows, total, unit
    cdef public Py_ssize_t stride, size
    cdef public Table cells
    cdef bint add(self, double residual, double steps) noexcept nogil
    cdef double search(self) except -1.0 with gil
