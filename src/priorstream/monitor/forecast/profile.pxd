cimport cython
from priorstream.monitor.forecast.precedents cimport Precedents
from priorstream.monitor.parts cimport Part, Table
from priorstream.monitor.structs cimport Reading
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Profile(Part):
    cdef public Py_ssize_t slots, types, column, slot, closed, first
    cdef public double rows_a_slot, prior, reference, last, total, count, odd_total, odd_count, before, gap
    cdef public bint smooth, joined, due, occupied
    cdef public Table means, visits
    cdef public Precedents precedents
    @cython.locals(inside=bint, crossing=bint, slot=Py_ssize_t, beside=Py_ssize_t, mean=double, other=double)
    cdef void read(self, double position, Reading* reading) noexcept nogil
    @cython.locals(hurried=bint, whole=bint, filled=bint)
    cdef void enter(self, Py_ssize_t slot, double steps, double memory) noexcept nogil
    @cython.locals(before=double)
    cdef void _close(self, double visits, double memory, bint hurried) noexcept nogil
    cdef void join(self, double gap) noexcept nogil
    cdef double recall(self, double span) noexcept nogil
    cdef void _fill(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    cdef void learn(self, double value, double read, bint zero, bint odd) noexcept nogil
    cdef int note(self, double size, double weight) except -1 nogil
    cdef int _start_precedents(self) except -1 with gil
    cdef void rebase(self, double amount, double factor) noexcept nogil
