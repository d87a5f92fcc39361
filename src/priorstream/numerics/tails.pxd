cimport cython
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport *

cdef enum:
    SERIES_TERMS = 28

cdef double[8 * 129] LOG_ERFC_SERIES

cdef double _log_erfc(double root) noexcept nogil
cdef double log_beta_cdf(double a, double b, double x, double y) noexcept nogil
cdef double log_beta_below(double a, double b, double c, double d) noexcept nogil
cdef double _log_race(double a, double b, double c, double d) noexcept nogil
cdef double log_gamma_tail(double shape, double z, bint upper) noexcept nogil
cdef double log_student_outside(double t, double dof) noexcept nogil
cdef double log_normal_outside(double z) noexcept nogil
cdef double _log_fraction(double a, double b, double x, double y) noexcept nogil
cdef double _central_tail(double a, double b, double distance) noexcept nogil
cdef double _log_student_expansion(double u, double dof) noexcept nogil
