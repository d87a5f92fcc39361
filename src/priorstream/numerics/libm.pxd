# C's mathematics under the names of Python's `math`.
cdef extern from "<math.h>" nogil:
    const double inf "HUGE_VAL"
    const double nan "NAN"
    bint isfinite(double)
    bint isnan(double)
    double ceil(double)
    double copysign(double, double)
    double erf(double)
    double erfc(double)
    double exp(double)
    double exp2(double)
    double expm1(double)
    double fabs(double)
    double floor(double)
    double hypot(double, double)
    double lgamma(double)
    double log(double)
    double log1p(double)
    double log2(double)
    double sqrt(double)
    double sinh(double)
    double pow(double, double)
