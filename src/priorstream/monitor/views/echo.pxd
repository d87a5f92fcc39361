cimport cython
from priorstream.monitor.parts cimport Part
from priorstream.monitor.tuning cimport TUNING


@cython.final
@cython.no_gc
cdef class Echo(Part):
    cdef public double discount
    cdef double heard(self, double surprise, double level) noexcept nogil
    cdef void learn(self, double surprise, double level) noexcept nogil
