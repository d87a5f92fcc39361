"""A distribution that is known by five of its quantiles."""

from __future__ import annotations

from functools import lru_cache

import cython

from priorstream.inputs.numbers import floats

if not cython.compiled:
    from collections.abc import Sequence
    from math import exp, floor, inf, isfinite, log, pow, sinh
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.real import StudentT
    from priorstream.numerics.c_types import Doubles

    Knots = Doubles | list[float]

    KNOTS = 5  # as in the .pxd

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
STANDARD = StudentT(10.0)


@lru_cache(16)
def standard_quantiles(levels: tuple[float, ...]) -> list[float]:
    return [0.0 if level == 0.5 else STANDARD.ppf(level) for level in levels]


STANDARD_KNOTS = standard_quantiles(LEVELS)


def _kernel(t: float) -> float:
    """The standard density, without its constant."""
    return pow(1.0 + t * t / STANDARD.df, -0.5 * STANDARD.df - 0.5)


def _piece(xs: Knots, x: float) -> int:
    """The knot that ends the piece which holds x."""
    k = 1
    while k < KNOTS - 1 and x >= xs[k]:
        k += 1
    return k


def _slope(xs: Knots, ys: Knots, k: int) -> float:
    return (ys[k] - ys[k - 1]) / (xs[k] - xs[k - 1])


def interpolated(xs: Knots, ys: Knots, x: float) -> float:
    """The broken line through the knots, carried on straight at both ends."""
    k = _piece(xs, x)
    return ys[k - 1] + (x - xs[k - 1]) * _slope(xs, ys, k)


class WarpedT(Distribution):
    """Student's t on 10 degrees of freedom, stretched piecewise to the given `quantiles`.

    They are those at 5%, 25%, 50%, 75% and 95%. What falls past `lowest` or `highest` is put
    there, and if it is `discrete` values are rounded to whole numbers.

    >>> latency = ps.WarpedT([8, 12, 15, 20, 35], lowest=0)
    >>> [round(edge) for edge in latency.interval(0.9)], round(latency.sf(20), 2)
    ([8, 35], 0.25)
    """

    _knots: Doubles
    lowest: float
    highest: float

    def __init__(
        self,
        quantiles: Sequence[float],
        lowest: float = -inf,
        highest: float = inf,
        discrete: bool = False,
    ) -> None:
        given = floats(quantiles, "quantiles")
        if len(given) != KNOTS:
            raise ValueError(f"quantiles must be those at {LEVELS}, not {quantiles!r:.80}")
        for k in range(KNOTS):
            self._knots[k] = given[k]
        self.place(self._knots, lowest, highest, discrete)

    def place(self, quantiles: Doubles, lowest: float, highest: float, discrete: bool) -> None:
        self.lowest, self.highest, self.discrete = lowest, highest, discrete
        self.proper = lowest <= highest and isfinite(quantiles[KNOTS - 1] - quantiles[0])
        for k in range(KNOTS):
            self._knots[k] = quantiles[k]
            self.proper = self.proper and (k == 0 or quantiles[k] > quantiles[k - 1])

    @property
    def quantiles(self) -> tuple[float, ...]:
        return tuple([self._knots[k] for k in range(KNOTS)])

    def _settings(self) -> dict[str, Any]:
        names = ("quantiles", "lowest", "highest", "discrete")
        return {name: getattr(self, name) for name in names}

    def at(self, t: float) -> float:
        """The value that stands for this value of Student's t."""
        x = interpolated(STANDARD_KNOTS, self._knots, t)
        return min(max(floor(x + 0.5) if self.discrete else x, self.lowest), self.highest)

    def _log_below(self, x: float, upper: bool) -> float:
        return STANDARD._log_tail(interpolated(self._knots, STANDARD_KNOTS, x), upper)

    def _log_tail(self, x: float, upper: bool) -> float:
        if x <= self.lowest if upper else x >= self.highest:
            return 0.0
        return self._log_below(x + self.discrete * (-0.5 if upper else 0.5), upper)

    def _log_density(self, x: float) -> float:
        if self.discrete:
            if x != floor(x):
                return -inf
            upper = x > self._knots[KNOTS // 2]
            beyond = x + (1.0 if upper else -1.0)
            near = self._log_tail(x, upper)
            far = self._log_tail(beyond, upper) if self.lowest <= beyond <= self.highest else -inf
            return near + log(1.0 - exp(far - near))
        slope = _slope(self._knots, STANDARD_KNOTS, _piece(self._knots, x))
        return STANDARD._log_density(interpolated(self._knots, STANDARD_KNOTS, x)) + log(slope)

    def _quantile(self, p: float, upper: bool) -> float:
        if self.discrete or not 0.0 < p < 1.0:
            return Distribution._quantile(self, p, upper)
        return self.at(STANDARD._quantile(p, upper))

    def _moment(self, centre: float, power: float) -> float:
        """By the trapezoid rule, over t = sinh(u)."""
        total = weights = 0.0
        for step in range(-2000, 2001):
            t = sinh(step / 400.0)
            weight = _kernel(t) * (1.0 + t * t) ** 0.5
            total += weight * (self.at(t) - centre) ** power
            weights += weight
        return total / weights

    def _mean(self) -> float:
        return self._expected() + self._moment(self._expected(), 1.0)

    def _variance(self) -> float:
        return self._moment(self._mean(), 2.0)

    def _mode(self) -> float:
        """The densest point lies at a knot: the one that begins the densest piece."""
        best, highest = 0.0, -inf
        for k in range(KNOTS - 1):
            t = STANDARD_KNOTS[k + 1] if k < KNOTS // 2 else STANDARD_KNOTS[k]
            density = _kernel(t) * _slope(self._knots, STANDARD_KNOTS, k + 1)
            if density > highest:
                best, highest = t, density
        return self.at(best)

    def _expected(self) -> float:
        return self.at(0.0)

    def _lowest(self) -> float:
        return self.lowest

    def _highest(self) -> float:
        return self.highest
