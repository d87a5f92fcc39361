cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.labels cimport OpenLabels
from priorstream.inputs.numbers cimport Column, wrapped
from priorstream.models.base cimport Model, hyperparameter, positive
from priorstream.numerics.labels cimport LabelCounts
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport log_rising


cdef class OpenCategorical(Model):
    cdef double _concentration, _discount, _max_labels
    cdef LabelCounts _counts
    cdef list _staged
    cdef bint _needs_gil(self) noexcept
    cdef double _value(self, object x) except? -1.0
    cdef Column _values(self, object xs)
    cdef int _absorb(self, double x, double w, double given) except -1 with gil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 with gil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 with gil
