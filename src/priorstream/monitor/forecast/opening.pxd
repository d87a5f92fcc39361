cimport cython
from priorstream.monitor.forecast.clock cimport Clock
from priorstream.monitor.forecast.forecaster cimport Forecaster
from priorstream.monitor.forecast.history cimport History
from priorstream.monitor.forecast.learning cimport learn_row
from priorstream.monitor.forecast.smoothers cimport shift
from priorstream.monitor.forecast.support cimport Support
from priorstream.monitor.holidays cimport Holidays
from priorstream.monitor.parts cimport Part, Table, index
from priorstream.monitor.structs cimport Caution, Observation, Prediction
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    MOST_ROWS = 10
    WIDTH = 5

cdef double _median(double* values, Py_ssize_t count) noexcept nogil
cdef double _natural_spread(Support support, double level) noexcept nogil
cdef double relative_spread(Forecaster forecaster) noexcept nogil


@cython.final
@cython.no_gc
cdef class Opening(Part):
    cdef public Py_ssize_t count
    cdef public double passed, peer_spread
    cdef public bint trials
    cdef public Table rows
    cdef Observation _row(self, Py_ssize_t number) noexcept nogil
    cdef double median(self) noexcept nogil
    cdef bint add(self, Observation* row) noexcept nogil
    cdef double _number(self, Py_ssize_t held) noexcept nogil
    @cython.locals(count=Py_ssize_t)
    cdef double _interval(self) noexcept nogil
    @cython.locals(mostly_zero=bint)
    cdef void _start_support(self, Support support) noexcept nogil
    @cython.locals(clock=Clock, support=Support)
    cdef int start(self, Forecaster forecaster, Holidays holidays, double period, double interval) except -1
