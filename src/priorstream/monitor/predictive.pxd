cimport cython
from priorstream.distributions.base cimport PPF, Distribution
from priorstream.distributions.counts cimport NegativeBinomial
from priorstream.distributions.real cimport StudentT
from priorstream.distributions.trials cimport BetaBinomialCounts
from priorstream.distributions.warped cimport KNOTS, WarpedT
from priorstream.inputs.numbers cimport address
from priorstream.monitor.forecast.deviates cimport rate_at
from priorstream.monitor.forecast.forecaster cimport Forecaster
from priorstream.monitor.forecast.spread cimport NORMAL
from priorstream.monitor.judge cimport Judge
from priorstream.monitor.structs cimport Observation, Prediction
from priorstream.monitor.tuning cimport TUNING
from priorstream.numerics.libm cimport *

cdef Distribution distribution(Forecaster forecaster, Prediction* prediction)
cdef Distribution _few_events(Prediction* prediction, double rows)
cdef Distribution next_distribution(Judge judge, Observation row)
cdef object forecasts(Judge judge, double* times, double* offsets, Py_ssize_t horizon, object levels)
