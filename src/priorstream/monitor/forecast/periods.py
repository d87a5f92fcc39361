"""Finding a period in a stretch of residuals, by de Cheveigné and Kawahara's YIN."""

from __future__ import annotations

import math

import numpy as np

from priorstream.inputs.times import DAY, WEEK, YEAR
from priorstream.inputs.types import Floats


def _dips(values: Floats) -> Floats:
    """For each lag, the mean squared difference over its mean at shorter lags, or at all lags.

    It is near 1 for noise and above that for a random walk, and dips at a period.
    """
    size, values = values.shape[1], values - values.mean(axis=1, keepdims=True)
    lags = np.arange(1, size // 3 + 2)
    products = np.fft.irfft(np.abs(np.fft.rfft(values, 2 * size)) ** 2)[:, lags]
    squares = np.cumsum(values * values, axis=1)
    total = squares[:, -1:] - squares[:, lags - 1] + squares[:, size - lags - 1]
    differences = np.maximum(total - 2 * products, 0) / (size - lags) + 1e-9
    usual = np.minimum(np.cumsum(differences, axis=1) / lags, 2 * squares[:, -1:] / size + 1e-9)
    dips: Floats = differences / usual
    return dips


def _bottom(dips: Floats, near: float, within: float) -> float:
    """The lag of the lowest dip near another lag, refined by a parabola."""
    first, last = max(round(near - within), 2), min(round(near + within), len(dips) - 1)
    if first > last:
        return near
    lag = first + int(dips[first - 1 : last].argmin())
    left, middle, right = dips[lag - 2 : lag + 1].tolist()
    bend = left - 2 * middle + right
    return lag + min(max(0.5 * (left - right) / bend, -0.5), 0.5) if bend > 0 else lag


def find_period(values: Floats, stride: float, threshold: float, chance: float) -> float:
    """The period in rows of `values` that are `stride` rows apart, or 0.

    The dip must pass `threshold`, and lie `chance` standard errors below 1.
    """
    # Differences show a sharp period on a wandering level, which the values themselves hide.
    muted = np.sign(values) * np.abs(values) ** 0.75
    forms = np.stack([muted, np.diff(muted, prepend=muted[0]), values])
    both = _dips(forms)
    both[:, :1] = both[:, -1:] = 1
    best = int(both.min(axis=1).argmin())
    dips = both[best]
    lowest, error = float(dips.min()), math.sqrt(2 / len(values))
    if lowest > min(threshold, 1 - chance * error):
        return 0.0
    # Every multiple of a period dips as far, up to the noise.
    first = 1 + int(np.argmax(dips <= lowest + max(chance * error * lowest, 0.1)))
    period, turns = _bottom(dips, 1.15 * first, 0.15 * first + 0.5), 1
    while (2 * turns + 0.25) * period < len(dips):
        turns *= 2
        period = _bottom(dips, turns * period, max(period / 4, 1)) / turns
    # A random walk can match itself over a few cycles, but not closely.
    if lowest > threshold * (1 - 2 * period / len(values)):
        return 0.0
    # A burst or two can match at some lag by chance, but a period fills most of its cycles.
    length = max(round(period), 2)
    spreads = forms[best][: len(values) // length * length].reshape(-1, length).var(axis=1)
    if np.sort(spreads)[(len(spreads) - 1) // 2] < threshold * spreads.mean() and length > 2:
        return 0.0
    # Of the whole numbers within its error, people would have chosen the roundest.
    period, error = period * stride, (0.5 * stride + 0.05 * lowest * period * stride) / turns
    whole = range(math.ceil(period - error), math.floor(period + error) + 1)
    return float(
        max(whole, key=lambda n: (math.gcd(n, int(WEEK)), -abs(n - period)), default=period)
    )


def better_period(period: float, known: float, stride: int, interval: float, given: bool) -> float:
    """The period to take up, or 0. One may be `known` already, and even `given` by the user."""
    if period < 2 or any(abs(period * interval / cycle - 1) < 0.1 for cycle in (DAY, WEEK, YEAR)):
        return 0.0
    if not known:
        return period
    if stride > 1 and known < 16 * stride:  # these cells are too coarse to show that one
        return 0.0
    turns = max(round(period / known), 1)
    if abs(period / known / turns - 1) < (0.02 if given else 0.002):
        return turns * known if turns > 1 and known % stride == 0 else 0.0
    return 0.0 if given else period
