cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.monitor.views.shift cimport Shift
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Leak(Part):
    cdef public Shift chart
    cdef public bint told
    cdef Evidence score(self, double z, Prediction* prediction) noexcept nogil
    cdef void learn(self, double z, double row, bint steady, bint alarmed) noexcept nogil
