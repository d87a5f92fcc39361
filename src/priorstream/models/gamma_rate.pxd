cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.positive cimport Gamma
from priorstream.distributions.waiting cimport CompoundGamma, log_slope, transformed
from priorstream.models.base cimport Model, hyperparameter, positive
from priorstream.numerics.accumulators cimport Totals
from priorstream.numerics.libm cimport *


cdef class GammaRate(Model):
    cdef double _alpha, _beta, _shape, _power, _minimum, _log_gamma_shape
    cdef Totals _totals
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef double _events(self) noexcept nogil
    cdef double _total(self) noexcept nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil


cdef class GammaExponential(GammaRate):
    pass


cdef class KnownShape(GammaRate):
    cdef double _known


cdef class GammaGamma(KnownShape):
    pass


cdef class GammaWeibull(KnownShape):
    pass


cdef class GammaInverseGamma(KnownShape):
    pass


cdef class GammaPareto(GammaRate):
    pass
