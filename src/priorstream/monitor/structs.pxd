# The C side of records.py.

cdef enum:
    DAILY, DAY_TYPE, FINE, WEEKLY, MONTHLY, YEARLY, FOUND, CYCLES

cdef enum:
    LONG_RUN, LOCAL, NEW_VALUE, NEW_RESIDUAL, RUN, SHIFT, SILENCE, STUCK, VIEWS

cdef enum:
    ORDINARY, SPIKE, DROP, UNSEEN, ERRATIC, RISING, FALLING, SILENT, CHANGED, FROZEN, ALL_SILENT

cdef struct Observation:
    double x, t, offset, size
    bint trials, empty

cdef struct Moment:
    double t, offset, steps, elapsed, row, time_of_day, time_of_year
    Py_ssize_t day, weekday, day_of_month
    bint holiday

cdef struct Reading:
    Py_ssize_t slot
    double value, effect, doubt, precedent, empty

cdef struct Seasonal:
    Reading[CYCLES] readings
    double total, below, above, variance, precedent, recalled, leap, size, empty

cdef struct Family:
    double offset, gain, step, mirror
    bint bounded

cdef struct Outlook:
    double mean, variance

cdef struct Prediction:
    Moment moment
    Seasonal seasonal
    Family family
    double expected, baseline, rest, low, high, level, recent, proportional, response, departure, wander, bend, least, usual_scale
    double scale, noise, local_scale, deviate_scale, inflation, season_of_scale
    double unit, size, ceiling
    Py_ssize_t slot_of_scale
    bint constant, closed, settled, outage, trending

cdef struct Residual:
    double value, size, z, deviate, drift

cdef struct TailPrior:
    double start, index, peaks, rows

cdef struct Evidence:
    double surprise, size
    Py_ssize_t reason

cdef struct Range:
    double lower, upper

cdef struct Finding:
    double surprise, expected, lower, upper, incident
    Py_ssize_t reason
    bint alert

cdef struct Verdict:
    Prediction prediction
    Residual residual
    Evidence[VIEWS] evidence
    Evidence single
    double strongest
    Finding finding

cdef struct Caution:
    bint alarming, disturbed, suspect, silent
    double shift

cdef struct Lesson:
    double value, winsorised, outlier, age
    bint teaches
