"""How well a prior's estimates do when the truth is known."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from priorstream.models.base import Model
from priorstream.models.gamma_poisson import GammaPoisson
from priorstream.models.normal_gamma import NormalGamma


@dataclass(frozen=True, eq=False)
class Risk:
    """An estimator's errors over repeated samples."""

    bias: Any
    variance: Any

    @property
    def mse(self) -> Any:
        return self.bias**2 + self.variance


@dataclass(frozen=True, eq=False)
class RiskComparison:
    """The posterior mean beside the maximum-likelihood estimate, at each true value."""

    truth: Any
    n: float
    bayes: Risk
    maximum_likelihood: Risk

    def plot(self, ax: Any = None) -> Any:
        """Draw both mean square errors against the true value, and return the axes."""
        from priorstream.plots import plot_risk

        return plot_risk(self, ax)


def risk(model: Model, truth: Any, n: float, *, std: float | None = None) -> RiskComparison:
    """The errors of estimating a rate or a mean from `n` values, starting from the model's prior.

    `truth` is the true rate or mean, or an array of them. A `NormalGamma` also needs the true
    standard deviation.

    >>> errors = ps.risk(ps.GammaPoisson(alpha=4, beta=2), truth=3, n=6)
    >>> float(errors.bayes.mse), float(errors.maximum_likelihood.mse)
    (0.34375, 0.5)
    """
    truth, prior = np.asarray(truth, float)[()], model.prior
    if not n > 0:
        raise ValueError(f"n must be positive, not {n!r}")
    if type(model) is GammaPoisson:
        if np.any(truth < 0):
            raise ValueError("a true rate cannot be negative")
        total, size, noise = prior.alpha, prior.beta, truth
    elif type(model) is NormalGamma:
        if std is None:
            raise ValueError("the risk of a NormalGamma needs the true standard deviation, std=")
        total, size, noise = prior.nu * prior.mu, prior.nu, np.full_like(truth, std**2)[()]
    else:
        raise TypeError(f"risk takes a GammaPoisson or a NormalGamma, not {model!r:.80}")
    bayes = Risk((total - size * truth) / (size + n), n * noise / (size + n) ** 2)
    return RiskComparison(truth, n, bayes, Risk(0.0 * truth, noise / n))
