cimport cython
from priorstream.numerics.accumulators cimport *
from priorstream.numerics.libm cimport *


cdef Sum _nudged(Sum total, double step) noexcept nogil


cdef class Moments(Accumulator):
    cdef Sum mean
    cdef double squares, per_unit, peak, last, finest
    @cython.final
    cdef void add(self, double x, double w) noexcept nogil
    cdef bint add_all(self, double* xs, Py_ssize_t count) noexcept nogil
    @cython.final
    cdef double gap(self, double x) noexcept nogil
    @cython.final
    cdef double root_squares(self) noexcept nogil
    @cython.final
    cdef void _join(self, double w, double gap, double root_squares) noexcept nogil
    @cython.final
    cdef void _fit(self, double size) noexcept nogil
    cdef Sum pooled(self, double mean, double weight) noexcept nogil
    cdef void _merge(self, Moments other) noexcept nogil
    cdef Py_ssize_t size(self) noexcept nogil
    cdef int clear(self) except -1 nogil
    cdef int merge(self, Accumulator other) except -1 nogil
    cdef int scale(self, double factor) except -1 nogil
    cdef bint subtract(self, Accumulator other) except -1
    cdef bint plausible(self) noexcept
