cimport cython
from priorstream.distributions.base cimport *
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport *
from priorstream.numerics.tails cimport log_normal_outside, log_student_outside


cdef class StudentT(Distribution):
    cdef readonly double df, loc, scale
    cdef double _loc_error
    cdef void place(self, double df, double loc, double loc_error, double scale) noexcept nogil
    cdef double _standardised(self, double x) noexcept nogil
    cdef double _log_outside(self, double x) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _log_p_value(self, double x, int side) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _expected(self) noexcept nogil
    cdef double _width(self) noexcept nogil
    cdef double _lowest(self) noexcept nogil


cdef class LogStudentT(Distribution):
    cdef readonly StudentT log
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    cdef double _log_p_value(self, double x, int side) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _expected(self) noexcept nogil
    cdef double _width(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
