cimport cython
from priorstream.monitor.parts cimport Part, clip
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *
from priorstream.numerics.tails cimport log_student_outside


@cython.final
@cython.no_gc
cdef class Shift(Part):
    cdef public double mean, bias, inflation, rows
    cdef double _next_mean(self, double z) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef Evidence score(self, double z, double scale, double seasons) noexcept nogil
    cdef void learn(self, double z, bint steady) noexcept nogil
