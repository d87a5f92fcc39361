cimport cython
from priorstream.monitor.parts cimport Part, index, pace
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *

cdef double LEAD


cdef class Dial(Part):
    cdef Py_ssize_t slots
    cdef double per_second
    cdef Py_ssize_t visit, slot
    cdef double within
    cdef void _cut(self, double period, Py_ssize_t slots) noexcept nogil
    cdef void _locate(self, double t) noexcept nogil
    cdef Py_ssize_t _neighbour(self, double offset) noexcept nogil


@cython.final
cdef class Cycle(Dial):
    cdef double current, count, total, total_own, total_base, centre, reference, visited
    cdef double visits, typical_miss, mean_added, agreement, strength, noise, unit, gain
    cdef double _shape(self, Py_ssize_t slot) noexcept nogil
    cdef double read(self, double t, bint smooth) noexcept nogil
    cdef double addition(self, double own, double base) noexcept nogil
    cdef void learn(self, double x, double own, double base, double cycles) noexcept nogil
    cdef void _close(self, double cycles) noexcept nogil
    cdef void _revise(self, Py_ssize_t slot, double mean, double previous, double cycles) noexcept nogil
    cdef void _regress(self, double added, double needed, double share) noexcept nogil


@cython.final
cdef class Seasons(Part):
    cdef Cycle hours, minutes, week
    cdef double by_hour, by_minute, by_week
    cdef double read(self, double t) noexcept nogil
    cdef double _blend(self) noexcept nogil
    cdef double learn(self, double x, Tuning tuning) noexcept nogil


@cython.final
cdef class Rhythm(Dial):
    cdef double factor, agreement, strength, gain
    cdef double read(self, double t, bint smooth) noexcept nogil
    cdef void learn(self, double size, double share, double memory) noexcept nogil
