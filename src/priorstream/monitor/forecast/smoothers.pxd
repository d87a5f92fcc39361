cimport cython
from priorstream.monitor.tuning cimport SMOOTHERS

cdef double filtered(double* means, double* taps) noexcept nogil
cdef void smooth(double* means, double value, double* rates) noexcept nogil
cdef void shift(double* means, double amount) noexcept nogil
