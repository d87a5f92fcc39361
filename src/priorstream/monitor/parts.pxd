cimport cython
from priorstream.inputs.numbers cimport address

cdef Py_ssize_t index(double value, Py_ssize_t size) noexcept nogil
cdef double pace(double seen, double memory) noexcept nogil


cdef class Part:
    cdef object storage
    cdef double* table
    cdef double* fields
    cdef Py_ssize_t field_count
    cdef int keep(self, double* first_field, Py_ssize_t table_size=*, double fill=*) except -1
    cdef Py_ssize_t size(self) except -1
    @cython.locals(part=Part)
    cdef double* copy(self, double* cells, bint outwards) except NULL
