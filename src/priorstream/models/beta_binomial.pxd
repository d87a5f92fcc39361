cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.positive cimport Beta
from priorstream.distributions.trials cimport BetaBinomialCounts, BetaFailureCounts
from priorstream.models.base cimport Model, hyperparameter, positive
from priorstream.numerics.accumulators cimport Totals
from priorstream.numerics.special cimport log_beta, log_factorial


cdef class BetaModel(Model):
    cdef double _alpha, _beta
    cdef Totals _totals
    cdef double _successes(self) noexcept nogil
    cdef double _failures(self) noexcept nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil


cdef class BetaBinomial(BetaModel):
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil


cdef class BetaNegativeBinomial(BetaModel):
    cdef double _needed
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
