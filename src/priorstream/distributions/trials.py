"""Predictive distributions of repeated trials whose chance of success is Beta-distributed."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import floor, inf, log, log1p
    from typing import Any

    import numpy as np

    from priorstream.distributions.base import Distribution
    from priorstream.numerics.special import log_beta_kernel, log_complement, log_rising
    from priorstream.numerics.tails import log_beta_below


def log_order_probability(successes: float, failures: float, alpha: float, beta: float) -> float:
    """The log chance of one particular sequence of outcomes."""
    both = log_rising(alpha + beta, successes + failures)
    return log_rising(alpha, successes) + log_rising(beta, failures) - both


def log_binomial_mass(x: float, n: float, alpha: float, beta: float) -> float:
    """The beta-binomial's."""
    if n == 1.0 and (x == 0.0 or x == 1.0):
        return -log1p(beta / alpha if x else alpha / beta)
    if x == 0.0 or x == n:
        return log_order_probability(x, n - x, alpha, beta)
    # Bayes' rule at the posterior mean, where each factor is near its peak and nothing cancels.
    p, q = (alpha + x) / (alpha + beta + n), (beta + (n - x)) / (alpha + beta + n)
    likelihood = log_beta_kernel(x, n - x, p, q) + log(n / (x * (n - x)))
    prior = log_beta_kernel(alpha, beta, p, q)
    return likelihood + prior - log_beta_kernel(alpha + x, beta + (n - x), p, q)


def log_binomial_at_most(x: float, n: float, alpha: float, beta: float) -> float:
    """The beta-binomial's log P(X <= x). The upper tail is that of the failures."""
    if x >= n:
        return 0.0
    if x == floor(x) and n == floor(n):
        # Short sums are quicker than the integral. Each runs away from the centre.
        if x * (alpha + beta) <= n * alpha:
            if x <= 2000.0:
                return _log_sum_down(x, n, alpha, beta)
        elif n - x <= 2000.0:
            return log_complement(_log_sum_down(n - x - 1.0, n, beta, alpha))
        elif x <= 2000.0 and log_binomial_mass(x, n, alpha, beta) > -7.0:
            return _log_sum_down(x, n, alpha, beta)
    return log_beta_below(alpha, beta, x + 1.0, n - x)


def _log_sum_down(x: float, n: float, alpha: float, beta: float) -> float:
    term = total = 1.0
    k = x
    while k > 0.0 and (term > 1e-17 * total or alpha < 1.0):
        term *= k * (beta + n - k) / ((n - k + 1.0) * (alpha + k - 1.0))
        total += term
        k -= 1.0
    return min(log_binomial_mass(x, n, alpha, beta) + log(total), 0.0)


class BetaBinomialCounts(Distribution):
    """The successes in `n` trials: SciPy's `betabinom(n, alpha, beta)`."""

    n: float
    alpha: float
    beta: float

    def __init__(self, n: float, alpha: float, beta: float) -> None:
        self.place(n, alpha, beta)

    def place(self, n: float, alpha: float, beta: float) -> None:
        self.n, self.alpha, self.beta = n, alpha, beta
        self.proper = 0.0 <= n < inf and 0.0 < alpha < inf and 0.0 < beta < inf
        self.discrete = True

    def _settings(self) -> dict[str, Any]:
        return {"n": self.n, "alpha": self.alpha, "beta": self.beta}

    def _log_density(self, x: float) -> float:
        return log_binomial_mass(x, self.n, self.alpha, self.beta)

    def _log_tail(self, x: float, upper: bool) -> float:
        if upper:
            return log_binomial_at_most(self.n - x, self.n, self.beta, self.alpha)
        return log_binomial_at_most(x, self.n, self.alpha, self.beta)

    def _mean(self) -> float:
        return self.n * self.alpha / (self.alpha + self.beta)

    def _variance(self) -> float:
        size = self.alpha + self.beta
        return self._mean() * (self.beta / size) * (size + self.n) / (size + 1.0)

    def _mode(self) -> float:
        if min(self.alpha, self.beta) <= 1.0:
            return self.n if self.alpha > self.beta else 0.0
        return floor((self.n + 1.0) * (self.alpha - 1.0) / (self.alpha + self.beta - 2.0))

    def _highest(self) -> float:
        return self.n

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return rng.binomial(int(self.n), rng.beta(self.alpha, self.beta, size))

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.betabinom(int(self.n), self.alpha, self.beta)


class BetaFailureCounts(Distribution):
    """The failures before the `n`th success: SciPy's `betanbinom(n, alpha, beta)`."""

    n: float
    alpha: float
    beta: float

    def __init__(self, n: float, alpha: float, beta: float) -> None:
        self.place(n, alpha, beta)

    def place(self, n: float, alpha: float, beta: float) -> None:
        self.n, self.alpha, self.beta = n, alpha, beta
        self.proper = 0.0 < n < inf and 0.0 < alpha < inf and 0.0 < beta < inf
        self.discrete = True

    def _settings(self) -> dict[str, Any]:
        return {"n": self.n, "alpha": self.alpha, "beta": self.beta}

    def _log_density(self, x: float) -> float:
        # Of the orders of n successes and x failures, this share ends in a success.
        return log_binomial_mass(x, x + self.n, self.beta, self.alpha) - log1p(x / self.n)

    def _log_tail(self, x: float, upper: bool) -> float:
        if not upper:
            return log_binomial_at_most(x, x + self.n, self.beta, self.alpha)
        if x == 0.0:
            return 0.0
        return log_binomial_at_most(self.n - 1.0, x + self.n - 1.0, self.alpha, self.beta)

    def _mean(self) -> float:
        return self.n * self.beta / (self.alpha - 1.0) if self.alpha > 1.0 else inf

    def _expected(self) -> float:
        return self._mean() if self.alpha > 1.0 else self.n * self.beta / self.alpha

    def _variance(self) -> float:
        if self.alpha <= 2.0:
            return inf
        extra = (self.n + self.alpha - 1.0) / (self.alpha - 2.0)
        return self._mean() * extra * (self.alpha + self.beta - 1.0) / (self.alpha - 1.0)

    def _mode(self) -> float:
        return floor(max(self.n - 1.0, 0.0) * max(self.beta - 1.0, 0.0) / (self.alpha + 1.0))

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return rng.negative_binomial(self.n, rng.beta(self.alpha, self.beta, size))
