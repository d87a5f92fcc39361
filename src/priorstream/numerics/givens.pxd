cimport cython

cdef struct Triangle:
    double* precisions
    double* theta
    double* factor
    Py_ssize_t size, stride, taper

cdef void rotate_in(Triangle belief, double* row, double y, double weight) noexcept nogil
cdef void solve(Triangle belief, double* means) noexcept nogil
cdef double* factor_row(Triangle belief, Py_ssize_t i) noexcept nogil
cdef void _turn(double* work, double* row, double part, double keep, double take, Py_ssize_t count) noexcept nogil
