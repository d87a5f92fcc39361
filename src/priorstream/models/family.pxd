cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.models.base cimport Model, hyperparameter
from priorstream.numerics.accumulators cimport plus
from priorstream.numerics.compound cimport Vector
from priorstream.numerics.libm cimport *


cdef class FamilyPredictive(Distribution):
    cdef object _belief
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _lowest(self) noexcept nogil


cdef class ExponentialFamily(Model):
    cdef object _start_belief
    cdef Vector _sums
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
    cdef bint _needs_gil(self) noexcept
