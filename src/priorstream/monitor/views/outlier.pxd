cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.monitor.views.tail cimport Tail
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Outlier(Part):
    cdef public Tail highs, lows
    cdef public double rows, unfitted
    cdef TailPrior prior
    cdef double level, margin, above, below
    cdef void set_level(self, double level) noexcept nogil
    cdef double _widened(self, double bound) noexcept nogil
    cdef double _dof(self) noexcept nogil
    cdef double _normalised(self, double z) noexcept nogil
    cdef Evidence score(self, double z, double size) noexcept nogil
    cdef int learn(self, double z) except -1 nogil
