cimport cython
from priorstream.changes.lines cimport Line
from priorstream.distributions.base cimport Distribution
from priorstream.models.base cimport Model
from priorstream.numerics.accumulators cimport Accumulator
from priorstream.numerics.libm cimport *


@cython.final
cdef class Segment:
    cdef double start, probability, log_density
    cdef Model model
    cdef Line line
    cdef Accumulator predecessor
    cdef Line line_before


@cython.final
cdef class Segments:
    cdef Model prior
    cdef double hazard
    cdef Py_ssize_t most
    cdef list alive
    cdef Segment spare, leader
    cdef Model whole, vague
    cdef Line line
    cdef Distribution scratch
    cdef Py_ssize_t aim(self, Model model, Distribution predictive, double given) except -1
    cdef Py_ssize_t _begin_another(self, double row) except -1
    @cython.locals(segment=Segment)
    cdef Py_ssize_t learn(self, double x, double w, double given, double row, double value) except -1
    @cython.locals(segment=Segment)
    cdef Py_ssize_t _weigh(self, double x, double w, double given) except -1
    cdef Py_ssize_t _prune(self, double row) except -1
