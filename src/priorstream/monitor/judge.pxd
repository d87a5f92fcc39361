cimport cython
from priorstream.monitor.drift cimport Drift
from priorstream.monitor.forecast cimport Forecast
from priorstream.monitor.incidents cimport Incidents
from priorstream.monitor.parts cimport Part
from priorstream.monitor.pattern cimport ONE_VALUE, Pattern
from priorstream.monitor.silence cimport Silence
from priorstream.monitor.spikes cimport ODD, Spikes
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *

cdef enum:
    ORDINARY, SPIKE, DROP, UNSEEN, ERRATIC, RISING, FALLING, SILENT, CHANGED, ALL_SILENT


@cython.final
cdef class Judge(Part):
    cdef Tuning tuning
    cdef Forecast forecast
    cdef Spikes spikes
    cdef Pattern pattern
    cdef Drift drift
    cdef Silence silence
    cdef Incidents incidents
    cdef Py_ssize_t side
    cdef double level, value, expected, lower, upper, surprise
    cdef Py_ssize_t reason
    cdef bint alarming
    cdef double departure, shift, quiet
    cdef bint in_burst
    cdef double streak, leapt_to, recent
    cdef void set_level(self, double level) noexcept nogil
    cdef void assess(self, double x, double t, double exposure) noexcept nogil
    cdef double _ceiling(self) noexcept nogil
    cdef double _capped(self, double surprise) noexcept nogil
    cdef void _bound(self) noexcept nogil
    cdef bint _never_an_event(self) noexcept nogil
    cdef void _consider(self, double surprise, double direction, Py_ssize_t reason) noexcept nogil
    @cython.locals(lone=bint)
    cdef void _judge(self, double x) noexcept nogil
    @cython.locals(unsettled=bint)
    cdef void learn(self, double x) noexcept nogil
    cdef bint _withholds_zero(self, double x) noexcept nogil
    @cython.locals(continuing=bint)
    cdef void _learn_miss(self) noexcept nogil
    cdef void _follow_shift(self, double scale) noexcept nogil
