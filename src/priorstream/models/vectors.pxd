cimport cython
from priorstream.inputs.numbers cimport Column
from priorstream.inputs.stage cimport Stage
from priorstream.models.base cimport Model


cdef class VectorModel(Model):
    cdef Stage _stage
    cdef double _value(self, object x) except? -1.0
    cdef Column _values(self, object xs)
    cdef object _shown(self, double x)
    cdef bint _needs_gil(self) noexcept
