cimport cython
from priorstream.monitor.parts cimport Part, index, pace
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *

cdef Py_ssize_t next_to(Py_ssize_t slot, double offset, Py_ssize_t slots) noexcept nogil


@cython.final
@cython.no_gc
cdef class Cycle(Part):
    cdef double width
    cdef Py_ssize_t slots
    cdef double visit, count, total, total_own, total_base, centre, reference, visited
    cdef double visits, typical_miss, agreement, strength, noise, unit, gain
    cdef Py_ssize_t _slot(self, double visit) noexcept nogil
    cdef double _shape(self, Py_ssize_t slot) noexcept nogil
    cdef double read(self, double t, bint smooth) noexcept nogil
    cdef double addition(self, double own, double base) noexcept nogil
    cdef void learn(self, double t, double x, double own, double base, double cycles) noexcept nogil
    cdef void _close(self, double cycles) noexcept nogil
    cdef void _revise(self, Py_ssize_t slot, double mean, double previous, double cycles) noexcept nogil
    cdef void _regress(self, double added, double needed, double share) noexcept nogil


@cython.final
@cython.no_gc
cdef class Seasons(Part):
    cdef Cycle hours, minutes, week
    cdef double by_hour, by_minute, by_week, clock
    cdef double read(self, double t) noexcept nogil
    cdef double _blend(self) noexcept nogil
    cdef double learn(self, double t, double x, Tuning tuning) noexcept nogil


@cython.final
@cython.no_gc
cdef class Rhythm(Part):
    cdef double width
    cdef Py_ssize_t slots, slot
    cdef double factor, agreement, strength, gain
    cdef double read(self, double t, bint smooth) noexcept nogil
    cdef void learn(self, double size, double share, double memory) noexcept nogil
