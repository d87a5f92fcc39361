cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.positive cimport Gamma
from priorstream.distributions.real cimport StudentT
from priorstream.models.base cimport Model, hyperparameter
from priorstream.numerics.libm cimport *
from priorstream.numerics.moments cimport Moments
from priorstream.numerics.special cimport HALF_LOG_2PI


cdef class NormalKnownMean(Model):
    cdef double _mean, _alpha, _beta
    cdef Moments _moments
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef bint _absorb_all(self, double* xs, Py_ssize_t count) noexcept nogil
    cdef double _shape(self) noexcept nogil
    cdef double _root_rate(self) noexcept nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
