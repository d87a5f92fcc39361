cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.counts cimport OverdispersedCounts
from priorstream.distributions.positive cimport Gamma
from priorstream.models.base cimport hyperparameter
from priorstream.models.gamma_poisson cimport GammaPoisson
from priorstream.models.memory cimport Window
from priorstream.numerics.accumulators cimport Totals
from priorstream.numerics.compound cimport Both
from priorstream.numerics.libm cimport *
from priorstream.numerics.moments cimport Moments


cdef class OverdispersedPoisson(GammaPoisson):
    cdef Moments _rates
    cdef OverdispersedCounts _scratch
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
