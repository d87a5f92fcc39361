cimport cython
from priorstream.monitor.forecast.level cimport Level
from priorstream.monitor.forecast.profile cimport Profile
from priorstream.monitor.forecast.seasons cimport Seasons
from priorstream.monitor.forecast.weighting cimport look_back
from priorstream.monitor.structs cimport *
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

@cython.locals(waiting=bint, due=bint)
cdef bint teach(Seasons seasons, Prediction* prediction, Lesson* lesson) except -1 nogil
@cython.locals(confirmed=bint, again=bint, down=bint, ours=bint, coarse=bint)
cdef int _teach_one(Seasons seasons, Py_ssize_t cycle, Profile profile, Prediction* prediction, Lesson* lesson, double others) except -1 nogil
@cython.locals(typed=bint)
cdef bint _has_precedent(Seasons seasons, Py_ssize_t cycle, Prediction* prediction) noexcept nogil
@cython.locals(full=bint)
cdef int _count_outlier(Profile profile, Lesson* lesson, bint confirmed) except -1 nogil
cdef void join(Seasons seasons, Level level) noexcept nogil
cdef void _join_one(Seasons seasons, Py_ssize_t cycle, Profile profile, Level level) noexcept nogil
