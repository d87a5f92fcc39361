cimport cython
from priorstream.monitor.extremes cimport Extremes
from priorstream.monitor.forecast cimport Forecast
from priorstream.monitor.novelty cimport Territory
from priorstream.monitor.parts cimport Part
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *

cdef double ODD
cdef double STEEPNESS
cdef double subdued(double surprise) noexcept nogil


@cython.final
cdef class Limits:
    cdef double surprise, record_factor, above, below, lowest, highest
    cdef void set_level(self, double level, Tuning tuning) noexcept nogil
    cdef void aim(self, Forecast forecast, Territory seen, double per_root_count) noexcept nogil


@cython.final
cdef class Spikes(Part):
    cdef Extremes highs, lows
    cdef Limits alerting, odd
    cdef double count, unlearned
    cdef void set_level(self, double level, Tuning tuning) noexcept nogil
    cdef void _refit(self, bint highs, bint lows) noexcept nogil
    cdef void aim(self, Forecast forecast, Territory seen, Tuning tuning) noexcept nogil
    cdef double surprise(self, double value, Forecast forecast, Territory seen, Tuning tuning) noexcept nogil
    cdef void learn(self, double miss, bint in_burst, Forecast forecast, Tuning tuning) noexcept nogil
