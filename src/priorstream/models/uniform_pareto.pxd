cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.waiting cimport Pareto
from priorstream.models.base cimport Model, hyperparameter
from priorstream.numerics.accumulators cimport Maximum
from priorstream.numerics.libm cimport *


cdef class UniformPareto(Model):
    cdef double _alpha, _scale
    cdef Maximum _maximum
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef double _count(self) noexcept nogil
    cdef double _bound(self) noexcept nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
