cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.inputs.numbers cimport number
from priorstream.models.base cimport Batch, Model
from priorstream.monitor.monitor cimport Monitor
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport LN10
from priorstream.state.saved cimport Saved

cpdef double squashed(double score) noexcept
cdef object plain_key(object value)


cdef class Keyed(Saved):
    cdef Saved _template, _only
    cdef object _models, _by, _time_feature, _exposure_feature
    cdef Py_ssize_t _max_keys
    cdef Distribution _scratch
    cdef object _key(self, object x)
    cdef Saved _reader(self, object x)
    cdef Saved _learner(self, object key)
    cdef int _keep(self, object key, Saved model) except -1
    cdef object _or_feature(self, object passed, object x, object name)
    cdef int _learn(self, object x, object y, object w, object t, object exposure) except -1
    cdef int _aim(self, Distribution predictive, object x, object t, object exposure) except -1


cdef class RegressorCore(Keyed):
    pass


cdef class ScorerCore(Keyed):
    cdef int _side
    cdef bint _ordered
