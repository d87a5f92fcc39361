cimport cython
from priorstream.numerics.libm cimport *

cdef struct Sum:
    double value
    double error

cdef Sum plus(Sum total, double term) noexcept nogil
cdef Sum joined(Sum first, Sum second, double sign) noexcept nogil
cdef Sum times(Sum total, double factor) noexcept nogil
cdef Sum less(Sum total, Sum part) noexcept nogil


cdef class Accumulator:
    cdef Sum weight
    cdef double* cells(self) noexcept nogil
    cdef Py_ssize_t size(self) noexcept nogil
    cdef Accumulator blank(self)
    cdef Accumulator copy(self)
    cdef int clear(self) except -1 nogil
    cdef int assign(self, Accumulator other) except -1 nogil
    cdef int merge(self, Accumulator other) except -1 nogil
    cdef int scale(self, double factor) except -1 nogil
    cdef bint subtract(self, Accumulator other) except -1
    cdef bint plausible(self) noexcept
    cdef object dump(self)
    cdef int restore(self, object saved) except -1


cdef class Totals(Accumulator):
    cdef Sum count, exposure, log_base
    cdef void add(self, double w, double count, double exposure, double log_base) noexcept nogil
    cdef Py_ssize_t size(self) noexcept nogil
    cdef int merge(self, Accumulator other) except -1 nogil
    cdef int scale(self, double factor) except -1 nogil
    cdef bint subtract(self, Accumulator other) except -1
    cdef bint plausible(self) noexcept
    cdef void _merge(self, Totals other) noexcept nogil


cdef class Maximum(Accumulator):
    cdef double largest
    cdef void add(self, double x, double w) noexcept nogil
    cdef Py_ssize_t size(self) noexcept nogil
    cdef int merge(self, Accumulator other) except -1 nogil
