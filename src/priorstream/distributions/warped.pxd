cimport cython
from priorstream.distributions.base cimport Distribution
from priorstream.distributions.real cimport StudentT
from priorstream.numerics.libm cimport *

cdef enum:
    KNOTS = 5

cdef StudentT STANDARD
cdef double[KNOTS] STANDARD_KNOTS
cdef double _kernel(double t) noexcept nogil
cdef Py_ssize_t _piece(double* xs, double x) noexcept nogil
cdef double _slope(double* xs, double* ys, Py_ssize_t k) noexcept nogil
cdef double interpolated(double* xs, double* ys, double x) noexcept nogil


cdef class WarpedT(Distribution):
    cdef double[KNOTS] _knots
    cdef readonly double lowest, highest
    cdef void place(self, double* quantiles, double lowest, double highest, bint discrete) noexcept nogil
    cdef double at(self, double t) noexcept nogil
    cdef double _log_below(self, double x, bint upper) except? -1.5 nogil
    @cython.locals(upper=bint)
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _quantile(self, double p, bint upper) except? -1.5
    cdef double _moment(self, double centre, double power) noexcept nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _expected(self) noexcept nogil
    cdef double _lowest(self) noexcept nogil
    cdef double _highest(self) noexcept nogil
