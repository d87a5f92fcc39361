cimport cython
from priorstream.inputs.instants cimport moment
from priorstream.inputs.numbers cimport Column, address, beside, filled, number, wrapped
from priorstream.monitor.judge cimport Judge
from priorstream.monitor.policy cimport Policy
from priorstream.monitor.predictive cimport forecasts, next_distribution
from priorstream.monitor.structs cimport Finding, Observation, Verdict
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport LN10
from priorstream.state.saved cimport Saved

cdef Observation observed(double x, double t, double offset, double size, bint trials) noexcept nogil
cdef int check(double x, double size, bint trials, Py_ssize_t row) except -1
cdef void record(Finding* finding, double* findings, Py_ssize_t stride) noexcept nogil
cdef object _assessment(Finding finding)


cdef class Monitor(Saved):
    cdef readonly object timezone
    cdef Policy _policy
    cdef Judge _judge
    cdef object _zone
    cdef double _quarter, _offset
    cdef bint _busy
    cdef Judge _idle(self)
    cdef Observation _row(self, object x, object t, object exposure, object trials) except *
    cdef Finding _step(self, object x, object t, object exposure, object trials, bint learn) except *
