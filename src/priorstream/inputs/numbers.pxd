cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from priorstream.numerics.libm cimport *

cpdef double number(object value, str name) except? -1.0
cdef double* address(object array) except? NULL


@cython.final
cdef class Column:
    cdef readonly object array
    cdef readonly Py_ssize_t rows
    cdef double* data
    cdef Py_ssize_t step
    cdef double constant
    cdef double at(self, Py_ssize_t row) noexcept nogil

cdef Column filled(double value)
cdef Column wrapped(object array)
cdef Column beside(Py_ssize_t rows, object values, str name, double default, object convert=*)
