cimport cython
from priorstream.monitor.parts cimport Part, pace
from priorstream.monitor.spikes cimport subdued
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *
from priorstream.numerics.tails cimport log_normal_outside


@cython.final
cdef class Drift(Part):
    cdef double seen, smooth, bias, variance, inflation
    cdef double _departure(self, double z) noexcept nogil
    cdef double _noise(self, Tuning tuning) noexcept nogil
    cdef double surprise(self, double z, Tuning tuning) noexcept nogil
    cdef bint suspects(self, Tuning tuning) noexcept nogil
    cdef void learn(self, double z, Tuning tuning) noexcept nogil
