cimport cython
from priorstream.distributions.base cimport DOWN, UP, Distribution
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport LN2, log_beta_kernel, log_complement, log_rising
from priorstream.numerics.tails cimport log_beta_cdf

cdef double transformed(double x, double power, double minimum) noexcept nogil
cdef double log_slope(double x, double power) noexcept nogil
cdef double log_lomax_tail(double ratio, double alpha) noexcept nogil


cdef class CompoundGamma(Distribution):
    cdef readonly double shape, alpha, beta, power, minimum
    cdef bint _censored
    cdef void place(self, double alpha, double beta, bint censored) noexcept nogil
    cdef double _ratio(self, double x) noexcept nogil
    cdef double _undo(self, double y) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _log_p_value(self, double x, int side) except? -1.5 nogil
    cdef double _moment(self, double order) noexcept nogil
    cdef double _mean(self) noexcept nogil
    cdef double _expected(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _width(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _lowest(self) noexcept nogil


cdef class Pareto(Distribution):
    cdef readonly double alpha, scale, inside
    cdef void place(self, double alpha, double scale, double inside) noexcept nogil
    cdef double _log_beyond(self, double x) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _moment(self, double order) noexcept nogil
    cdef double _mean(self) noexcept nogil
    cdef double _expected(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _width(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _lowest(self) noexcept nogil
