cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memcpy

cdef Py_ssize_t index(double position, Py_ssize_t size) noexcept nogil
cdef double clip(double x, double limit) noexcept nogil


@cython.final
@cython.no_gc
cdef class Table:
    cdef Py_ssize_t size, width
    cdef double* doubles
    cdef float* singles
    cdef signed char* octets


@cython.no_gc
cdef class Part:
    pass
