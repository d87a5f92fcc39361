cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.real cimport LogStudentT
from priorstream.models.normal_gamma cimport NormalGamma
from priorstream.numerics.libm cimport *


cdef class LogNormal(NormalGamma):
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef bint _absorb_all(self, double* xs, Py_ssize_t count) noexcept nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
