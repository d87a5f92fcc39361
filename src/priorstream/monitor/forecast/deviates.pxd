cimport cython
from priorstream.monitor.structs cimport Family
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport deviance

cdef double counted(Family* family, double rate) noexcept nogil
cdef double deviate(Family* family, double rate, double mean) noexcept nogil
cdef double slope(Family* family, double mean) noexcept nogil
cdef double least_scale(Family* family, double mean) noexcept nogil
cdef double rate_at(Family* family, double residual, double mean) noexcept nogil
cdef double _ratio_at(double root) noexcept nogil
