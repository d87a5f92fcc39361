cimport cython
from priorstream.monitor.holidays cimport Holidays
from priorstream.monitor.parts cimport Part, clip, index
from priorstream.monitor.structs cimport Moment
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef double DAY, MONTH
cdef Py_ssize_t EPOCH
cdef Py_ssize_t _days_before(Py_ssize_t year) noexcept nogil
@cython.locals(year=Py_ssize_t)
cdef void _place_in_year(Moment* moment) noexcept nogil


@cython.final
@cython.no_gc
cdef class Clock(Part):
    cdef public double rows, last, offset, interval, phase, doubts, rival, latest
    cdef double log_interval, time_of_year
    cdef Py_ssize_t day, day_of_month
    cdef void set_interval(self, double interval) noexcept nogil
    cdef double next_time(self) noexcept nogil
    cdef void locate(self, double t, double offset, Holidays holidays, Moment* moment) noexcept nogil
    cdef void tick(self, Moment* moment) noexcept nogil
    cdef void learn(self, Moment* moment) noexcept nogil
    cdef Clock copy(self)
