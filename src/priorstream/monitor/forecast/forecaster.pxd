cimport cython
from priorstream.monitor.forecast.clock cimport Clock
from priorstream.monitor.forecast.excursion cimport Excursion
from priorstream.monitor.forecast.history cimport History
from priorstream.monitor.forecast.level cimport Level
from priorstream.monitor.forecast.seasons cimport PROPORTION, Seasons
from priorstream.monitor.forecast.smoothers cimport filtered, shift
from priorstream.monitor.forecast.spread cimport Spread
from priorstream.monitor.forecast.support cimport Support
from priorstream.monitor.forecast.trend cimport Trend
from priorstream.monitor.holidays cimport Holidays
from priorstream.monitor.parts cimport Part
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Forecaster(Part):
    cdef public Clock clock
    cdef public Support support
    cdef public Level level
    cdef public Trend trend
    cdef public Seasons seasons
    cdef public Spread spread
    cdef public Excursion excursion
    cdef public History history
    cdef public double mean
    cdef bint forked
    @cython.locals(variance=double, unseen=double, least=double)
    cdef void predict(self, Observation* row, Holidays holidays, Prediction* prediction) noexcept nogil
    @cython.locals(known=bint)
    cdef bint _has_sunk(self, Prediction* prediction) noexcept nogil
    cdef double usual(self) noexcept nogil
    cdef double _proportional(self, Prediction* prediction) noexcept nogil
    cdef double share(self, double departure) noexcept nogil
    @cython.locals(gone=bint)
    cdef void _depart(self, Prediction* prediction) noexcept nogil
    cdef void pass_time(self, Moment* moment) noexcept nogil
    cdef void coast(self, Prediction* prediction) noexcept nogil
    cdef void pass_unseen(self, Prediction* prediction) noexcept nogil
    cdef Forecaster fork(self)
