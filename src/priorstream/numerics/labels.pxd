cimport cython
from priorstream.numerics.accumulators cimport Accumulator, plus
from priorstream.numerics.libm cimport *


cdef class LabelCounts(Accumulator):
    cdef dict counts, sizes
    cdef double distinct
    cdef Py_ssize_t _shift(self, object label, double w) except -1
    cdef Py_ssize_t add(self, object label, double w) except -1
    cdef Py_ssize_t _take(self, dict counts, double factor, double least) except -1
    cdef Py_ssize_t _start_from(self, dict counts, double factor, double least) except -1
    cdef int clear(self) except -1 nogil
    cdef int assign(self, Accumulator other) except -1 nogil
    cdef int merge(self, Accumulator other) except -1 nogil
    cdef int scale(self, double factor) except -1 nogil
    cdef bint subtract(self, Accumulator other) except -1
    cdef object dump(self)
    cdef int restore(self, object saved) except -1
