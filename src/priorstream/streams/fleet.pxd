cimport cython
from priorstream.inputs.numbers cimport address
from priorstream.monitor.judge cimport ALL_SILENT, SILENT, Judge
from priorstream.monitor.monitor cimport record
from priorstream.monitor.tuning cimport Tuning
from priorstream.numerics.libm cimport *


@cython.final
cdef class Fleet:
    cdef list judges
    cdef Tuning tuning
    cdef int side
    cdef double level, allowance
    cdef bint peers
    cdef Py_ssize_t members
    cdef double hushed, since_hush
    cdef set muted
    @cython.locals(judge=Judge)
    cdef Judge _judge(self, Py_ssize_t number)
    @cython.locals(mentor=Judge)
    cdef int _introduce(self, Judge newcomer) except -1
    cdef int _step(self, Judge judge, double x, double t, double exposure, bint partial) except -1
    cdef int _share_silence(self, Judge judge, Py_ssize_t number, bint empty, double* finding, Py_ssize_t stride) except -1
    @cython.locals(count=Py_ssize_t, empty=bint)
    cpdef object scan(self, object rows, bint bucketed)
