cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport HALF_LOG_2PI, deviance, log_beta_kernel, stirling_error
from priorstream.numerics.tails cimport log_beta_cdf, log_gamma_tail


cdef class Gamma(Distribution):
    cdef readonly double alpha, beta
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _width(self) noexcept nogil


cdef class Beta(Distribution):
    cdef readonly double alpha, beta
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _highest(self) noexcept nogil
