"""Normal vectors, with the mean or the covariance unknown, or both."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.distributions.joint import InverseWishart, NormalInverseWishartPosterior
from priorstream.inputs.numbers import finite_array
from priorstream.inputs.stage import MOST_FEATURES

if not cython.compiled:
    from collections.abc import Hashable, Sequence
    from math import fabs, inf, lgamma, log
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.vectors import MultivariateT
    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats, Span
    from priorstream.models.base import hyperparameter
    from priorstream.models.vectors import VectorModel
    from priorstream.numerics.accumulators import plus
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.comoments import CoMoments
    from priorstream.numerics.special import HALF_LOG_2PI, PI

    Features = int | Sequence[Hashable]


class MultivariateNormal(VectorModel):
    """One mechanism for all three pairs: what is known has a prior worth infinitely many values."""

    _support = "numbers between -1e140 and 1e140"

    _nu: float
    _dof: float
    _table: Floats  # the prior's mean, and below it its scatter or the known covariance
    _cells: Doubles
    _moments: CoMoments
    _scratch: MultivariateT

    def _begin(
        self, mu: Any, nu: float, dof: float, psi: Any, half_life: Span, window: Span
    ) -> None:
        size = self._stage.width
        mu = np.zeros(size) if mu is None else finite_array(mu, "the mean", (size,))
        psi = (
            np.zeros((size, size)) if psi is None else finite_array(psi, "the matrix", (size, size))
        )
        definite = MultivariateT(1.0, mu, psi).proper or (dof < inf and not psi.any())
        if not (definite and np.allclose(psi, psi.T, atol=0)):
            raise ValueError(
                f"the matrix must be symmetric and positive definite, not {psi.tolist()!r:.80}"
            )
        self._nu, self._dof, self._table = nu, dof, np.ascontiguousarray(np.vstack([mu, psi]))
        self._cells, self._moments = address(self._table), CoMoments(size)
        self._scratch = cython.cast(MultivariateT, self._blank())
        self._start(self._moments, half_life, window)

    def _admits(self, x: float, given: float) -> bool:
        for i in range(self._stage.width):  # noqa: SIM110
            if not fabs(self._stage.row(x)[i]) <= 1e140:
                return False
        return True

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._moments.add_row(self._stage.row(x), w)
        return 0

    def _fill(self, into: Doubles, prior_factor: float, data_factor: float) -> None:
        """Write the posterior mean and a mix of the two scatters, as `MultivariateT` holds them."""
        size, n = self._stage.width, self._moments.weight.value
        prior_share = 1.0 if n == 0.0 or self._nu == inf else self._nu / (self._nu + n)
        gaps, matrix = into + 2 * size, into + 3 * size
        for i in range(size):
            gaps[i] = self._moments.gap(i, self._cells[i]) if prior_share > 0.0 else 0.0
            mean = plus(self._moments.sums[i], prior_share * gaps[i])
            into[i] = self._cells[i] if prior_share == 1.0 else mean.value
            into[size + i] = 0.0 if prior_share == 1.0 else mean.error
            for j in range(i + 1):
                data = self._moments.scatter(i, j) + n * prior_share * gaps[i] * gaps[j]
                matrix[i * size + j] = (
                    prior_factor * self._cells[(i + 1) * size + j] + data_factor * data
                )

    def _belief(self, prior_factor: float, data_factor: float) -> tuple[Floats, Floats]:
        self._fill(self._scratch._cells, prior_factor, data_factor)
        lower = np.tril(self._scratch._array[3:])
        return self._scratch._array[0].copy(), lower + np.tril(lower, -1).T

    def _blank(self) -> Distribution:
        blank = cython.cast(MultivariateT, MultivariateT.__new__(MultivariateT))
        blank._allocate(self._stage)
        return blank

    def _aim(self, predictive: Distribution, given: float) -> int:
        n = self._moments.weight.value
        df, widening = self._dof + n - self._stage.width + 1.0, 1.0 + 1.0 / (self._nu + n)
        if self._dof == inf:
            self._fill(cython.cast(MultivariateT, predictive)._cells, widening, 0.0)
        else:
            self._fill(cython.cast(MultivariateT, predictive)._cells, widening / df, widening / df)
        cython.cast(MultivariateT, predictive).factorise(df)
        return 0

    def _proper(self) -> bool:
        if self._dof + self._moments.weight.value <= self._stage.width - 1.0:
            return False
        self._aim(self._scratch, 1.0)
        return self._scratch.proper

    def _log_normaliser(self) -> float:
        size, n = self._stage.width, self._moments.weight.value
        total = 0.0 if self._nu == inf else -0.5 * size * log(self._nu + n)
        self._fill(self._scratch._cells, 1.0, 0.0 if self._dof == inf else 1.0)
        self._scratch.factorise(1.0)
        if self._dof == inf:
            total -= n * (size * HALF_LOG_2PI + 0.5 * self._scratch.log_determinant())
            with cython.gil:
                return total - 0.5 * float(
                    np.linalg.solve(self._table[1:], self._belief(0.0, 1.0)[1]).trace()
                )
        total -= 0.5 * (n * size * log(PI) + (self._dof + n) * self._scratch.log_determinant())
        for i in range(size):
            total += lgamma(0.5 * (self._dof + n - i))
        return total


class NormalInverseWishart(MultivariateNormal):
    """Normal vectors with an unknown mean and covariance. `features` is a count or a list of names.

    The prior stands for a mean `mu` from `nu` values and a scatter matrix `psi` from `dof`. The
    default has no units, and gives Hotelling's exact p-values once there are more values than
    features; it stays improper while a feature is constant or a combination of the others.

    >>> cpu = np.random.default_rng(0).normal(50, 10, 500)
    >>> noise = np.random.default_rng(1).normal(0, 1, (500, 2))
    >>> host = ps.NormalInverseWishart(["cpu", "heat", "fan"])
    >>> host.update_many(np.column_stack([cpu, cpu + noise[:, 0], cpu + noise[:, 1]]))
    >>> reading = {"cpu": 60, "heat": 60, "fan": 45}  # each is ordinary by itself
    >>> host.score(reading) > 20, next(iter(host.explain(reading)))
    (True, 'fan')
    """

    def __init__(
        self,
        features: Features,
        mu: Any = None,
        nu: float = 0.0,
        dof: float = -1.0,
        psi: Any = None,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._name_parts(features, "features", MOST_FEATURES)
        nu, dof = hyperparameter(nu, "nu", 0.0), hyperparameter(dof, "dof", -1.0)
        self._begin(mu, nu, dof, psi, half_life, window)

    def _prior(self) -> dict[str, Any]:
        mu, *psi = self._table.tolist()
        return {"features": self.names, "mu": mu, "nu": self._nu, "dof": self._dof, "psi": psi}

    def _posterior(self) -> NormalInverseWishartPosterior:
        mu, psi = self._belief(1.0, 1.0)
        return NormalInverseWishartPosterior(mu, self._nu + self.n, self._dof + self.n, psi)


class MultivariateKnownCovariance(MultivariateNormal):
    """Normal vectors with a known `covariance`. The prior is a mean `mu` from `nu` values."""

    def __init__(
        self,
        covariance: Any,
        mu: Any = None,
        nu: float = 0.0,
        *,
        features: Features | None = None,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._name_parts(
            len(covariance) if features is None else features, "features", MOST_FEATURES
        )
        self._begin(mu, hyperparameter(nu, "nu", 0.0), inf, covariance, half_life, window)

    def _prior(self) -> dict[str, Any]:
        mu, *covariance = self._table.tolist()
        return {"covariance": covariance, "mu": mu, "nu": self._nu, "features": self.names}

    def _posterior(self) -> MultivariateT:
        return MultivariateT(inf, *self._belief(1.0 / (self._nu + self.n or np.nan), 0.0))


class MultivariateKnownMean(MultivariateNormal):
    """Normal vectors around a known `mean`. The prior is a scatter `psi` from `dof` values."""

    def __init__(
        self,
        mean: Any,
        dof: float = 0.0,
        psi: Any = None,
        *,
        features: Features | None = None,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._name_parts(len(mean) if features is None else features, "features", MOST_FEATURES)
        self._begin(mean, inf, hyperparameter(dof, "dof", 0.0), psi, half_life, window)

    def _prior(self) -> dict[str, Any]:
        mean, *psi = self._table.tolist()
        return {"mean": mean, "dof": self._dof, "psi": psi, "features": self.names}

    def _posterior(self) -> InverseWishart:
        return InverseWishart(self._dof + self.n, self._belief(1.0, 1.0)[1])
