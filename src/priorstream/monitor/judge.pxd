cimport cython
from priorstream.monitor.forecast.forecaster cimport Forecaster
from priorstream.monitor.forecast.learning cimport accept, learn_row
from priorstream.monitor.forecast.opening cimport Opening
from priorstream.monitor.incidents cimport Incidents
from priorstream.monitor.panel cimport Panel, residual_of
from priorstream.monitor.parts cimport Part
from priorstream.monitor.policy cimport Policy
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef double _distance(Verdict* verdict) noexcept nogil


@cython.final
@cython.no_gc
cdef class Judge(Part):
    cdef public Opening opening
    cdef public Forecaster forecaster
    cdef public Panel panel
    cdef public Incidents disturbances, incidents
    cdef Policy policy
    cdef void assess(self, Observation* row, Verdict* verdict) noexcept nogil
    cdef void _draw_range(self, Verdict* verdict) noexcept nogil
    @cython.locals(chosen=Py_ssize_t)
    cdef Py_ssize_t _combine(self, Verdict* verdict) noexcept nogil
    @cython.locals(abrupt=bint, gone=bint)
    cdef void _alarm(self, Observation* row, Verdict* verdict, Py_ssize_t view) noexcept nogil
    @cython.locals(explained=bint, lasted=bint, away=bint, watched=bint)
    cdef int learn(self, Observation* row, Verdict* verdict) except -1 nogil
    @cython.locals(usual=bint, full=bint)
    cdef bint _is_never_normal(self, Observation* row, Prediction* prediction) noexcept nogil
    cdef int _start(self) except -1 with gil
