cimport cython


@cython.final
cdef class Tuning:
    cdef public double memory, cycles, patience
    cdef public double peaks, heavy, spike_margin
    cdef public double novelty_memory, value_weight, step_weight, sharpness_weight
    cdef public double jump_weight, burst_weight, pattern_offset, rest
    cdef public double drift_memory, drift_margin, silence_margin
    cdef public double calm, worse
