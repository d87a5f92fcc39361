"""Beliefs about several parameters at once."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from priorstream.distributions.positive import Beta
from priorstream.distributions.vectors import MultivariateT
from priorstream.inputs.numbers import floats
from priorstream.inputs.types import Floats, Seed
from priorstream.state.saved import Saved


def _frozen(values: Any, name: str, ndim: int) -> Floats:
    array = floats(values, name, ndim).copy()
    array.flags.writeable = False
    return array


class Dirichlet(Saved):
    """A belief about the chances of several categories, as if each had been seen `alpha` times."""

    def __init__(self, alpha: Any) -> None:
        self.alpha = _frozen(alpha, "alpha", 1)
        self.proper = bool((self.alpha > 0).all())

    def _settings(self) -> dict[str, Any]:
        return {"alpha": self.alpha.tolist()}

    def marginal(self, category: int) -> Beta:
        """The belief about the chance of the category at this position."""
        return Beta(self.alpha[category], self.alpha.sum() - self.alpha[category])

    def mean(self) -> Floats:
        return self.alpha / (self.alpha.sum() if self.proper else math.nan)

    def var(self) -> Floats:
        return self.mean() * (1 - self.mean()) / float(self.alpha.sum() + 1)

    def std(self) -> Floats:
        return np.sqrt(self.var())

    def mode(self) -> Floats:
        excess = np.maximum(self.alpha - 1, 0)
        return excess / (float(excess.sum()) or math.nan)

    def interval(self, confidence: float = 0.95) -> tuple[Floats, Floats]:
        """Each chance's own central credible interval."""
        low, high = np.transpose(
            [self.marginal(i).interval(confidence) for i in range(len(self.alpha))]
        )
        return low, high

    def logpdf(self, chances: Any) -> Any:
        return self.to_scipy().logpdf(chances)

    def pdf(self, chances: Any) -> Any:
        return np.exp(self.logpdf(chances))

    def rvs(self, size: Any = None, random_state: Seed = None) -> Floats:
        return np.random.default_rng(random_state).dirichlet(self.alpha, size)

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.dirichlet(self.alpha)


class InverseWishart(Saved):
    """A belief about a covariance matrix: the scatter `psi` from `dof` values."""

    def __init__(self, dof: float, psi: Any) -> None:
        self.dof, self.psi = float(dof), _frozen(psi, "psi", 2)
        self.proper = MultivariateT(
            dof - len(self.psi) + 1, np.zeros(len(self.psi)), self.psi
        ).proper

    def _settings(self) -> dict[str, Any]:
        return {"dof": self.dof, "psi": self.psi.tolist()}

    def mean(self) -> Floats:
        spare = self.dof - len(self.psi) - 1
        return self.psi / (spare if spare > 0 else math.nan)

    def mode(self) -> Floats:
        return self.psi / (self.dof + len(self.psi) + 1)

    def logpdf(self, covariance: Any) -> Any:
        return self.to_scipy().logpdf(covariance)

    def pdf(self, covariance: Any) -> Any:
        return np.exp(self.logpdf(covariance))

    def rvs(self, size: int = 1, random_state: Seed = None) -> Any:
        return self.to_scipy().rvs(size, random_state)

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.invwishart(self.dof, self.psi)


class NormalInverseWishartPosterior(MultivariateT):
    """As a distribution it is the marginal of the mean vector; `covariance` is the other one."""

    def __init__(self, mu: Any, nu: float, dof: float, psi: Any) -> None:
        self.nu, self.dof, self.psi = float(nu), float(dof), _frozen(psi, "psi", 2)
        df = dof - len(self.psi) + 1
        super().__init__(df, mu, self.psi / (nu * df if nu > 0 and df > 0 else math.nan))

    @property
    def mu(self) -> Any:
        return self.loc

    @property
    def covariance(self) -> InverseWishart:
        return InverseWishart(self.dof, self.psi)

    def joint_logpdf(self, mean: Any, covariance: Any) -> Any:
        normal = MultivariateT(math.inf, self.mu, np.asarray(covariance) / self.nu)
        return normal.logpdf(mean) + self.covariance.logpdf(covariance)

    def _settings(self) -> dict[str, Any]:
        return {"mu": self.mu.tolist(), "nu": self.nu, "dof": self.dof, "psi": self.psi.tolist()}
