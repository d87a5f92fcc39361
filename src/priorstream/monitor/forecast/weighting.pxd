cimport cython
from priorstream.monitor.forecast.coefficients cimport student_weight
from priorstream.monitor.forecast.level cimport Level
from priorstream.monitor.forecast.profile cimport Profile
from priorstream.monitor.forecast.seasons cimport COLUMNS, PROPORTION, Seasons
from priorstream.monitor.forecast.smoothers cimport filtered
from priorstream.monitor.parts cimport Table
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.numerics.libm cimport *

cdef enum:
    TURNS = 6

cdef double* _past(Seasons seasons, Py_ssize_t column) noexcept nogil
cdef void _move(Level level, Py_ssize_t k, double amount) noexcept nogil
cdef void follow(Seasons seasons, Seasonal* seasonal, double* rates) noexcept nogil
cdef void look_back(Seasons seasons, Profile profile, Level level) noexcept nogil
@cython.locals(rung=Py_ssize_t)
cdef double regress(Seasons seasons, Prediction* prediction, Level level, double residual, double keep, double share) noexcept nogil
