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
    cdef public bint told, seasonal
    cdef double _next_mean(self, double z) noexcept nogil
    cdef Evidence score(self, double z, Prediction* prediction) noexcept nogil
    cdef void learn(self, Residual* residual, double seasons, bint steady, bint alarmed) noexcept nogil
    cdef void excuse(self, double change) noexcept nogil
