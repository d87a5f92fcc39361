"""Distributions on the whole real line."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from math import exp, fabs, inf, isfinite, log, log1p, nan, sqrt
    from typing import Any

    from priorstream.distributions.base import BOTH, UP, Distribution
    from priorstream.numerics.special import HALF_LOG_2PI, LN2, log_rising, quick_log1p
    from priorstream.numerics.tails import log_normal_outside, log_student_outside


class StudentT(Distribution):
    """Student's t; the normal distribution when `df` is infinite.

    A `scale` of 0 stands for a history of equal values. Any other value then has the p-value
    2^(2 - df): each repeat after the third halves the chance that the stream can vary.
    """

    df: float
    loc: float
    scale: float
    _loc_error: float

    def __init__(self, df: float, loc: float = 0.0, scale: float = 1.0) -> None:
        self.place(df, loc, 0.0, scale)

    def place(self, df: float, loc: float, loc_error: float, scale: float) -> None:
        self.df, self.loc, self._loc_error, self.scale = df, loc, loc_error, scale
        self.proper = isfinite(loc) and (df > 0.0 if scale > 0.0 else scale == 0.0 and df > 2.0)

    def _settings(self) -> dict[str, Any]:
        return {"df": self.df, "loc": self.loc, "scale": self.scale}

    def _standardised(self, x: float) -> float:
        return ((x - self.loc) - self._loc_error) / self.scale

    def _log_outside(self, x: float) -> float:
        if self.scale == 0.0:
            return 0.0 if x == self.loc else (2.0 - self.df) * LN2
        if self.df > 1e30:
            return log_normal_outside(self._standardised(x))
        return log_student_outside(self._standardised(x), self.df)

    def _log_density(self, x: float) -> float:
        if self.scale == 0.0:
            return inf if x == self.loc else -inf
        z = min(fabs(self._standardised(x)), 1e308)
        if self.df > 1e30:
            return -0.5 * z * z - HALF_LOG_2PI - log(self.scale)
        half = 0.5 * self.df
        height = log_rising(half, 0.5) - 0.5 * log(half) - HALF_LOG_2PI - log(self.scale)
        fall = quick_log1p(z * z / self.df) if z < 1e100 else 2.0 * log(z) - log(self.df)
        return height - (half + 0.5) * fall

    def _log_tail(self, x: float, upper: bool) -> float:
        beyond = self._log_outside(x) - LN2
        if self.scale == 0.0:
            return beyond if x != self.loc and upper == (x > self.loc) else 0.0
        return beyond if upper == (self._standardised(x) > 0.0) else log1p(-exp(beyond))

    def _log_p_value(self, x: float, side: int) -> float:
        return self._log_outside(x) if side == BOTH else self._log_tail(x, side == UP)

    def _mean(self) -> float:
        """The centre of symmetry, also for df <= 1, where the integral has only this meaning."""
        return self.loc

    def _variance(self) -> float:
        if self.df > 2.0:
            return self.scale * self.scale / (1.0 - 2.0 / self.df)
        return inf if self.df > 1.0 else nan

    def _mode(self) -> float:
        return self.loc

    def _expected(self) -> float:
        return self.loc

    def _width(self) -> float:
        return self.scale

    def _lowest(self) -> float:
        return -inf

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        draws = rng.standard_normal(size) if self.df == inf else rng.standard_t(self.df, size)
        return self.loc + self.scale * draws

    def to_scipy(self) -> Any:
        from scipy import stats

        if self.df == inf:
            return stats.norm(self.loc, self.scale)
        return stats.t(self.df, self.loc, self.scale)


class LogStudentT(Distribution):
    """A positive value whose logarithm is `StudentT(df, loc, scale)`. Its mean is infinite."""

    log: StudentT

    def __init__(self, df: float, loc: float = 0.0, scale: float = 1.0) -> None:
        self.log = StudentT(df, loc, scale)
        self.proper = self.log.proper

    def _settings(self) -> dict[str, Any]:
        return self.log._settings()

    def _log_density(self, x: float) -> float:
        return self.log._log_density(log(x)) - log(x) if x > 0.0 else -inf

    def _log_tail(self, x: float, upper: bool) -> float:
        if x == 0.0:
            return 0.0 if upper else -inf
        return self.log._log_tail(log(x), upper)

    def _log_p_value(self, x: float, side: int) -> float:
        return self.log._log_p_value(log(x), side)

    def _mean(self) -> float:
        return inf

    def _variance(self) -> float:
        return inf

    def _expected(self) -> float:
        return exp(self.log.loc)

    def _width(self) -> float:
        return exp(self.log.loc) * self.log.scale

    def _mode(self) -> float:
        """The peak near the median; the density also has a thin spike at 0."""
        pull = 4.0 * self.log.df * self.log.scale * self.log.scale / (self.log.df + 1.0) ** 2
        shift = 0.5 * (self.log.df + 1.0) * pull / (1.0 + sqrt(1.0 - pull))
        return exp(self.log.loc - shift) if pull < 1.0 else 0.0

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return np.exp(self.log._draw(rng, size))
