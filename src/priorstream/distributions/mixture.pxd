cimport cython
from priorstream.distributions.base cimport BOTH, DOWN, UP, Distribution
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport log_add


cdef class Mixture(Distribution):
    cdef readonly object parts, weights
    cdef Py_ssize_t place(self, object weights) except -1
    @cython.locals(part=Distribution, weight=double)
    cdef double _combined(self, double x, Py_ssize_t side) except? -1.5
    cdef double _log_density(self, double x) except? -1.5 with gil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 with gil
    cdef double _average(self, list values) except? -1.5
    cdef double _mean(self) noexcept with gil
    cdef double _expected(self) noexcept with gil
    cdef double _variance(self) noexcept with gil
    cdef double _width(self) noexcept with gil
    cdef double _mode(self) noexcept with gil
    cdef double _lowest(self) noexcept with gil
    cdef double _highest(self) noexcept with gil
