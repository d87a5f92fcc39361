cimport cython
from libc.math cimport fabs
from priorstream.monitor.parts cimport Part
from priorstream.monitor.tuning cimport TUNING


@cython.final
@cython.no_gc
cdef class Incidents(Part):
    cdef public double opened, age, quiet, worst
    @cython.locals(limit=double)
    cdef bint alerts(self, double size, bint abrupt, bint silent) noexcept nogil
    cdef void learn(self, bint alarming, bint alert, bint away, double size, double rows) noexcept nogil
    cdef void close(self) noexcept nogil
