cimport cython
from priorstream.inputs.numbers cimport address
from priorstream.numerics.accumulators cimport Sum, plus
from priorstream.numerics.libm cimport *

cdef enum:
    COUNT, SUM, MEAN

cdef double MOST_EMPTY


@cython.final
cdef class Tally:
    cdef double width, lateness
    cdef int kind
    cdef bint together
    cdef Py_ssize_t slots, capacity, keys, written, room
    cdef readonly double clock, next_bucket, late, skipped
    cdef double empty_run, incoming
    cdef object cell_array, first_array, total_array, out_array
    cdef double* cells
    cdef double* first
    cdef double* totals
    cdef double* out
    cdef Py_ssize_t _slot(self, double bucket) noexcept nogil
    cdef bint _close_until(self, double due, bint ending) noexcept nogil
    @cython.locals(stops=bint, cut_short=bint)
    cdef void _close(self, bint ending) noexcept nogil
    cdef Py_ssize_t _take(self, double* events, Py_ssize_t count, Py_ssize_t start) noexcept nogil
