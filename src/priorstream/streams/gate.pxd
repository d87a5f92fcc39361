cimport cython
from priorstream.inputs.numbers cimport address
from priorstream.numerics.libm cimport *

cdef enum:
    BELIEVED, WILD, UNDECIDED


@cython.final
cdef class Gate:
    cdef readonly double leap, far, latest
    cdef readonly Py_ssize_t wild
    cdef readonly object waiting
    cdef int _verdict(self, double* times, Py_ssize_t following, double clock, bint ending) noexcept
    @cython.locals(count=Py_ssize_t)
    cpdef object admit(self, object events, double clock, bint ending)
