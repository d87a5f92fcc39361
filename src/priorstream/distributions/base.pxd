cimport cython
from priorstream.inputs.numbers cimport address, number
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport LN2, LN10
from priorstream.state.saved cimport Saved

cdef enum:
    DOWN = -1
    BOTH = 0
    UP = 1

cdef enum:
    LOG_DENSITY, DENSITY, LOG_CDF, CDF, LOG_SF, SF, PPF, ISF

cpdef int side_code(object side) except -2


cdef class Distribution(Saved):
    cdef readonly bint proper
    cdef readonly bint discrete
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_tail(self, double x, bint upper) except? -1.5 nogil
    @cython.locals(upper=bint)
    cdef double _log_p_value(self, double x, int side) except? -1.5 nogil
    cdef double _score(self, double x, int side) except? -1.5 nogil
    cdef double _mean(self) noexcept nogil
    cdef double _variance(self) noexcept nogil
    cdef double _mode(self) noexcept nogil
    cdef double _expected(self) noexcept nogil
    cdef double _width(self) noexcept nogil
    cdef double _lowest(self) noexcept nogil
    cdef double _highest(self) noexcept nogil
    cdef double _log_cumulative(self, double x, bint upper) except? -1.5
    cdef bint _reaches(self, double x, double log_p, bint upper) except -1
    cdef double _quantile(self, double p, bint upper) except? -1.5
    cdef double _evaluate(self, int function, double x) except? -1.5
    cdef object _map(self, int function, object x)
