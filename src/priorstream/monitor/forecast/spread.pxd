cimport cython
from priorstream.monitor.forecast.clock cimport DAY
from priorstream.monitor.forecast.deviates cimport least_scale, slope
from priorstream.monitor.forecast.profile cimport Profile
from priorstream.monitor.parts cimport Part, index
from priorstream.monitor.structs cimport Prediction
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    HORIZONS = 4
    KNOTS = 5

cdef double PER_DEVIATION
cdef double[KNOTS] LEVELS, NORMAL


@cython.final
@cython.no_gc
cdef class Spread(Part):
    cdef public double rows, variance, varied, noticed, edges, edge_factor
    cdef public double[HORIZONS] deviations
    cdef public double[KNOTS] skew
    cdef public Profile profile
    cdef public bint weekly
    cdef int lay_out(self, double interval) except -1 with gil
    cdef void start(self, double scale, double rows) noexcept nogil
    cdef void predict(self, Prediction* prediction, double variance, double unseen) noexcept nogil
    cdef double _season(self, Prediction* prediction) noexcept nogil
    cdef void learn_long_run(self, Prediction* prediction, double residual) noexcept nogil
    cdef void _learn_edge(self, double doubt, double residual) noexcept nogil
    cdef void learn_recent(self, Prediction* prediction, double deviate, bint steady) noexcept nogil
    @cython.locals(below=bint)
    cdef void learn_skew(self, double z, double share) noexcept nogil
    cdef double recent(self) noexcept nogil
    cdef void rescale(self, double factor) noexcept nogil
    cdef void accept(self) noexcept nogil
