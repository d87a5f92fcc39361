cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.mixture cimport Mixture
from priorstream.models.base cimport Model, positive
from priorstream.models.memory cimport Window
from priorstream.numerics.compound cimport Both
from priorstream.numerics.libm cimport *


cdef class ModelAverage(Model):
    cdef list _members, _weights, _starts
    cdef object _shared_keyword
    cdef bint _needs_gil(self) noexcept
    cdef bint _admits(self, double x, double given) except -1 with gil
    cdef int _absorb(self, double x, double w, double given) except -1 with gil
    cdef bint _proper(self) except -1 with gil
    cdef int _mark(self) except -1 with gil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 with gil
