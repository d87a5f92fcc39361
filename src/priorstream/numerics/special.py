"""Gamma and beta functions in log space, arranged so that large arguments do not cancel."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, expm1, fabs, inf, lgamma, log, log1p

LN2 = 0.6931471805599453
LN10 = 2.302585092994046
PI = 3.141592653589793
HALF_LOG_2PI = 0.9189385332046728

LOG_FACTORIALS = [lgamma(k + 1.0) for k in range(256)]
HALF_STEP_ERRORS = [
    lgamma(0.5 * k) - 0.5 * (k - 1) * log(0.5 * k) + 0.5 * k - HALF_LOG_2PI for k in range(1, 25)
]


def log_factorial(x: float) -> float:
    """log Γ(x + 1) for x >= 0."""
    if 0.0 <= x < 256.0:
        whole = cython.cast(cython.Py_ssize_t, x)
        if whole == x:
            return LOG_FACTORIALS[whole]
    return lgamma(x + 1.0)


def stirling_error(a: float) -> float:
    """What Stirling's formula leaves out of log Γ(a)."""
    if a >= 12.0:
        r = 1.0 / a
        s = r * r
        return r * (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188))))
    if a >= 0.5:
        halves = cython.cast(cython.Py_ssize_t, 2.0 * a)
        if halves == 2.0 * a:
            return HALF_STEP_ERRORS[halves - 1]
    return lgamma(a) - (a - 0.5) * log(a) + a - HALF_LOG_2PI


def deviance(count: float, mean: float, gap: float) -> float:
    """count log(count / mean) - gap, given an accurate gap = count - mean."""
    v = gap / (count + mean)
    if fabs(v) < 0.1:
        s = v * v
        high = 1.0 / 9 + s * (1.0 / 11 + s * (1.0 / 13 + s * (1.0 / 15)))
        return v * (gap + 2.0 * count * s * (1.0 / 3 + s * (0.2 + s * (1.0 / 7 + s * high))))
    ratio = count / mean
    if 1e-300 < ratio < 1e300:
        return count * log(ratio) - gap
    return count * (log(count) - log(mean)) - gap if count > 0.0 else mean


def quick_log1p(x: float) -> float:
    """log(1 + x), by its series for the small x that a long history makes the rule."""
    if fabs(x) < 0.003:
        return x + x * x * ((x * (1.0 / 3) - 0.5) + x * x * (x * (0.2 - x * (1.0 / 6)) - 0.25))
    return log1p(x)


def log_rising(a: float, steps: float) -> float:
    """log Γ(a + steps) - log Γ(a)."""
    end = a + steps
    if min(a, end) < 0.5:
        return lgamma(end) - lgamma(a)
    leading = (a - 0.5) * quick_log1p(steps / a) + steps * (log(end) - 1.0)
    return leading + stirling_error(end) - stirling_error(a)


def log_beta(a: float, b: float) -> float:
    """log B(a, b)."""
    return lgamma(min(a, b)) - log_rising(max(a, b), min(a, b))


def log_beta_kernel(a: float, b: float, x: float, y: float) -> float:
    """log(x^a y^b / B(a, b)), where y = 1 - x is passed so that neither loses digits."""
    n = a + b
    gap = a * y - b * x
    errors = stirling_error(n) - stirling_error(a) - stirling_error(b)
    peak = 0.5 * log(min(a, b) * (max(a, b) / n)) - HALF_LOG_2PI + errors
    return peak - deviance(a, n * x, gap) - deviance(b, n * y, -gap)


def log_complement(log_p: float) -> float:
    """log(1 - p) from log p."""
    if log_p < -LN2:
        return log1p(-exp(log_p))
    return log(-expm1(log_p)) if log_p < 0.0 else -inf


def log_add(first: float, second: float) -> float:
    """log(exp(first) + exp(second))."""
    larger = max(first, second)
    if larger == -inf:
        return -inf
    return larger + log1p(exp(-fabs(first - second)))
