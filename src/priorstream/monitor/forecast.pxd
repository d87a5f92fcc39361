cimport cython
from priorstream.monitor.level cimport Level
from priorstream.monitor.parts cimport Part, pace
from priorstream.monitor.seasons cimport Rhythm, Seasons
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *


@cython.final
cdef class Forecast(Part):
    cdef Level baseline
    cdef Seasons seasons
    cdef Rhythm by_hour, by_day
    cdef double t, exposure, season, usual, centre, shape, scale, resolution, slack, seen
    cdef double real_valued, spread, plain_spread, peer_spread, previous, finest_step
    cdef double steps, mean_exposure, clock, interval, skipped
    cdef double natural_unit(self) noexcept nogil
    cdef void aim(self, double t, double exposure, bint in_burst) noexcept nogil
    cdef void _aim_scale(self) noexcept nogil
    cdef void learn_seasons(self, double value, Tuning tuning) noexcept nogil
    cdef void learn_spread(self, double miss, Tuning tuning) noexcept nogil
    cdef void learn_level(self, double miss, bint regress, Tuning tuning) noexcept nogil
    cdef void learn_kind(self, double x) noexcept nogil
