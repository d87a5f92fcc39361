cimport cython

cdef enum:
    SMOOTHERS = 6


@cython.final
cdef class Tuning:
    cdef public double ladder, memory, cycles, prior_rows, floor, outlier, patience, calm
    cdef public double tail_start, tail_index, tail_peaks, tail_rows, forgiven, margin
    cdef public double run_weight, run_decay, run_power, run_cap, novelty_size, novelty_index
    cdef public double periodicity, worse
    cdef public double x1, x2, x3, x4, x5, x6, x7, x8, x9, y1, y2, y3, y4, y5, y6, y7, y8, y9, z1, z2, z3, z4, z5, z6, z7, z8, z9
    cdef double[SMOOTHERS] rates, spans
    cdef public Py_ssize_t muted

cdef Tuning TUNING
