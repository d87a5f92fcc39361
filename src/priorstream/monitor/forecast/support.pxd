cimport cython
from priorstream.monitor.parts cimport Part, clip
from priorstream.monitor.structs cimport Observation, Prediction
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Support(Part):
    cdef public double unit, mean_size, fractional, negative, highest, at_highest, previous, zeros
    cdef public bint trials
    cdef Observation usual_row(self) noexcept nogil
    cdef double unit_for(self, Observation* row) noexcept nogil
    cdef double rate(self, Observation* row) noexcept nogil
    @cython.locals(enough=bint)
    cdef double ceiling(self, Observation* row, double rows) noexcept nogil
    cdef void describe(self, Observation* row, double mean, double rows, Prediction* prediction) noexcept nogil
    cdef void learn(self, Observation* row, double rows, bint trusted, bint steady) noexcept nogil
