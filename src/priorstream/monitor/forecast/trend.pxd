cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    WINDOWS = 2


@cython.final
@cython.no_gc
cdef class Trend(Part):
    cdef public double slope, blocks, rows, count, level, age
    cdef public double[WINDOWS] levels, ages, variances, covariances, errors
    cdef void advance(self, double elapsed) noexcept nogil
    cdef double learn(self, double level) noexcept nogil
    cdef double _slope(self, Py_ssize_t k) noexcept nogil
    cdef void _fit(self, Py_ssize_t k, double share) noexcept nogil
    cdef double _chance(self, Py_ssize_t k) noexcept nogil
    @cython.locals(k=Py_ssize_t)
    cdef double _choose(self) noexcept nogil
    cdef void carry_on(self, Trend other, double level) noexcept nogil
    cdef void restart(self) noexcept nogil
