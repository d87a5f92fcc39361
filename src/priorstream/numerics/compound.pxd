cimport cython
from priorstream.inputs.numbers cimport address
from priorstream.numerics.accumulators cimport *

ctypedef Sum* Sums


cdef class Both(Accumulator):
    cdef Accumulator first, second
    cdef Accumulator blank(self)
    cdef int clear(self) except -1 nogil
    cdef int assign(self, Accumulator other) except -1 nogil
    cdef int merge(self, Accumulator other) except -1 nogil
    cdef int scale(self, double factor) except -1 nogil
    cdef bint subtract(self, Accumulator other) except -1
    cdef object dump(self)
    cdef int restore(self, object saved) except -1


cdef class Vector(Accumulator):
    cdef object storage
    cdef Sums sums
    cdef Py_ssize_t length
    cdef void add(self, Py_ssize_t index, double term) noexcept nogil
    cdef object values(self)
    cdef Accumulator blank(self)
    cdef int clear(self) except -1 nogil
    cdef int assign(self, Accumulator other) except -1 nogil
    cdef int merge(self, Accumulator other) except -1 nogil
    cdef int scale(self, double factor) except -1 nogil
    cdef bint subtract(self, Accumulator other) except -1
    cdef object dump(self)
    cdef int restore(self, object saved) except -1
