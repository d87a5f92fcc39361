cimport cython
from priorstream.distributions.base cimport DENSITY, LOG_DENSITY, Distribution
from priorstream.distributions.trials cimport log_binomial_at_most
from priorstream.inputs.numbers cimport address
from priorstream.inputs.stage cimport Stage
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport HALF_LOG_2PI, log_factorial, log_rising
from priorstream.numerics.tails cimport log_beta_cdf, log_gamma_tail


cdef class VectorDistribution(Distribution):
    cdef Stage _stage
    cdef object _map(self, int function, object x)


cdef class MultivariateT(VectorDistribution):
    cdef readonly double df
    cdef object _array
    cdef double* _cells
    cdef Py_ssize_t _allocate(self, Stage stage) except -1
    cdef void factorise(self, double df) noexcept nogil
    cdef double _distance(self, double x) noexcept nogil
    cdef double log_determinant(self) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_p_value(self, double x, int side) except? -1.5 nogil


cdef class DirichletCounts(VectorDistribution):
    cdef readonly double trials
    cdef object _array
    cdef double* _cells
    cdef double _sum(self, double* cells) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail_of(self, double* counts, Py_ssize_t i, double n, double size) noexcept nogil
    cdef double _log_p_value(self, double x, int side) except? -1.5 nogil
