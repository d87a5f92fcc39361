cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.vectors cimport MultivariateT
from priorstream.inputs.numbers cimport address
from priorstream.models.base cimport hyperparameter
from priorstream.models.vectors cimport VectorModel
from priorstream.numerics.accumulators cimport plus
from priorstream.numerics.comoments cimport CoMoments
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport HALF_LOG_2PI, PI


cdef class MultivariateNormal(VectorModel):
    cdef double _nu, _dof
    cdef object _table
    cdef double* _cells
    cdef CoMoments _moments
    cdef MultivariateT _scratch
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef void _fill(self, double* into, double prior_factor, double data_factor) noexcept nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil


cdef class NormalInverseWishart(MultivariateNormal):
    pass


cdef class MultivariateKnownCovariance(MultivariateNormal):
    pass


cdef class MultivariateKnownMean(MultivariateNormal):
    pass
