cimport cython
from priorstream.numerics.accumulators cimport Accumulator
from priorstream.numerics.libm cimport *

cdef double EVIDENCE


cdef class Line(Accumulator):
    cdef double rows, mean_row, mean, row_squares, cross, squares, step_squares, first
    cdef double last
    cdef Py_ssize_t size(self) noexcept nogil
    cdef void add(self, double row, double value) noexcept nogil
    cdef double left_over(self) noexcept nogil
cdef double _fit(double first_rows, double first, double second_rows, double second, double least) noexcept nogil
cdef bint is_step(Line before, Line after) noexcept nogil
