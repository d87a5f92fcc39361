"""What the monitor's tests share."""

import functools

import numpy as np

import priorstream as ps

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
START = 1_772_409_600  # Monday 2 March 2026, UTC


def times(rows, step=300, start=START):
    return start + step * np.arange(float(rows))


def cycle(t, period=DAY):
    return np.sin(2 * np.pi * (t - START) / period)


def weekend(t):
    return (t - START) // DAY % 7 >= 5


def between(t, first, last):
    """Whether the hour of the day is from `first` to before `last`."""
    return (t % DAY >= first * HOUR) & (t % DAY < last * HOUR)


def scan(values, step=300, **settings):
    return ps.Monitor(**settings).scan(values, t=step and times(len(values), step))


def trained(values, step=300, **settings):
    monitor = ps.Monitor(**settings)
    monitor.scan(values, t=step and times(len(values), step))
    return monitor


def alerts(run, start=0):
    return (np.flatnonzero(run.alert[start:]) + start).tolist()


def usually(test):
    """Run a test, whose first argument is a generator, on five seeds. Chance may fail one."""

    @functools.wraps(test)
    def repeated(rng, **arguments):
        failures = []
        for child in rng.spawn(5):
            try:
                test(child, **arguments)
            except AssertionError as failure:
                failures.append(failure)
        if len(failures) > 1:
            raise failures[0]

    return repeated
