cimport cython
from priorstream.inputs.numbers cimport address, number
from priorstream.numerics.givens cimport Triangle, rotate_in, solve
from priorstream.numerics.libm cimport *


@cython.final
cdef class LeastSquares:
    cdef double ridge, intercept_ridge
    cdef Py_ssize_t limit, size, capacity
    cdef bint started
    cdef dict columns, strangers
    cdef double variance
    cdef object storage
    cdef double* anchors
    cdef double* reaches
    cdef double* precisions
    cdef double* theta
    cdef double* row
    cdef double* work
    cdef double* factor
    cdef Py_ssize_t _store(self, object storage) except -1
    @cython.locals(value=double, at=Py_ssize_t)
    cdef Py_ssize_t read(self, object x, object ignored) except -1
    cdef double predict(self) noexcept nogil
    cdef double stranger_variance(self) except? -1.5
    cdef Py_ssize_t check_room(self, Py_ssize_t names) except -1
    cdef Py_ssize_t admit(self) except -1
    cdef Py_ssize_t _add_columns(self) except -1
    cdef void observe(self, double y, double weight) noexcept nogil
    cdef Triangle _triangle(self) noexcept nogil
    cdef void fade(self, double factor) noexcept nogil
    cdef void wander(self, double variance) noexcept nogil
@cython.locals(value=double)
cdef double _feature(object name, object raw) except? -1.5
cdef void _subtract(double* into, double* source, double multiple, Py_ssize_t count) noexcept nogil
