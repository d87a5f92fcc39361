"""What all scalar distributions share: SciPy's methods, built on a log density and log tails."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import floats

if not cython.compiled:
    from math import exp, fabs, floor, inf, isfinite, isnan, log, nan, sqrt
    from typing import Any

    from priorstream.inputs.numbers import address, number
    from priorstream.inputs.types import Seed
    from priorstream.numerics.special import LN2, LN10
    from priorstream.state.saved import Saved

    DOWN, BOTH, UP = -1, 0, 1
    LOG_DENSITY, DENSITY, LOG_CDF, CDF, LOG_SF, SF, PPF, ISF = range(8)


def side_code(side: object) -> int:
    if side == "both":
        return BOTH
    if side == "up":
        return UP
    if side == "down":
        return DOWN
    raise ValueError(f"side must be 'up', 'down' or 'both', not {side!r:.80}")


class Distribution(Saved):
    """An immutable distribution whose methods take a number or an array.

    One that is not `proper`, such as a flat prior, keeps its parameters and answers NaN.
    """

    _ordered = True  # whether its values are single numbers

    proper: bool
    discrete: bool

    # What each family supplies.

    def _log_density(self, x: float) -> float:
        raise NotImplementedError

    def _log_tail(self, x: float, upper: bool) -> float:
        """log P(X >= x) or log P(X <= x)."""
        raise NotImplementedError

    def _mean(self) -> float:
        return nan

    def _variance(self) -> float:
        return nan

    def _mode(self) -> float:
        return nan

    def _expected(self) -> float:
        """The best single guess: the mean, or a stand-in for it where it does not exist."""
        return self._mean()

    def _width(self) -> float:
        """The standard deviation, or any finite measure of spread where there is none."""
        spread = sqrt(self._variance())
        return spread if isfinite(spread) else fabs(self._expected())

    def _lowest(self) -> float:
        return 0.0

    def _highest(self) -> float:
        return inf

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return self.ppf(rng.random(size))

    def to_scipy(self) -> Any:
        """The same distribution, frozen, from `scipy.stats`."""
        from priorstream.distributions.scipy_bridge import frozen

        return frozen(self)

    # Scores.

    def _log_p_value(self, x: float, side: int) -> float:
        if side != BOTH:
            return self._log_tail(x, side == UP)
        # The tails add up to at least 1, so one below a half is the smaller.
        upper = x > self._expected()
        tail = self._log_tail(x, upper)
        if tail > -LN2:
            tail = self._log_tail(x, not upper)
        return min(tail + LN2, 0.0)

    def _score(self, x: float, side: int) -> float:
        """-log10 of the p-value: finite, and 0 where there is nothing to judge."""
        if isnan(x) or not self.proper:
            return 0.0
        log_p = self._log_p_value(x, side)
        return min(log_p * (-1.0 / LN10), 1e300) if log_p < 0.0 else 0.0

    # SciPy's vocabulary.

    def _log_cumulative(self, x: float, upper: bool) -> float:
        """log P(X > x) or log P(X <= x)."""
        if x < self._lowest() or x == -inf:
            return 0.0 if upper else -inf
        if x >= self._highest():
            return -inf if upper else 0.0
        return self._log_tail(floor(x) + upper if self.discrete else x, upper)

    def _reaches(self, x: float, log_p: float, upper: bool) -> bool:
        # The slack lets a discrete quantile undo a cdf that has been rounded to a float.
        slack = 1e-13 * fabs(log_p) + 2e-16 if self.discrete else 0.0
        tail = self._log_cumulative(x, upper)
        return tail <= log_p + slack if upper else tail >= log_p - slack

    def _quantile(self, p: float, upper: bool) -> float:
        """The least x with P(X <= x) >= p or, if `upper`, with P(X > x) <= p."""
        if not 0.0 <= p <= 1.0:
            return nan
        if p == 0.0 or p == 1.0:
            return self._highest() if upper == (p == 0.0) else self._lowest()
        log_p = log(p)
        low = high = self._expected()
        step = self._width()
        if self.discrete:
            low = high = floor(low)
            step = floor(step) + 1.0
        elif step == 0.0:
            return low
        while isfinite(high) and not self._reaches(high, log_p, upper):
            low, high, step = high, high + step, 4.0 * step
        while isfinite(low) and self._reaches(low, log_p, upper):
            low, high, step = low - step, low, 4.0 * step
        while True:
            middle = floor(0.5 * low + 0.5 * high) if self.discrete else 0.5 * low + 0.5 * high
            if not low < middle < high:
                return high if isfinite(low) else low
            if self._reaches(middle, log_p, upper):
                high = middle
            else:
                low = middle

    def _evaluate(self, function: int, x: float) -> float:
        if isnan(x) or not self.proper:
            return nan
        if function in (PPF, ISF):
            return self._quantile(x, function == ISF)
        if function in (LOG_DENSITY, DENSITY):
            inside = isfinite(x) and self._lowest() <= x <= self._highest()
            result = self._log_density(x) if inside else -inf
        else:
            result = self._log_cumulative(x, function in (LOG_SF, SF))
        return exp(result) if function in (DENSITY, CDF, SF) else result

    def _map(self, function: int, x: Any) -> Any:
        if isinstance(x, (float, int)) or np.ndim(x) == 0:
            return self._evaluate(function, number(x, "x"))
        results = floats(x, "x", np.ndim(x)).copy()
        cells = address(results)
        for i in range(cython.cast(cython.Py_ssize_t, results.size)):
            cells[i] = self._evaluate(function, cells[i])
        return results

    def mean(self) -> float:
        return self._mean() if self.proper else nan

    def var(self) -> float:
        return self._variance() if self.proper else nan

    def std(self) -> float:
        return sqrt(self._variance()) if self.proper else nan

    def mode(self) -> float:
        return self._mode() if self.proper else nan

    def median(self) -> float:
        return self._evaluate(PPF, 0.5)

    def mse(self, estimate: float | None = None) -> float:
        """The mean square error of an estimate; by default of the mean, which has the least."""
        miss = 0.0 if estimate is None else self.mean() - estimate
        return self.var() + miss * miss

    def pdf(self, x: Any) -> Any:
        """The density or, for a discrete distribution, the mass."""
        return self._map(DENSITY, x)

    def logpdf(self, x: Any) -> Any:
        return self._map(LOG_DENSITY, x)

    def pmf(self, x: Any) -> Any:
        """The same as `pdf`."""
        return self._map(DENSITY, x)

    def logpmf(self, x: Any) -> Any:
        return self._map(LOG_DENSITY, x)

    def cdf(self, x: Any) -> Any:
        """P(X <= x)."""
        return self._map(CDF, x)

    def logcdf(self, x: Any) -> Any:
        return self._map(LOG_CDF, x)

    def sf(self, x: Any) -> Any:
        """P(X > x)."""
        return self._map(SF, x)

    def logsf(self, x: Any) -> Any:
        return self._map(LOG_SF, x)

    def ppf(self, q: Any) -> Any:
        """The inverse of `cdf`."""
        return self._map(PPF, q)

    def isf(self, q: Any) -> Any:
        """The inverse of `sf`."""
        return self._map(ISF, q)

    def interval(self, confidence: Any = 0.95) -> tuple[Any, Any]:
        """The central range that holds this share of the distribution."""
        outside = 0.5 * (1.0 - np.asarray(confidence))
        if ((outside < 0.0) | (outside > 0.5)).any():
            raise ValueError(f"confidence must be between 0 and 1, not {confidence!r}")
        return self._map(PPF, outside), self._map(ISF, outside)

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Seed = None) -> Any:
        """Random draws; one number if `size` is None."""
        if not self.proper:
            raise ValueError(f"cannot draw from the improper {self!r}")
        return self._draw(np.random.default_rng(random_state), size)

    def __eq__(self, other: Any) -> bool:
        return type(self) is type(other) and self._settings() == other._settings()

    def __hash__(self) -> int:
        return hash(repr(self))
