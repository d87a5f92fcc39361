cimport cython
from priorstream.monitor.parts cimport Part, index
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *


@cython.final
cdef class Territory(Part):
    cdef double age, young, old, lowest, highest, home_low, home_high
    cdef double span(self) noexcept nogil
    cdef double within_reach(self, double x) noexcept nogil
    cdef double remembered(self, Tuning tuning) noexcept nogil
    cdef double novelty(self, double x, double resolution) noexcept nogil
    cdef void learn(self, double x, Tuning tuning) noexcept nogil
    cdef void _retire(self) noexcept nogil
cdef double _distance(double* edges, Py_ssize_t count, double x) noexcept nogil
cdef void _close_narrowest_gap(double* edges, Py_ssize_t gaps) noexcept nogil
