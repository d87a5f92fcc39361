cimport cython

cdef enum:
    SMOOTHERS = 6


@cython.final
cdef class Tuning:
    cdef public double ladder, memory, cycles, prior_rows, floor, outlier, patience
    cdef public double trend_t, periodicity, tail_start, tail_index, tail_peaks, tail_share
    cdef public double local_start, local_index, local_share, forgiven, margin
    cdef public double run_start, run_cap, echo, novelty_size, gap, calm, worse
    cdef double[SMOOTHERS] rates, spans
    cdef public Py_ssize_t muted

cdef Tuning TUNING
