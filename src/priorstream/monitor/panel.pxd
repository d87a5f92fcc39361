cimport cython
from priorstream.monitor.forecast.deviates cimport deviate, rate_at
from priorstream.monitor.parts cimport Part, clip
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.monitor.views.echo cimport Echo
from priorstream.monitor.views.frozen cimport Frozen
from priorstream.monitor.views.novelty cimport Novelty
from priorstream.monitor.views.outlier cimport Outlier
from priorstream.monitor.views.run cimport Run
from priorstream.monitor.views.shift cimport Shift
from priorstream.monitor.views.silence cimport Silence
from priorstream.numerics.libm cimport *

@cython.locals(sparse=bint)
cdef Residual residual_of(Prediction* prediction, double value, double rows) noexcept nogil
cdef double _noise(Prediction* prediction) noexcept nogil


@cython.final
@cython.no_gc
cdef class Panel(Part):
    cdef public Outlier long_run, local
    cdef public Novelty values, residuals
    cdef public Run run
    cdef public Shift shift
    cdef public Silence silence
    cdef public Frozen frozen
    cdef public Echo echo
    cdef double level
    cdef void set_level(self, double level) noexcept nogil
    cdef Range bounds(self, Prediction* prediction, double rows) noexcept nogil
    @cython.locals(ignored=bint)
    cdef void score(self, Verdict* verdict, double x, Py_ssize_t side, double level, double rows) noexcept nogil
    cdef void _score_novelty(self, Verdict* verdict) noexcept nogil
    @cython.locals(repeated=bint, alarmed=bint)
    cdef int learn(self, Verdict* verdict, double x, double level, bint steady) except -1 nogil
    cdef void accept(self, double departure) noexcept nogil
