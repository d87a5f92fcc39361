"""Tail probabilities in log space: exact far beyond the smallest float, and near 1."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import erf, erfc, exp, fabs, inf, log, log1p, sqrt

    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.special import (
        HALF_LOG_2PI,
        PI,
        deviance,
        log_beta,
        log_beta_kernel,
        log_complement,
        quick_log1p,
        stirling_error,
    )

    SERIES_TERMS = 28  # as in the .pxd


def log_beta_cdf(a: float, b: float, x: float, y: float) -> float:
    """log P(Beta(a, b) <= x), with y = 1 - x. The upper tail is `log_beta_cdf(b, a, y, x)`."""
    if x <= 0.0:
        return -inf
    if y <= 0.0:
        return 0.0
    gap = a * y - b * x
    if min(a, b) > 60.0:
        # The continued fraction needs about sqrt(a) steps at the centre; the series needs ten.
        distance = sqrt(2.0 * (deviance(a, (a + b) * x, gap) + deviance(b, (a + b) * y, -gap)))
        if distance < 5.0:
            if gap >= 0.0:
                return log(_central_tail(b, a, distance))
            return log1p(-_central_tail(a, b, distance))
    if gap > x - y:
        return min(_log_fraction(a, b, x, y), 0.0)
    return log_complement(min(_log_fraction(b, a, y, x), -1e-300))


def _log_fraction(a: float, b: float, x: float, y: float) -> float:
    """The lower beta tail by DiDonato and Morris's continued fraction, for x below the mean."""
    lead = a * y - b * x + 1.0
    top, bottom = 1.0, lead * (a / (a + 1.0))
    old_top, old_bottom = 0.0, 1.0
    inverse = 1.0 / (a + 1.0)
    m = 1.0
    while m < 2000.0:
        spread = m * (b - m) * x * inverse
        numerator = (a + m - 1.0) * inverse * ((a + b + m - 1.0) * x) * spread
        inverse = 1.0 / (a + 2.0 * m + 1.0)
        denominator = m + spread + (a + m) * inverse * (lead + m * (1.0 + y))
        top, old_top = denominator * top + numerator * old_top, top
        bottom, old_bottom = denominator * bottom + numerator * old_bottom, bottom
        if fabs(bottom) > 1e30:
            shrink = 1.0 / bottom
            top, old_top = top * shrink, old_top * shrink
            bottom, old_bottom = 1.0, old_bottom * shrink
        if not fabs(top * old_bottom - old_top * bottom) > 1e-14 * fabs(top * old_bottom):
            break
        m += 1.0
    return log_beta_kernel(a, b, x, y) + log(top / bottom)


def _central_tail(a: float, b: float, distance: float) -> float:
    """The upper beta tail `distance` normal deviates above the mean, by Temme's expansion.

    With w the signed root deviance and y the standardised variable, y y' = w (1 + skew y - y²/n).
    The density of w is the normal's times w / y, a power series that integrates term by term.
    """
    n = a + b
    inverse_n = 1.0 / n
    skew = (b - a) * inverse_n / sqrt(a * (b * inverse_n))
    y = cython.declare(cython.double[SERIES_TERMS])  # y / w
    square = cython.declare(cython.double[SERIES_TERMS])  # (y / w)²
    ratio = cython.declare(cython.double[SERIES_TERMS])  # w / y
    y[0] = square[0] = ratio[0] = 1.0
    power = exp(-0.5 * distance * distance - HALF_LOG_2PI)
    moment, earlier_moment = 0.5 * erfc(distance * sqrt(0.5)), 0.0
    total, last_term = moment, moment
    for k in range(1, SERIES_TERMS):
        square[k] = (skew * y[k - 1] - (square[k - 2] * inverse_n if k > 1 else 0.0)) * (
            2.0 / (k + 2.0)
        )
        cross = product = 0.0
        for i in range(1, k):
            cross += y[i] * y[k - i]
            product += y[i] * ratio[k - i]
        y[k] = 0.5 * (square[k] - cross)
        ratio[k] = -product - y[k]
        moment, earlier_moment = power + (k - 1.0) * earlier_moment, moment
        power *= distance
        term = ratio[k] * moment
        total += term
        if fabs(term) + fabs(last_term) < 1e-13 * total:
            break
        last_term = term
    return total * exp(stirling_error(n) - stirling_error(a) - stirling_error(b))


def log_beta_below(a: float, b: float, c: float, d: float) -> float:
    """log P(Beta(a, b) <= Beta(c, d)), for independent variables."""
    if a * d < c * b:  # the likelier order: its complement keeps the digits
        return log_complement(log_beta_below(c, d, a, b))
    if 1.0 / c + 1.0 / d <= 1.0 / a + 1.0 / b:
        return _log_race(a, b, c, d)
    return _log_race(d, c, b, a)  # mirrored, so that the integral is over the narrower one


def _log_race(a: float, b: float, c: float, d: float) -> float:
    """The trapezoid rule over the logit of Beta(c, d), where the integrand is log-concave."""
    start = log((a + c) / (b + d))
    step = min(0.5 * sqrt(1.0 / (a + c) + 1.0 / (b + d)), 0.4)
    peak, total = -inf, 0.0
    for direction in range(-1, 2, 2):
        for k in range(1 if direction < 0 else 0, 100_000):
            odds = exp(start + direction * k * step)
            x, y = odds / (1.0 + odds), 1.0 / (1.0 + odds)
            term = log_beta_kernel(c, d, x, y) + log_beta_cdf(a, b, x, y)
            if term > peak:
                peak, total = term, total * exp(peak - term) + 1.0
            elif term > peak - 36.0:
                total += exp(term - peak)
            else:
                break
    return min(peak + log(total * step), 0.0)


def log_gamma_tail(shape: float, z: float, upper: bool) -> float:
    """A tail of Gamma(shape, 1) at z, as that of a beta whose second parameter is vast."""
    if z > 1e80 * (shape + 1.0):
        return -z if upper else 0.0
    vast = 1e20 * max(1.0, shape, z)
    if upper:
        return log_beta_cdf(vast, shape, 1.0, z / vast)
    if 0.0 < z < 1e-200:
        return log_beta_cdf(shape, vast, 1e-200 / vast, 1.0) + shape * log(z * 1e200)
    return log_beta_cdf(shape, vast, z / vast, 1.0)


def _log_erfc_series(root: float) -> list[float]:
    """Eight Taylor coefficients of log erfc, whose slope s obeys s' = -s² - 2 root s."""
    slope = [-2.0 * exp(-root * root) / (sqrt(PI) * erfc(root))]
    for k in range(6):
        square = sum([slope[i] * slope[k - i] for i in range(k + 1)])
        slope.append((-square - 2.0 * (root * slope[k] + (slope[k - 1] if k else 0.0))) / (k + 1.0))
    return [log(erfc(root))] + [slope[k] / (k + 1.0) for k in range(7)]


LOG_ERFC_SERIES = [term for node in range(129) for term in _log_erfc_series(node / 16.0)]


def _log_erfc(root: float) -> float:
    """Up to 8 this is a series about the nearest sixteenth, three times as fast as libm."""
    if root < 8.0:
        node = cython.cast(cython.Py_ssize_t, 16.0 * root + 0.5)
        c: Doubles = cython.address(LOG_ERFC_SERIES[8 * node])
        h = root - node / 16.0
        low = (c[0] + h * c[1]) + h * h * (c[2] + h * c[3])
        high = (c[4] + h * c[5]) + h * h * (c[6] + h * c[7])
        return low + (h * h) * (h * h) * high
    if root < 25.0:
        return log(erfc(root))
    return log_gamma_tail(0.5, min(root * root, 1e300), True)


def log_normal_outside(z: float) -> float:
    """log P(|Z| >= |z|) for a standard normal Z."""
    return _log_erfc(fabs(z) * sqrt(0.5))


def log_student_outside(t: float, dof: float) -> float:
    """log P(|T| >= |t|) for Student's T."""
    ratio = t * t / dof
    if dof >= 30.0 and ratio < 0.3:
        half = 0.5 * dof - 0.25
        u = half * quick_log1p(ratio)
        if dof >= 300.0 and ratio < 0.01:
            # The expansion's first correction, as a shift of the normal deviate; the rest is 1e-11.
            return _log_erfc(sqrt(u) * (1.0 + (u + 1.5) / (96.0 * half * half)))
        if u < 600.0:
            return _log_student_expansion(u, dof)
    if ratio > 1e100:
        log_root = log(min(fabs(t), 1e308)) - 0.5 * log(dof)
        return -dof * log_root - log(0.5 * dof) - log_beta(0.5 * dof, 0.5)
    x = 1.0 / (1.0 + ratio)
    return log_beta_cdf(0.5 * dof, 0.5, x, ratio * x)


def _log_student_expansion(u: float, dof: float) -> float:
    """Student's tails as a sum of Γ(1/2 + 2k, u), weighted by the series of (sinh y / y)^(-1/2)."""
    root = sqrt(u)
    step = 1.0 / ((0.5 * dof - 0.25) * (0.5 * dof - 0.25))
    # Γ(s + 1, u) = s Γ(s, u) + u^s exp(-u) leaves each term a multiple of erfc and a polynomial.
    first = u + 1.5
    second = u * u * (u + 3.5) + 8.75 * first
    u4 = u * u * u * u
    third = u4 * (u + 5.5) + 24.75 * second
    fourth = u4 * u * u * (u + 7.5) + 48.75 * third
    c1, c2 = -step * (1.0 / 48), step * step * (1.0 / 2560)
    c3, c4 = -c1 * c2 * (-61.0 / 63), c2 * c2 * (1261.0 / 1134)
    whole = 1.0 + 0.75 * (c1 + 8.75 * (c2 + 24.75 * (c3 + 48.75 * c4)))
    polynomial = c1 * first + c2 * second + c3 * third + c4 * fourth
    correction = exp(-u) * root * polynomial / (whole * sqrt(PI))
    if root < 1e-3:
        return log1p(correction - erf(root))
    return log(erfc(root) + correction)
