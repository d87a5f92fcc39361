cimport cython
from priorstream.monitor.parts cimport Part, index
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *


@cython.final
cdef class Extremes(Part):
    cdef Py_ssize_t last
    cdef double row, fitted_at, entry, evidence, total_excess, log_threshold, threshold
    cdef double power, rarity
    cdef double _excess(self, double log_z) noexcept nogil
    cdef double surprise(self, double z) noexcept nogil
    cdef double bound(self, double surprise) noexcept nogil
    cdef bint learn(self, double z, Tuning tuning) noexcept nogil
    cdef void _insert(self, double log_z) noexcept nogil
    cdef void _expire(self, double oldest) noexcept nogil
    cdef double _mean_log_excess(self, Py_ssize_t peaks, Py_ssize_t trimmed) noexcept nogil
    cdef void _fit(self, double window, Tuning tuning) noexcept nogil
