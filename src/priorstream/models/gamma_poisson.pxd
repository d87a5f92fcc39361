cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.counts cimport NegativeBinomial
from priorstream.distributions.positive cimport Gamma
from priorstream.models.base cimport Model, hyperparameter
from priorstream.numerics.accumulators cimport Totals
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport log_factorial


cdef class GammaPoisson(Model):
    cdef double _alpha, _beta
    cdef Totals _totals
    cdef double _shape(self) noexcept nogil
    cdef double _rate(self) noexcept nogil
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
