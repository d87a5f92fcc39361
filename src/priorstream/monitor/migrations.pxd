cimport cython
from priorstream.inputs.numbers cimport address
from priorstream.monitor.forecast.forecaster cimport Forecaster
from priorstream.monitor.forecast.history cimport History
from priorstream.monitor.forecast.opening cimport Opening
from priorstream.monitor.forecast.precedents cimport Precedents
from priorstream.monitor.forecast.profile cimport Profile
from priorstream.monitor.forecast.spread cimport PER_DEVIATION
from priorstream.monitor.forecast.weighting cimport follow
from priorstream.monitor.judge cimport Judge
from priorstream.monitor.panel cimport Panel
from priorstream.monitor.structs cimport Moment, Seasonal
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.monitor.views.outlier cimport Outlier

cdef int _level(Forecaster forecaster, object old) except -1
@cython.locals(profile=Profile)
cdef int _seasons(Forecaster forecaster, object old, double period) except -1
cdef int _fill(Profile profile, object means, double visits, double reference) except -1
cdef int _spread(Forecaster forecaster, object old) except -1
@cython.locals(outlier=Outlier)
cdef int _views(Panel panel, object old, double unit) except -1
