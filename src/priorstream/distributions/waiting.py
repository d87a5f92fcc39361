"""Predictive distributions of positive values that are Gamma, or uniform, after a transform."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from math import exp, expm1, fabs, inf, log, log1p
    from typing import Any

    from priorstream.distributions.base import DOWN, UP, Distribution
    from priorstream.numerics.special import LN2, log_beta_kernel, log_complement, log_rising
    from priorstream.numerics.tails import log_beta_cdf


def transformed(x: float, power: float, minimum: float) -> float:
    """x to the power or, if that is 0, log(x / minimum)."""
    if power == 1.0:
        return x
    return x**power if power else log1p((x - minimum) / minimum)


def log_slope(x: float, power: float) -> float:
    """The logarithm of that transform's absolute derivative."""
    if power == 1.0:
        return 0.0
    return (power - 1.0) * log(x) + (log(fabs(power)) if power else 0.0)


def log_lomax_tail(ratio: float, alpha: float) -> float:
    """log P(X >= ratio β) for an exponential X whose rate is Gamma(`alpha`, β)."""
    return -alpha * log1p(ratio)


class CompoundGamma(Distribution):
    """A value whose transform is Gamma(`shape`) with a Gamma(`alpha`, `beta`) rate.

    The transform is x^`power`, or log(x / `minimum`) if the power is 0. It then has a beta prime
    distribution, which for a shape of 1 is the Lomax.
    """

    shape: float
    alpha: float
    beta: float
    power: float
    minimum: float
    _censored: bool

    def __init__(
        self, shape: float, alpha: float, beta: float, power: float = 1.0, minimum: float = 0.0
    ) -> None:
        self.shape, self.power, self.minimum = shape, power, minimum
        self.place(alpha, beta, False)

    def place(self, alpha: float, beta: float, censored: bool) -> None:
        self.alpha, self.beta, self._censored = alpha, beta, censored
        self.proper = 0.0 < alpha < inf and 0.0 < beta < inf and 0.0 < self.shape < inf

    def _settings(self) -> dict[str, Any]:
        names = ("shape", "alpha", "beta", "power", "minimum")
        return {name: getattr(self, name) for name in names}

    def _ratio(self, x: float) -> float:
        return min(transformed(x, self.power, self.minimum) / self.beta, 1e308)

    def _undo(self, y: float) -> float:
        return y ** (1.0 / self.power) if self.power else self.minimum * exp(y)

    def _log_density(self, x: float) -> float:
        ratio = self._ratio(x)
        if self.shape == 1.0:
            inner = log(self.alpha / self.beta) - (self.alpha + 1.0) * log1p(ratio)
        elif ratio == 0.0 or x == 0.0:
            return (1.0 - self.shape) * inf if self.power > 0.0 else -inf
        else:
            rest = 1.0 / (1.0 + ratio)
            inner = log_beta_kernel(self.shape, self.alpha, ratio * rest, rest) - log(
                ratio * self.beta
            )
        return inner + log_slope(x, self.power)

    def _log_tail(self, x: float, upper: bool) -> float:
        ratio = self._ratio(x)
        if upper != (self.power < 0.0):
            if self.shape == 1.0:
                return log_lomax_tail(ratio, self.alpha)
            return log_beta_cdf(self.alpha, self.shape, 1.0 / (1.0 + ratio), ratio / (1.0 + ratio))
        if self.shape == 1.0 and self.alpha * ratio < 1.0:
            return log(-expm1(log_lomax_tail(ratio, self.alpha)))
        return log_beta_cdf(self.shape, self.alpha, ratio / (1.0 + ratio), 1.0 / (1.0 + ratio))

    def _log_p_value(self, x: float, side: int) -> float:
        if not self._censored:
            return Distribution._log_p_value(self, x, side)
        # A wait that has not ended can be too long, but never too short.
        return (
            0.0
            if side == DOWN
            else min(self._log_tail(x, True) + (0.0 if side == UP else LN2), 0.0)
        )

    def _moment(self, order: float) -> float:
        """E[x^order]."""
        if self.power == 0.0:
            return inf
        order /= self.power
        if self.alpha <= order or self.shape <= -order:
            return inf
        return exp(
            order * log(self.beta) + log_rising(self.shape, order) + log_rising(self.alpha, -order)
        )

    def _mean(self) -> float:
        if self.power == 1.0 and self.alpha > 1.0:
            return self.shape * self.beta / (self.alpha - 1.0)
        return self._moment(1.0)

    def _expected(self) -> float:
        mean = self._mean()
        return mean if mean < inf else self._undo(self.shape * self.beta / self.alpha)

    def _variance(self) -> float:
        second = self._moment(2.0)
        return second - self._mean() * self._mean() if second < inf else inf

    def _width(self) -> float:
        return self._expected() - self.minimum

    def _mode(self) -> float:
        if self.power == 0.0:
            return self.minimum
        rise = max(self.shape - 1.0 / self.power, 0.0)
        fall = self.alpha + 1.0 / self.power
        return self._undo(self.beta * rise / fall) if fall > 0.0 else 0.0

    def _lowest(self) -> float:
        return self.minimum

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        y = self.beta * rng.gamma(self.shape, 1.0, size) / rng.gamma(self.alpha, 1.0, size)
        return y ** (1.0 / self.power) if self.power else self.minimum * np.exp(y)

    def to_scipy(self) -> Any:
        from scipy import stats

        if self.power == 1.0:
            return stats.betaprime(self.shape, self.alpha, scale=self.beta)
        return Distribution.to_scipy(self)


class Pareto(Distribution):
    """A Pareto tail with index `alpha` above `scale`, and the share `inside` uniform below it."""

    alpha: float
    scale: float
    inside: float

    def __init__(self, alpha: float, scale: float, inside: float = 0.0) -> None:
        self.place(alpha, scale, inside)

    def place(self, alpha: float, scale: float, inside: float) -> None:
        self.alpha, self.scale, self.inside = alpha, scale, inside
        self.proper = 0.0 < alpha < inf and 0.0 < scale < inf and 0.0 <= inside < 1.0

    def _settings(self) -> dict[str, Any]:
        return {"alpha": self.alpha, "scale": self.scale, "inside": self.inside}

    def _log_beyond(self, x: float) -> float:
        excess = (
            log1p((x - self.scale) / self.scale)
            if x < 2.0 * self.scale
            else log(x) - log(self.scale)
        )
        return log1p(-self.inside) - self.alpha * excess

    def _log_density(self, x: float) -> float:
        if x < self.scale:
            return log(self.inside) - log(self.scale)
        return self._log_beyond(x) + log(self.alpha) - log(x)

    def _log_tail(self, x: float, upper: bool) -> float:
        if x < self.scale:
            below = self.inside * (x / self.scale)
            return log1p(-below) if upper else log(below)
        return self._log_beyond(x) if upper else log_complement(self._log_beyond(x))

    def _moment(self, order: float) -> float:
        """E[(x / scale)^order]."""
        if self.alpha <= order:
            return inf
        return self.inside / (order + 1.0) + (1.0 - self.inside) * self.alpha / (self.alpha - order)

    def _mean(self) -> float:
        return self.scale * self._moment(1.0)

    def _expected(self) -> float:
        return self._mean() if self.alpha > 1.0 else self.scale

    def _variance(self) -> float:
        if self.alpha <= 2.0:
            return inf
        return self.scale * self.scale * (self._moment(2.0) - self._moment(1.0) ** 2)

    def _width(self) -> float:
        return self.scale

    def _mode(self) -> float:
        return self.scale

    def _lowest(self) -> float:
        return 0.0 if self.inside else self.scale
