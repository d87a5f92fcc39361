"""Continuous distributions of positive quantities."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import inf, log, sqrt
    from typing import Any

    import numpy as np

    from priorstream.distributions.base import Distribution
    from priorstream.numerics.special import HALF_LOG_2PI, deviance, log_beta_kernel, stirling_error
    from priorstream.numerics.tails import log_beta_cdf, log_gamma_tail


class Gamma(Distribution):
    """The Gamma distribution with shape `alpha` and rate `beta`."""

    alpha: float
    beta: float

    def __init__(self, alpha: float, beta: float) -> None:
        self.alpha, self.beta = alpha, beta
        self.proper = 0.0 < self.alpha < inf and 0.0 < self.beta < inf

    @classmethod
    def from_mean_std(cls, mean: float, std: float) -> Gamma:
        if not (0 < mean < inf and 0 < std < inf):
            raise ValueError(f"mean and std must be positive and finite, not {mean!r} and {std!r}")
        return cls((mean / std) ** 2, mean / std / std)

    def _settings(self) -> dict[str, Any]:
        return {"alpha": self.alpha, "beta": self.beta}

    def _log_density(self, x: float) -> float:
        if x == 0.0:
            return log(self.beta) if self.alpha == 1.0 else (1.0 - self.alpha) * inf
        z = self.beta * x
        peak = 0.5 * log(self.alpha) - HALF_LOG_2PI - stirling_error(self.alpha)
        return peak - deviance(self.alpha, z, self.alpha - z) - log(x)

    def _log_tail(self, x: float, upper: bool) -> float:
        return log_gamma_tail(self.alpha, self.beta * x, upper)

    def _mean(self) -> float:
        return self.alpha / self.beta

    def _variance(self) -> float:
        return self.alpha / self.beta / self.beta

    def _mode(self) -> float:
        return max(self.alpha - 1.0, 0.0) / self.beta

    def _width(self) -> float:
        return sqrt(self.alpha) / self.beta

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return rng.gamma(self.alpha, 1.0 / self.beta, size)

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.gamma(self.alpha, scale=1.0 / self.beta)


class Beta(Distribution):
    """The Beta distribution: `alpha` successes and `beta` failures."""

    alpha: float
    beta: float

    def __init__(self, alpha: float, beta: float) -> None:
        self.alpha, self.beta = alpha, beta
        self.proper = 0.0 < self.alpha < inf and 0.0 < self.beta < inf

    @classmethod
    def from_mean_std(cls, mean: float, std: float) -> Beta:
        if not (std > 0 and std * std < mean * (1 - mean)):
            raise ValueError(f"no Beta distribution has the mean {mean!r} and the std {std!r}")
        size = mean * (1 - mean) / (std * std) - 1
        return cls(mean * size, (1 - mean) * size)

    def _settings(self) -> dict[str, Any]:
        return {"alpha": self.alpha, "beta": self.beta}

    def _log_density(self, x: float) -> float:
        if x == 0.0:
            return log(self.beta) if self.alpha == 1.0 else (1.0 - self.alpha) * inf
        if x == 1.0:
            return log(self.alpha) if self.beta == 1.0 else (1.0 - self.beta) * inf
        return log_beta_kernel(self.alpha, self.beta, x, 1.0 - x) - log(x * (1.0 - x))

    def _log_tail(self, x: float, upper: bool) -> float:
        if upper:
            return log_beta_cdf(self.beta, self.alpha, 1.0 - x, x)
        return log_beta_cdf(self.alpha, self.beta, x, 1.0 - x)

    def _mean(self) -> float:
        return self.alpha / (self.alpha + self.beta)

    def _variance(self) -> float:
        size = self.alpha + self.beta
        return self.alpha / size * (self.beta / size) / (size + 1.0)

    def _mode(self) -> float:
        if min(self.alpha, self.beta) > 1.0:
            return (self.alpha - 1.0) / (self.alpha + self.beta - 2.0)
        return 0.5 if self.alpha == self.beta == 1.0 else 1.0 if self.alpha > self.beta else 0.0

    def _highest(self) -> float:
        return 1.0

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return rng.beta(self.alpha, self.beta, size)

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.beta(self.alpha, self.beta)
