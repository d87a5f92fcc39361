cimport cython
from priorstream.distributions.base cimport side_code
from priorstream.inputs.instants cimport moment
from priorstream.inputs.numbers cimport Column, address, beside, filled, number, wrapped
from priorstream.monitor.judge cimport Judge
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport LN10
from priorstream.state.saved cimport Saved

cpdef double alarm_level(object false_alarm_rate) except -1.0
cdef int check(double x, double exposure, Py_ssize_t row) except -1
cdef void record(Judge judge, double* findings, Py_ssize_t stride) noexcept nogil


cdef class Monitor(Saved):
    cdef readonly double false_alarm_rate
    cdef readonly object side, timezone, period
    cdef Judge _judge
    cdef object _zone
    cdef double _period, _rows, _quarter, _offset
    cdef double _local(self, object t) except? -1.0
    cdef double _phase(self, double t) noexcept nogil
    cdef void _assess(self, double x, double t, double exposure) noexcept nogil
    cdef void _learn(self, double x, double exposure) noexcept nogil
    cdef int _step(self, object x, object t, object exposure, bint learn) except -1
    cdef object _assessment(self)
