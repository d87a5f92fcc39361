cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.tuning cimport Tuning


@cython.final
cdef class Incidents(Part):
    cdef bint alert
    cdef double number, opened, remaining, worst
    cdef void assess(self, bint alarming, double size, Tuning tuning) noexcept nogil
    cdef void learn(self, bint alarming, bint unsettled, double size, Tuning tuning) noexcept nogil
