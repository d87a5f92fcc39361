cimport cython
from priorstream.monitor.forecast cimport Forecast
from priorstream.monitor.novelty cimport Territory
from priorstream.monitor.parts cimport Part, pace
from priorstream.monitor.spikes cimport ODD
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *

cdef double ONE_VALUE


@cython.final
cdef class Sizes(Part):
    cdef double excess, mean, share, large, mean_excess
    cdef double surprise(self, double size, double seen) noexcept nogil
    cdef void learn(self, double size, double share, Tuning tuning) noexcept nogil


@cython.final
cdef class Pattern(Part):
    cdef Territory values, steps, jolts
    cdef Sizes misses, jumps
    cdef double step, miss_size, sharpness, next_burst, rested, previous, burst, fatigue
    cdef double _novelty(self, double value, Forecast forecast, Tuning tuning) noexcept nogil
    cdef double surprise(self, double value, Py_ssize_t side, Forecast forecast, Tuning tuning) noexcept nogil
    cdef void learn(self, double value, Forecast forecast, Tuning tuning) noexcept nogil
