cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.real cimport StudentT
from priorstream.models.base cimport Model, hyperparameter, positive
from priorstream.numerics.libm cimport *
from priorstream.numerics.moments cimport Moments
from priorstream.numerics.special cimport HALF_LOG_2PI


cdef class NormalKnownVariance(Model):
    cdef double _sigma, _mu, _nu
    cdef Moments _moments
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef bint _absorb_all(self, double* xs, Py_ssize_t count) noexcept nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
