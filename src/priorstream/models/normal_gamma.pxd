cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.real cimport StudentT
from priorstream.inputs.numbers cimport number
from priorstream.models.base cimport Model, hyperparameter
from priorstream.numerics.libm cimport *
from priorstream.numerics.moments cimport Moments
from priorstream.numerics.special cimport HALF_LOG_2PI


cdef class NormalGamma(Model):
    cdef double _mu, _nu, _alpha, _beta
    cdef Moments _moments
    cdef double _root_beta(self) noexcept nogil
    cdef void _predict(self, StudentT predictive) noexcept nogil
    cdef bint _absorb_all(self, double* xs, Py_ssize_t count) noexcept nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
