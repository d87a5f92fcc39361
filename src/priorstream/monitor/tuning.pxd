cimport cython

cdef enum:
    SMOOTHERS = 6


@cython.final
cdef class Tuning:
    cdef public double ladder, memory, cycles, prior_rows, floor, outlier, patience, calm
    cdef public double tail_start, tail_index, tail_peaks, tail_rows, forgiven, margin
    cdef public double run_weight, run_decay, run_power, run_cap, novelty_size
    cdef public double trend_t, periodicity, worse
    cdef double[SMOOTHERS] rates, spans
    cdef public Py_ssize_t muted

cdef Tuning TUNING
