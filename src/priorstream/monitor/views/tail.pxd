cimport cython
from priorstream.distributions.waiting cimport log_lomax_tail
from priorstream.monitor.parts cimport Part, Table, index
from priorstream.monitor.structs cimport TailPrior
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport LN2

cdef enum:
    BINS = 16


@cython.final
@cython.no_gc
cdef class Tail(Part):
    cdef public double peaks, exact, excess
    cdef public Table counts
    cdef double rarity, shape, rate, rows, bound
    cdef void fit(self, TailPrior* prior, double rows, double level) noexcept nogil
    cdef double _recurring(self, Py_ssize_t bin) noexcept nogil
    cdef double surprise(self, TailPrior* prior, double z) noexcept nogil
    cdef int learn(self, TailPrior* prior, double z) except -1 nogil
    cdef int _start_counts(self) except -1 with gil
    cdef void fade(self, double keep) noexcept nogil
