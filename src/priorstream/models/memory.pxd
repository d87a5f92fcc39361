cimport cython
from priorstream.numerics.accumulators cimport Accumulator
from priorstream.numerics.libm cimport *

cdef Memory choose_memory(object half_life, object window)


cdef class Memory:
    cdef double length, clock
    cdef bint timed, vague
    cdef dict settings(self)
    cdef int advance(self, Accumulator seen, double t) except -1 nogil
    cdef int preview(self, Accumulator seen, double t) except -1
    cdef double open(self, Accumulator seen, double w, double t) except -1.0 nogil
    cdef int close(self, Accumulator seen, double t) except -1 nogil
    cdef int merge(self, Accumulator seen, Memory other, Accumulator other_seen) except -1
    cdef object dump(self)
    cdef int restore(self, Accumulator seen, object saved) except -1


cdef class Decay(Memory):
    cdef double remaining(self, double elapsed) noexcept nogil
    cdef double _kept(self, Accumulator seen, double t) noexcept nogil
    cdef dict settings(self)
    cdef int advance(self, Accumulator seen, double t) except -1 nogil
    cdef int preview(self, Accumulator seen, double t) except -1
    cdef double open(self, Accumulator seen, double w, double t) except -1.0 nogil
    cdef int merge(self, Accumulator seen, Memory other, Accumulator other_seen) except -1


cdef class Window(Memory):
    cdef list times, rows, folds
    cdef Py_ssize_t head, split
    cdef dict settings(self)
    cdef int advance(self, Accumulator seen, double t) except -1 nogil
    cdef int preview(self, Accumulator seen, double t) except -1
    cdef double open(self, Accumulator seen, double w, double t) except -1.0 nogil
    cdef int close(self, Accumulator seen, double t) except -1 nogil
    cdef int merge(self, Accumulator seen, Memory other, Accumulator other_seen) except -1
    cdef object dump(self)
    cdef int restore(self, Accumulator seen, object saved) except -1
    cdef list contents(self)
    cdef Py_ssize_t _first_kept(self, double t) except -1
    @cython.locals(at=Py_ssize_t)
    cdef int _insert(self, Accumulator row, double t) except -1
    cdef int _refill(self, Accumulator seen, list times, list rows) except -1
    cdef int _evict(self) except -1
    @cython.locals(i=Py_ssize_t, fold=Accumulator)
    cdef int _fold(self, Py_ssize_t start) except -1
    @cython.locals(i=Py_ssize_t)
    cdef int _total(self, Accumulator seen, Py_ssize_t start) except -1
