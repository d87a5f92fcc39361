cimport cython
from priorstream.distributions.base cimport *
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport *
from priorstream.numerics.tails cimport log_beta_cdf

cdef enum:
    MOST_NODES = 48

cdef double log_count_mass(double x, double n, double odds) noexcept nogil
cdef double log_count_tail(double x, double n, double odds, bint upper) noexcept nogil


cdef class NegativeBinomial(Distribution):
    cdef readonly double n, odds
    cdef void place(self, double n, double odds) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil


cdef class OverdispersedCounts(Distribution):
    cdef readonly double events, odds, dispersion, dof
    cdef Py_ssize_t _nodes
    cdef double[MOST_NODES] _factors, _log_weights
    cdef void place(self, double events, double odds, double dispersion, double dof) noexcept nogil
    cdef double _log_likelihood(self, double log_factor, double factor) noexcept nogil
    cdef double _average(self, double x, int side) noexcept nogil
    cdef double _node_odds(self, Py_ssize_t node) noexcept nogil
    cdef double _mean_factor(self) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
