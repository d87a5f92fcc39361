cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Streak(Part):
    cdef public double length, evidence, openings, opened, continuations, continued
    cdef double score(self, double chance) noexcept nogil
    cdef void learn(self, bint hit, double chance, bint teaches) noexcept nogil
