cimport cython
from priorstream.monitor.forecast.deviates cimport deviate, rate_at
from priorstream.monitor.parts cimport Part, clip
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.monitor.views.frozen cimport Frozen
from priorstream.monitor.views.leak cimport Leak
from priorstream.monitor.views.novelty cimport Novelty
from priorstream.monitor.views.outlier cimport Outlier
from priorstream.monitor.views.run cimport Run
from priorstream.monitor.views.shift cimport Shift
from priorstream.monitor.views.silence cimport Silence
from priorstream.numerics.libm cimport *

cdef Residual residual_of(Prediction* prediction, double value, double rows) noexcept nogil


@cython.final
@cython.no_gc
cdef class Panel(Part):
    cdef public Outlier long_run, local
    cdef public Novelty novelty
    cdef public Run run
    cdef public Shift shift
    cdef public Leak leak
    cdef public Silence silence
    cdef public Frozen frozen
    cdef double level
    cdef void set_level(self, double level) noexcept nogil
    cdef Range bounds(self, Prediction* prediction, double rows) noexcept nogil
    cdef void score(self, Verdict* verdict, double x, Py_ssize_t side, double level) noexcept nogil
    @cython.locals(alarmed=bint)
    cdef int learn(self, Verdict* verdict, double x, double level, bint steady) except -1 nogil
    cdef void accept(self) noexcept nogil
