cimport cython
from priorstream.monitor.forecast.coefficients cimport Coefficients
from priorstream.monitor.forecast.smoothers cimport filtered, smooth
from priorstream.monitor.parts cimport Part, clip, index
from priorstream.monitor.structs cimport Outlook
from priorstream.monitor.tuning cimport SMOOTHERS, TUNING
from priorstream.numerics.libm cimport *


@cython.final
@cython.no_gc
cdef class Level(Part):
    cdef public double[SMOOTHERS] means, seasons, impulses
    cdef public double seen, unseen, variance, reach
    cdef public Coefficients autoregression
    cdef double[SMOOTHERS] taps, rates
    cdef void _set_taps(self) noexcept nogil
    cdef void set_rates(self, double steps) noexcept nogil
    cdef double gain(self) noexcept nogil
    @cython.locals(fresh=bint)
    cdef double _coast(self, double* means, double* impulses, double reach, double extra) noexcept nogil
    cdef double _reach(self) noexcept nogil
    cdef Outlook ahead(self, double steps) noexcept nogil
    cdef void skip(self, double steps) noexcept nogil
    cdef void coast(self, double extra, double season) noexcept nogil
    cdef void regress(self, double level, double weight, double keep) noexcept nogil
    cdef void learn(self, double level, double season) noexcept nogil
    cdef void tilt(self, double change, double age) noexcept nogil
    cdef void level_off(self, double level) noexcept nogil
    cdef void resume(self) noexcept nogil
    cdef Level copy(self)
