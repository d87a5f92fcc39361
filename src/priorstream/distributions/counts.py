"""Predictive distributions of event counts."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from math import exp, floor, inf, log, log1p, sqrt
    from typing import Any

    from priorstream.distributions.base import BOTH, DOWN, UP, Distribution
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.special import log_beta_kernel, quick_log1p
    from priorstream.numerics.tails import log_beta_cdf

    MOST_NODES = 48  # as in the .pxd


def log_count_mass(x: float, n: float, odds: float) -> float:
    """The negative binomial's log mass; `odds` is (1 - p) / p."""
    if x == 0.0:
        return -n * quick_log1p(odds)
    p = 1.0 / (1.0 + odds)
    return log_beta_kernel(x, n, odds * p, p) - log(x)


def log_count_tail(x: float, n: float, odds: float, upper: bool) -> float:
    """The negative binomial's log P(X >= x) or log P(X <= x)."""
    if x == 0.0:
        return 0.0 if upper else -n * quick_log1p(odds)
    p = 1.0 / (1.0 + odds)
    q = odds * p
    if x <= 64.0 and n * odds < 500.0 and cython.cast(cython.Py_ssize_t, x) == x:
        # A short sum is quicker than the incomplete beta, but loses digits close to 1.
        term = total = k = 1.0
        while k <= x - upper:
            term *= (n + (k - 1.0)) * q / k
            total += term
            k += 1.0
        below = total * exp(-n * quick_log1p(odds))
        if below < 0.9999:
            if not upper:
                return log(below)
            return log(1.0 - below) if below > 1e-4 else log1p(-below)
    return log_beta_cdf(x, n, q, p) if upper else log_beta_cdf(n, x + 1.0, p, q)


class NegativeBinomial(Distribution):
    """SciPy's `nbinom(n, p)`, held as `odds` = (1 - p) / p so that a p near 1 stays exact.

    Between the integers, `pmf` follows the gamma function's continuation.
    """

    n: float
    odds: float

    def __init__(self, n: float, odds: float) -> None:
        self.place(n, odds)

    def place(self, n: float, odds: float) -> None:
        self.n, self.odds = n, odds
        self.proper = 0.0 < n < inf and 0.0 <= odds < inf
        self.discrete = True

    @property
    def p(self) -> float:
        return 1.0 / (1.0 + self.odds)

    def _settings(self) -> dict[str, Any]:
        return {"n": self.n, "odds": self.odds}

    def _log_density(self, x: float) -> float:
        return log_count_mass(x, self.n, self.odds)

    def _log_tail(self, x: float, upper: bool) -> float:
        return log_count_tail(x, self.n, self.odds, upper)

    def _mean(self) -> float:
        return self.n * self.odds

    def _variance(self) -> float:
        return self.n * self.odds * (1.0 + self.odds)

    def _mode(self) -> float:
        return floor(max(self.n - 1.0, 0.0) * self.odds)

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return rng.poisson(rng.gamma(self.n, self.odds, size))

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.nbinom(self.n, self.p)


class OverdispersedCounts(Distribution):
    """`NegativeBinomial(events, odds)` with its variance times a factor that is itself uncertain.

    The factor is 1 with prior probability 1/2; otherwise its logarithm is exponential with mean
    4. The data estimate it as `dispersion`, on `dof` degrees of freedom. Its posterior is held
    on a lattice, so this is a finite mixture of negative binomials that share their mean.
    """

    events: float
    odds: float
    dispersion: float
    dof: float
    _nodes: int
    _factors: Doubles
    _log_weights: Doubles

    def __init__(self, events: float, odds: float, dispersion: float, dof: float) -> None:
        self.place(events, odds, dispersion, dof)

    def place(self, events: float, odds: float, dispersion: float, dof: float) -> None:
        self.events, self.odds, self.dispersion, self.dof = events, odds, dispersion, dof
        self.proper = 0.0 < events < inf and 0.0 <= odds < inf and 0.0 <= dof + dispersion < inf
        self.discrete = True
        if not self.proper:
            return
        deviation = sqrt(2.0 / (dof + 2.0))  # of the log factor, near its peak
        step = (1.25 if dof < 200.0 else 1.75) * deviation
        centre = log(max(dispersion, 1.0))
        position = (max(floor((centre - 4.0 * deviation) / step), 0.0) + 0.5) * step
        log_prior = log(0.25 * step)
        self._factors[0], self._log_weights[0] = 1.0, self._log_likelihood(0.0, 1.0)
        best = self._log_weights[0]
        self._nodes = 1
        while self._nodes < MOST_NODES:
            factor = exp(position)
            weight = self._log_likelihood(position, factor) + log_prior - 0.25 * position
            if position > centre and weight < best - 14.0:
                break
            self._factors[self._nodes], self._log_weights[self._nodes] = factor, weight
            best = max(best, weight)
            self._nodes += 1
            position += step
        total = 0.0
        for i in range(self._nodes):
            total += exp(self._log_weights[i] - best)
        log_total = log(total)
        for i in range(self._nodes):
            self._log_weights[i] = (self._log_weights[i] - best) - log_total

    def _log_likelihood(self, log_factor: float, factor: float) -> float:
        return -0.5 * self.dof * (log_factor + self.dispersion / factor)

    def _settings(self) -> dict[str, Any]:
        names = ("events", "odds", "dispersion", "dof")
        return {name: getattr(self, name) for name in names}

    def _node_odds(self, node: int) -> float:
        return self.odds * self._factors[node] + (self._factors[node] - 1.0)

    def _average(self, x: float, side: int) -> float:
        """The mixture's log tail on one side, or with BOTH its log mass."""
        if self.odds == 0.0:
            return 0.0 if x == 0.0 or side == DOWN else -inf
        largest, total = -inf, 0.0
        for i in range(self._nodes):
            if self._log_weights[i] < largest - 40.0 and side != BOTH:
                continue
            odds = self._node_odds(i)
            n = self.events * (self.odds / odds)
            if side == BOTH:
                term = self._log_weights[i] + log_count_mass(x, n, odds)
            else:
                term = self._log_weights[i] + log_count_tail(x, n, odds, side == UP)
            if term > largest:
                largest, total = term, total * exp(largest - term) + 1.0
            elif term > -inf:
                total += exp(term - largest)
        return min(largest + log(total), 0.0)

    def _mean_factor(self) -> float:
        total = 0.0
        for i in range(self._nodes):
            total += exp(self._log_weights[i]) * self._factors[i]
        return total

    def _log_density(self, x: float) -> float:
        return self._average(x, BOTH)

    def _log_tail(self, x: float, upper: bool) -> float:
        return self._average(x, UP if upper else DOWN)

    def _mean(self) -> float:
        return self.events * self.odds

    def _variance(self) -> float:
        return self._mean() * (1.0 + self.odds) * self._mean_factor()

    def _mode(self) -> float:
        """The best of the components' modes, improved until neither neighbour is likelier."""
        best = 0.0
        for i in range(self._nodes):
            odds = self._node_odds(i)
            candidate = floor(max(self._mean() - odds, 0.0))
            if self._average(candidate, BOTH) > self._average(best, BOTH):
                best = candidate
        step = floor(0.5 * best) + 1.0
        while step >= 1.0:
            here = self._average(best, BOTH)
            if self._average(best + step, BOTH) > here:
                best += step
            elif best >= step and self._average(best - step, BOTH) > here:
                best -= step
            else:
                step = floor(0.5 * step)
        return best

    def components(self) -> list[tuple[float, NegativeBinomial]]:
        """The weight and the distribution of each component."""
        parts = []
        for i in range(self._nodes):
            odds = self._node_odds(i)
            n = self._mean() / odds if self.odds > 0.0 else self.events
            parts.append((exp(self._log_weights[i]), NegativeBinomial(n, odds * (self.odds > 0))))
        return parts

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        weights, n, odds = np.transpose([(w, part.n, part.odds) for w, part in self.components()])
        chosen = rng.choice(len(weights), size, p=weights)
        return rng.poisson(rng.gamma(n[chosen], odds[chosen]))
