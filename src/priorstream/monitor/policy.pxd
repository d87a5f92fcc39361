cimport cython
from priorstream.distributions.base cimport side_code
from priorstream.inputs.numbers cimport number
from priorstream.monitor.forecast.clock cimport Clock
from priorstream.monitor.holidays cimport Holidays
from priorstream.numerics.libm cimport *

cdef double LOG_WEEK, LEAST_LEVEL, UNTIMED_LEVEL
cdef double level_by_time(double log_seconds, Clock clock) noexcept nogil


@cython.final
cdef class Policy:
    cdef readonly dict settings
    cdef readonly Holidays holidays
    cdef Py_ssize_t side
    cdef double row_level, log_seconds, least_level, absolute, relative
    cdef double period, interval, accept_rows, accept_seconds
    cdef double level(self, Clock clock) noexcept nogil
    cdef double learning_level(self, Clock clock) noexcept nogil
    cdef double least_change(self, double expected, double unit) noexcept nogil
    cdef double patience(self, Clock clock) noexcept nogil
