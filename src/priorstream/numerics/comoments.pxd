cimport cython
from priorstream.numerics.accumulators cimport Accumulator, plus, times
from priorstream.numerics.compound cimport Vector


cdef class CoMoments(Vector):
    cdef Py_ssize_t width
    cdef double gap(self, Py_ssize_t i, double x) noexcept nogil
    cdef double scatter(self, Py_ssize_t i, Py_ssize_t j) noexcept nogil
    cdef void add_row(self, double* x, double w) noexcept nogil
    cdef void _join(self, double w) noexcept nogil
    cdef void _combine(self, CoMoments other, double sign) noexcept nogil
    cdef Accumulator blank(self)
    cdef int clear(self) except -1 nogil
    cdef int merge(self, Accumulator other) except -1 nogil
    cdef int scale(self, double factor) except -1 nogil
    cdef bint subtract(self, Accumulator other) except -1
