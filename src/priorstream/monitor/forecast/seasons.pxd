cimport cython
from priorstream.monitor.forecast.coefficients cimport Coefficients, student_weight
from priorstream.monitor.forecast.level cimport Level
from priorstream.monitor.forecast.profile cimport Profile
from priorstream.monitor.forecast.smoothers cimport filtered
from priorstream.monitor.parts cimport Part, Table
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    PROPORTION = 0
    COLUMNS = 8


@cython.final
@cython.no_gc
cdef class Seasons(Part):
    cdef public Profile daily, day_type, fine, weekly, monthly, yearly, found
    cdef public Coefficients regression
    cdef public Table pasts
    cdef public double interval, period, origin, excess
    cdef public bint by_time, given, fixed
    cdef double[COLUMNS] weights
    cdef void* profiles[CYCLES]
    cdef int lay_out(self, double interval, bint grown) except -1 with gil
    cdef int adopt(self, double period, bint by_time, double now) except -1 with gil
    cdef void _set_weights(self) noexcept nogil
    cdef double weight(self, Py_ssize_t cycle) noexcept nogil
    @cython.locals(weekend=double, position=double)
    cdef double _read_profiles(self, Moment* moment, Py_ssize_t weekday, Reading* readings) noexcept nogil
    cdef double doubtful(self, Seasonal* seasonal) noexcept nogil
    cdef double _detail(self, Moment* moment, double weekend) noexcept nogil
    @cython.locals(finest=Py_ssize_t)
    cdef void read(self, Moment* moment, Seasonal* seasonal) noexcept nogil
    cdef double regress(self, Prediction* prediction, Level level, double residual, double keep) noexcept nogil
    cdef void _effects(self, Seasonal* seasonal, double* effects) noexcept nogil
    cdef void follow(self, Seasonal* seasonal, double* rates) noexcept nogil
    @cython.locals(plain=bint)
    cdef int learn(self, Prediction* prediction, Lesson* lesson) except -1 nogil
    @cython.locals(confirmed=bint, again=bint)
    cdef double _admitted(self, Py_ssize_t cycle, Profile profile, Prediction* prediction, Lesson* lesson) except? -1.5 nogil
    cdef void rebase(self, double amount, double factor) noexcept nogil
