cimport cython
from priorstream.distributions.base cimport BOTH, Distribution
from priorstream.distributions.real cimport StudentT
from priorstream.inputs.numbers cimport number
from priorstream.models.base cimport Model
from priorstream.models.normal_gamma cimport NormalGamma
from priorstream.models.vectors cimport VectorModel
from priorstream.models.vocabulary cimport OpenCategorical
from priorstream.numerics.libm cimport *
from priorstream.numerics.moments cimport Moments
from priorstream.numerics.special cimport LN10
from priorstream.river.core cimport squashed
from priorstream.state.saved cimport Saved

cdef double PRIOR_SHARE


@cython.final
cdef class Feature:
    cdef Model template
    cdef Distribution scratch
    cdef Model overall
    cdef list by_class
    cdef object raw
    cdef double value


cdef class PerFeature(Saved):
    cdef Model _template, _for_text
    cdef dict _features
    cdef object _time_feature
    cdef Py_ssize_t _max_features
    cdef object _when(self, object x, object t)
    @cython.locals(feature=Feature)
    cdef list _checked(self, object x, double w)


cdef class FeatureScorerCore(PerFeature):
    cdef Feature _joint


cdef class NaiveBayesCore(PerFeature):
    cdef dict _classes
    cdef list _class_weights
    cdef bint _pools
    @cython.locals(model=Model)
    cdef Py_ssize_t _weigh(self, Feature feature, object raw, object t, list logs) except -1
cdef void _aim_pooled(StudentT predictive, Moments own, Moments overall) noexcept nogil
