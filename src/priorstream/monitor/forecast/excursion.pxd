cimport cython
from priorstream.monitor.forecast.level cimport Level
from priorstream.monitor.forecast.smoothers cimport filtered, smooth
from priorstream.monitor.forecast.trend cimport Trend
from priorstream.monitor.parts cimport Part, clip
from priorstream.monitor.structs cimport Prediction
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Excursion(Part):
    cdef public double[SMOOTHERS] means
    cdef public Trend trend
    cdef public double lead, age, settled, streak, recovery, variance, mean, zeros
    cdef bint lasts(self) noexcept nogil
    cdef Excursion copy(self)
    cdef double departure(self, Level level) noexcept nogil
    cdef double gain(self, double departure, double scale) noexcept nogil
    cdef void jump(self, double departure, double rows) noexcept nogil
    @cython.locals(lost=bint)
    cdef bint _is_halved(self, Prediction* prediction, double departure) noexcept nogil
    cdef bint has_recovered(self, Prediction* prediction, double value) noexcept nogil
    cdef void learn(self, Prediction* prediction, double value, Level level) noexcept nogil
    cdef bint has_faded(self, Prediction* prediction, Level level) noexcept nogil
    cdef bint is_followed(self) noexcept nogil
    cdef void fade(self, double keep) noexcept nogil
    cdef void merge(self, Level level) noexcept nogil
    @cython.locals(lagging=bint)
    cdef void hand_over(self, Trend trend, Level level, double scale) noexcept nogil
    cdef void end(self) noexcept nogil
