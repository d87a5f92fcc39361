cimport cython
from priorstream.monitor.forecast.coefficients cimport Coefficients
from priorstream.monitor.forecast.profile cimport Profile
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
    cdef public double interval, period, origin
    cdef public double[SMOOTHERS] excess
    cdef public Py_ssize_t turn
    cdef public bint by_time, given
    cdef double[COLUMNS] weights
    cdef void* profiles[CYCLES]
    cdef int lay_out(self, double interval, bint grown) except -1 with gil
    cdef int adopt(self, double period, bint by_time, double now) except -1 with gil
    cdef void set_weights(self) noexcept nogil
    cdef double weight(self, Py_ssize_t cycle) noexcept nogil
    @cython.locals(kind=Py_ssize_t, position=double)
    cdef double _read_profiles(self, Moment* moment, Py_ssize_t weekday, Reading* readings) noexcept nogil
    cdef double _other_detail(self, double time, Py_ssize_t kind) noexcept nogil
    @cython.locals(finest=Py_ssize_t)
    cdef void read(self, Moment* moment, Seasonal* seasonal) noexcept nogil
    cdef void rebase(self, double amount, double factor) noexcept nogil
    cdef void follow_trend(self, double amount) noexcept nogil
