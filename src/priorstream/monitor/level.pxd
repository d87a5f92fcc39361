cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.numerics.libm cimport *


@cython.final
cdef class Level(Part):
    cdef double level, doubt, momentum, swing, recent, jolt, on_recent, on_jolt, square
    cdef double recent_square, jolt_square, cross, recent_next, jolt_next
    cdef void move(self, double level) noexcept nogil
    cdef void learn(self, double value, double share, bint regress) noexcept nogil
    cdef void _regress(self, double departure, double swing, double share) noexcept nogil
    cdef void _predict(self, double share) noexcept nogil
    cdef void ahead(self, Py_ssize_t steps, double* departures) noexcept nogil
