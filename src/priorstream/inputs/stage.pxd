cimport cython
from priorstream.inputs.numbers cimport Column, address, wrapped
from priorstream.numerics.libm cimport *


@cython.final
cdef class Stage:
    cdef list names
    cdef Py_ssize_t width
    cdef object array
    cdef double* cells
    cdef Py_ssize_t rows
    cdef Py_ssize_t _hold(self, object array) except -1
    cdef double one(self, object x) except? -1.5
    cdef Column many(self, object xs)
    cdef double* row(self, double number) noexcept nogil
    cdef object shown(self, double number)
