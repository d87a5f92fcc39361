cimport cython
from priorstream.numerics.libm cimport *

cdef double LN2, LN10, PI, HALF_LOG_2PI
cdef double[256] LOG_FACTORIALS
cdef double[24] HALF_STEP_ERRORS

cdef double log_factorial(double x) noexcept nogil
cdef double stirling_error(double a) noexcept nogil
cdef double deviance(double count, double mean, double gap) noexcept nogil
cdef double quick_log1p(double x) noexcept nogil
cdef double log_rising(double a, double steps) noexcept nogil
cdef double log_beta(double a, double b) noexcept nogil
cdef double log_beta_kernel(double a, double b, double x, double y) noexcept nogil
cdef double log_complement(double log_p) noexcept nogil
cdef double log_add(double first, double second) noexcept nogil
