cimport cython
from priorstream.monitor.forecast.coefficients cimport student_weight
from priorstream.monitor.forecast.deviates cimport counted, deviate
from priorstream.monitor.forecast.forecaster cimport Forecaster
from priorstream.monitor.forecast.history cimport History
from priorstream.monitor.forecast.lessons cimport join, teach
from priorstream.monitor.forecast.seasons cimport PROPORTION
from priorstream.monitor.forecast.smoothers cimport shift
from priorstream.monitor.forecast.weighting cimport follow, regress
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    GROWN = 100

@cython.locals(ordinary=bint, lasting=bint, outlying=bint, unusual=bint, lesson=Lesson)
cdef int learn_row(Forecaster forecaster, Observation* row, Prediction* prediction, Caution caution) except -1 nogil
cdef void _advance(Forecaster forecaster, Prediction* prediction) noexcept nogil
cdef void _reconsider(Forecaster forecaster, Prediction* prediction, double value, Caution* caution) noexcept nogil
@cython.locals(distant=bint)
cdef bint _set_aside(Forecaster forecaster, Prediction* prediction, double value, Caution caution) noexcept nogil
@cython.locals(telling=bint)
cdef double _learn_spread(Forecaster forecaster, Observation* row, Prediction* prediction, double value, bint steady) noexcept nogil
cdef double _regress(Forecaster forecaster, Prediction* prediction, double residual, double z, bint alarming) noexcept nogil
@cython.locals(ordinary=bint)
cdef void _follow(Forecaster forecaster, Prediction* prediction, double value, Caution caution) noexcept nogil
cdef void _absorb(Forecaster forecaster, Prediction* prediction, double value, double season) noexcept nogil
cdef void _learn_mean(Forecaster forecaster, double value) noexcept nogil
cdef int _keep_time(Forecaster forecaster, Moment* moment, double unexplained) except -1 nogil
cdef int _seek_period(Forecaster forecaster) except -1 with gil
cdef void accept(Forecaster forecaster, Prediction* prediction) noexcept nogil
