cimport cython
from priorstream.distributions.base cimport DENSITY, LOG_DENSITY, Distribution
from priorstream.inputs.numbers cimport address
from priorstream.numerics.labels cimport LabelCounts
from priorstream.numerics.libm cimport *


cdef class LabelDistribution(Distribution):
    cdef object _map(self, int function, object x)


cdef class Categorical(LabelDistribution):
    cdef dict _positions
    cdef object _array
    cdef double* _cells
    cdef Py_ssize_t _size
    cdef Py_ssize_t _allocate(self, dict positions) except -1
    cdef void normalise(self) noexcept nogil
    cdef double _log_density(self, double x) except? -1.5 nogil
    cdef double _log_p_value(self, double x, int side) except? -1.5 nogil


cdef class OpenLabels(LabelDistribution):
    cdef readonly double concentration, discount
    cdef LabelCounts _counts
    cdef list _staged
    cdef double _chance(self, double count) except? -1.5
    cdef double _log_density(self, double x) except? -1.5 with gil
    cdef double _log_p_value(self, double x, int side) except? -1.5 with gil
    cdef double _no_likelier(self, double own) except? -1.5
