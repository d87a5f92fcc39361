cimport cython
from priorstream.monitor.forecast cimport Forecast
from priorstream.monitor.parts cimport Part, index, pace
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *


@cython.final
cdef class Silence(Part):
    cdef double forecast_zero, one_more
    cdef bint scheduled
    cdef double seen, run, evidence, outage, extra_first, extra_next, seen_next
    cdef Py_ssize_t _history(self, Py_ssize_t hour, double day) noexcept nogil
    cdef void aim(self, Forecast forecast, double variance) noexcept nogil
    cdef double with_one_more(self) noexcept nogil
    cdef void note(self, double t) noexcept nogil
    cdef void learn(self, double x, Tuning tuning) noexcept nogil
