cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport log_beta_kernel, log_complement, log_rising
from priorstream.numerics.tails cimport log_beta_below

cdef double log_order_probability(double successes, double failures, double alpha, double beta) noexcept nogil
cdef double log_binomial_mass(double x, double n, double alpha, double beta) noexcept nogil
cdef double log_binomial_at_most(double x, double n, double alpha, double beta) noexcept nogil
cdef double _log_sum_down(double x, double n, double alpha, double beta) noexcept nogil


cdef class BetaBinomialCounts(Distribution):
    cdef readonly double n, alpha, beta
    cdef void place(self, double n, double alpha, double beta) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _highest(self) noexcept nogil


cdef class BetaFailureCounts(Distribution):
    cdef readonly double n, alpha, beta
    cdef void place(self, double n, double alpha, double beta) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _expected(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
