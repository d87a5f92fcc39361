cimport cython
from priorstream.distributions.base cimport Distribution, side_code
from priorstream.inputs.instants cimport moment
from priorstream.inputs.numbers cimport Column, address, beside, filled, number, wrapped
from priorstream.models.memory cimport Memory, Window, choose_memory
from priorstream.numerics.accumulators cimport Accumulator
from priorstream.numerics.libm cimport *
from priorstream.numerics.special cimport LN10
from priorstream.state.saved cimport Saved

cdef double hyperparameter(object value, str name, double lowest) except? -1.0
cdef double positive(object value, str name) except -1.0


@cython.final
cdef class Batch:
    cdef Column x, w, t, given


cdef class Model(Saved):
    cdef Accumulator _seen
    cdef Memory _memory
    cdef double _baseline

    cdef bint _admits(self, double x, double given) except -1 nogil
    cdef int _absorb(self, double x, double w, double given) except -1 nogil
    cdef bint _absorb_all(self, double* xs, Py_ssize_t count) noexcept nogil
    cdef Distribution _blank(self)
    cdef int _aim(self, Distribution predictive, double given) except -1 nogil
    cdef bint _proper(self) except -1 nogil
    cdef double _log_normaliser(self) except? -1.5 nogil
    cdef double _value(self, object x) except? -1.0
    cdef Column _values(self, object xs)
    cdef object _shown(self, double x)
    cdef int _side(self, object side) except -2
    cdef int _mark(self) except -1 nogil
    cdef bint _needs_gil(self) noexcept

    cdef int _start(self, Accumulator seen, object half_life, object window) except -1
    @cython.final
    cdef object _extra(self, object exposure, object trials, object censored)
    @cython.final
    cdef double _given(self, object extra) except? -1.0
    @cython.final
    cdef double _time(self, object t) except? -1.0
    @cython.final
    cdef int _check(self, double x, double w, double given, Py_ssize_t row) except -1 nogil
    cdef double _read_given(self, object extra) except? -1.0
    cdef double _read_time(self, object t) except? -1.0
    cdef int _refuse(self, double x, double w, double given, Py_ssize_t row) except -1
    cdef Batch _batch(self, Column x, object w, object t, object extra)
    @cython.final
    cdef int _learn(self, double x, double w, double t, double given) except -1 nogil
    @cython.final
    cdef int _update(self, object x, double w, object t, object extra) except -1
    @cython.final
    cdef int _look(self, Distribution predictive, object t, double given) except -1
    cdef int _forecast(self, Distribution predictive, object t, object extra) except -1
    cdef double _surprise(self, Distribution scratch, object x, int side, object t, object extra) except -1.0
    cdef bint _learn_plain(self, Column x) except -1
    cdef int _walk(self, Batch batch, Distribution scratch, int side, double* scores, double* expected) except -1 nogil
    cdef int _run(self, Batch batch, Distribution scratch, int side, double* scores, double* expected) except -1
    @cython.locals(twin=Model)
    cdef double _window_baseline(self) except? -1.5
    cdef Model _alike(self, object other)
