cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.labels cimport Categorical
from priorstream.distributions.vectors cimport DirichletCounts
from priorstream.inputs.numbers cimport Column, address, wrapped
from priorstream.models.base cimport positive
from priorstream.models.vectors cimport VectorModel
from priorstream.numerics.accumulators cimport plus
from priorstream.numerics.compound cimport Vector
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport log_factorial


cdef class DirichletModel(VectorModel):
    cdef object _alpha
    cdef double* _alpha_cells
    cdef Vector _counts
    cdef dict _positions
    cdef double _seen_of(self, Py_ssize_t i) noexcept nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil


cdef class DirichletCategorical(DirichletModel):
    cdef double _value(self, object x) except? -1.0
    cdef Column _values(self, object xs)
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil


cdef class DirichletMultinomial(DirichletModel):
    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
