cimport cython
from priorstream.monitor.parts cimport Part, index
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    BINS = 64

cdef unsigned long long ONE


@cython.final
@cython.no_gc
cdef class Novelty(Part):
    cdef public double lowest, highest, rows, age
    cdef public unsigned long long young, old
    cdef double level, reach
    cdef void set_level(self, double level) noexcept nogil
    cdef double _distance(self, double value) noexcept nogil
    cdef Evidence score(self, double value, double size, double scale, double step) noexcept nogil
    cdef double margin(self, double scale, double step) noexcept nogil
    @cython.locals(remembered=double)
    cdef void learn(self, double value) noexcept nogil
    @cython.locals(moved="unsigned long long")
    cdef unsigned long long _moved(self, unsigned long long bins, double lowest, double highest) noexcept nogil
    cdef void _span(self, double lowest, double highest) noexcept nogil
