cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.counts cimport NegativeBinomial
from priorstream.distributions.real cimport StudentT
from priorstream.inputs.instants cimport moment
from priorstream.inputs.numbers cimport number
from priorstream.models.base cimport positive
from priorstream.models.memory cimport Decay, choose_memory
from priorstream.numerics.libm cimport *
from priorstream.regression.least_squares cimport LeastSquares
from priorstream.state.saved cimport Saved


cdef class Regression(Saved):
    cdef LeastSquares _fit
    cdef Decay _memory
    cdef object _time_feature, _exposure_feature, _ignored
    cdef Distribution _scratch
    cdef double _origin, _weight
    cdef Distribution _blank(self)
    cdef bint _admits(self, double y, double exposure) except -1
    cdef Py_ssize_t _absorb(self, double y, double w, double exposure) except -1
    cdef double _aim(self, Distribution predictive, double exposure, double remaining) except? -1.5
    cdef Py_ssize_t _fade(self, double factor) except -1
    cdef double _exposure(self, object x, object exposure) except? -1.5
    cdef double _time(self, object x, object t) except? -1.5
    cdef Py_ssize_t _check(self, object x, object y, double w, object t, object exposure) except -1
    cdef Py_ssize_t _learn(self, object x, object y, double w, object t, object exposure) except -1
    cdef double _look(self, Distribution predictive, object x, object t, object exposure) except? -1.5


cdef class LinearCore(Regression):
    cdef double _squares
    cdef Distribution _blank(self)
    cdef Py_ssize_t _fade(self, double factor) except -1
    cdef Py_ssize_t _absorb(self, double y, double w, double exposure) except -1
    cdef double _aim(self, Distribution predictive, double exposure, double remaining) except? -1.5


cdef class PoissonCore(Regression):
    cdef double _highest, _log_noise, _log_step, _last_miss
    cdef Distribution _blank(self)
    cdef bint _admits(self, double y, double exposure) except -1
    cdef Py_ssize_t _absorb(self, double y, double w, double exposure) except -1
    cdef double _rate(self, double fitted) noexcept nogil
    cdef void _adapt(self, double miss, double noise_share, double w) noexcept nogil
    cdef double _aim(self, Distribution predictive, double exposure, double remaining) except? -1.5
