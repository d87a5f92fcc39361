cimport cython
from priorstream.distributions.counts cimport log_count_mass
from priorstream.monitor.parts cimport Part
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.monitor.views.streak cimport Streak
from priorstream.numerics.libm cimport *

cdef double chance_of_zero(Prediction* prediction, double mean) noexcept nogil


@cython.final
@cython.no_gc
cdef class Silence(Part):
    cdef public Streak zeros, events
    cdef double _chance_of_silence(self, Prediction* prediction) noexcept nogil
    cdef double _chance_of_events(self, Prediction* prediction) noexcept nogil
    cdef Evidence score(self, Prediction* prediction, double value) noexcept nogil
    @cython.locals(teaches=bint)
    cdef void learn(self, Prediction* prediction, double value, double level) noexcept nogil
