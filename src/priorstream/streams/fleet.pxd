cimport cython
from priorstream.inputs.numbers cimport address
from priorstream.monitor.forecast.opening cimport Opening, relative_spread
from priorstream.monitor.judge cimport Judge
from priorstream.monitor.monitor cimport observed, record
from priorstream.monitor.policy cimport Policy
from priorstream.monitor.structs cimport ALL_SILENT, SILENT, Finding, Observation, Verdict
from priorstream.numerics.libm cimport *


@cython.final
cdef class Fleet:
    cdef list judges
    cdef Policy policy
    cdef double allowance
    cdef bint peers
    cdef Py_ssize_t members
    cdef double hushed, since_hush
    cdef set muted
    @cython.locals(judge=Judge)
    cdef Judge _judge(self, Py_ssize_t number)
    cdef int _count_members(self, Py_ssize_t change) except -1
    cdef double _peer_spread(self) except -1.0
    cdef Finding _step(self, Judge judge, Observation row, bint partial) except *
    @cython.locals(silent=bint)
    cdef int _share_silence(self, Finding* finding, Py_ssize_t number, bint empty) except -1
    @cython.locals(count=Py_ssize_t, empty=bint)
    cpdef object scan(self, object rows, bint bucketed)
