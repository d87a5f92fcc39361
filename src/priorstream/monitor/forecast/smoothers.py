"""A series' past as a few running means, from its last value to its mean over a thousand rows."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.monitor.tuning import SMOOTHERS
    from priorstream.numerics.c_types import Doubles


def filtered(means: Doubles, taps: Doubles) -> float:
    """Their weighted mean. Measuring from the first keeps a constant series exact."""
    total = 0.0
    for k in range(1, SMOOTHERS):
        total += taps[k] * (means[k] - means[0])
    return means[0] + total


def smooth(means: Doubles, value: float, rates: Doubles) -> None:
    for k in range(SMOOTHERS):
        means[k] += rates[k] * (value - means[k])


def shift(means: Doubles, amount: float) -> None:
    for k in range(SMOOTHERS):
        means[k] += amount
