cimport cython
from priorstream.monitor.parts cimport Table
from priorstream.state.saved cimport Saved


@cython.final
cdef class Holidays(Saved):
    cdef Py_ssize_t _first
    cdef Table _days
    cdef bint has(self, Py_ssize_t day) noexcept nogil
