cimport cython
from priorstream.monitor.parts cimport Part, Table, index
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.givens cimport Triangle, factor_row, rotate_in, solve

cdef double student_weight(double residual, double scale) noexcept nogil


@cython.final
@cython.no_gc
cdef class Coefficients(Part):
    cdef public Py_ssize_t size
    cdef public Table belief
    cdef Triangle triangle(self) noexcept nogil
    cdef int append(self, double mean) except -1
    cdef void fade(self, double keep) noexcept nogil
    cdef void learn(self, double* features, double y, double weight) noexcept nogil
    cdef void means(self, double* into) noexcept nogil
