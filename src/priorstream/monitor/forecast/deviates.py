"""Deviance residuals, which are near normal where plain ones are skewed by a floor at zero.

A stream that has never been negative is taken as quasi-Poisson: its variance grows with its mean.
Far from zero that changes nothing. The residuals are in the unit of a rate at the long-run mean.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, fabs, log, sqrt

    from priorstream.monitor.records import Family
    from priorstream.numerics.special import deviance


def counted(family: Family, rate: float) -> float:
    """The rate of whichever outcome is rare, with its offset."""
    return max(family.mirror - rate if family.mirror else rate, 0.0) + family.offset


def slope(family: Family, mean: float) -> float:
    """The rate that one unit of residual stands for, near this mean."""
    return sqrt((counted(family, mean) if family.bounded else 1.0) / family.gain)


def least_scale(family: Family, mean: float) -> float:
    """Whole numbers vary by half a step or, where the mean is less, as Poisson counts do."""
    if not family.bounded:
        return 0.5 * family.step * sqrt(family.gain)
    return sqrt(family.gain * family.step * min(0.25 * family.step / counted(family, mean), 1.0))


def deviate(family: Family, rate: float, mean: float) -> float:
    if not family.bounded:
        return (rate - mean) * sqrt(family.gain)
    if rate < 0.0:  # the first negative value
        return deviate(family, 0.0, mean) + rate / slope(family, 0.0)
    count, usual = counted(family, rate), counted(family, mean)
    gap = count - usual
    return copysign(sqrt(2.0 * family.gain * fabs(deviance(count, usual, gap))), rate - mean)


def rate_at(family: Family, residual: float, mean: float) -> float:
    """The inverse of `deviate`. It passes the ends of the support if the residual is too large."""
    if not family.bounded:
        return mean + residual / sqrt(family.gain)
    usual, sign = counted(family, mean), -1.0 if family.mirror else 1.0
    return mean + sign * usual * _ratio_at(sign * residual / sqrt(family.gain * usual))


def _ratio_at(root: float) -> float:
    """The u at which (1 + u) log(1 + u) - u is root² / 2, with the sign of the root."""
    if root < -1.4:
        return root / 1.4
    if fabs(root) < 0.5:
        higher = -1.0 / 72 + root * (1.0 / 270 + root * (-23.0 / 17280 + root * (19.0 / 34020)))
        return root + root * root * (1.0 / 6 + root * higher)
    ratio = max(root + root * root / (6.0 + 0.4 * min(root, 20.0)), -0.995)
    for _ in range(3):  # Newton's steps
        logarithm = log(1.0 + ratio)
        ratio = max((ratio + 0.5 * root * root) / logarithm - 1.0, -0.999999)
    return ratio
