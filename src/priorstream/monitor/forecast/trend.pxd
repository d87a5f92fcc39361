cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    BLOCKS = 6


@cython.final
@cython.no_gc
cdef class Trend(Part):
    cdef public double slope, length, count, level, age, last_level, last_age
    cdef public double[BLOCKS] slopes
    cdef void advance(self, double elapsed) noexcept nogil
    cdef double learn(self, double level) noexcept nogil
    cdef void _compare(self, double slope) noexcept nogil
    cdef void assign(self, Trend other) noexcept nogil
    cdef void restart(self) noexcept nogil
