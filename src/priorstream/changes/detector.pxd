cimport cython
from priorstream.changes.lines cimport is_step
from priorstream.changes.segments cimport Segment, Segments
from priorstream.distributions.base cimport BOTH
from priorstream.inputs.numbers cimport number
from priorstream.models.base cimport Batch, Model
from priorstream.models.normal_gamma cimport NormalGamma
from priorstream.numerics.libm cimport *
from priorstream.state.saved cimport Saved


cdef class Changepoints(Saved):
    cdef readonly double hazard, confidence
    cdef readonly Py_ssize_t shortest, rows
    cdef readonly double probability
    cdef object _most
    cdef Segments _segments
    cdef list _held
    cdef double _standing, _settled, _origin, _unit
    cdef bint _is_extreme(self, double x, double given) except -1
    cdef object _take(self, double x, double w, double given)
    cdef Py_ssize_t _learn(self, double x, double w, double given, double row) except -1
    @cython.locals(segment=Segment, best=Segment)
    cdef Segment _newest_best(self)
    @cython.locals(best=Segment, before=Model)
    cdef object _report(self)
