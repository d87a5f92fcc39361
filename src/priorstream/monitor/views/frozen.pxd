cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Frozen(Part):
    cdef public double reading, length, longest, changes
    cdef public bint accepted
    cdef double _surprise(self, double length) noexcept nogil
    @cython.locals(resting=bint)
    cdef Evidence score(self, Prediction* prediction, double x) noexcept nogil
    @cython.locals(alarmed=bint)
    cdef void learn(self, double x, double level) noexcept nogil
