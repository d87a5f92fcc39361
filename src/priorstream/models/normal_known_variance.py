"""Normal values of which the variance is known."""

from __future__ import annotations

import cython

from priorstream.distributions.normal_gamma import NormalMeanPosterior

if not cython.compiled:
    from math import inf, log, sqrt
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.real import StudentT
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, hyperparameter, positive
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.moments import Moments
    from priorstream.numerics.special import HALF_LOG_2PI


class NormalKnownVariance(Model):
    """Normal values with the standard deviation `sigma`.

    The prior stands for a mean `mu` from `nu` values, and is flat by default.

    >>> gauge = ps.NormalKnownVariance(sigma=0.5)
    >>> gauge.update_many([10.2, 9.8, 10.4, 9.6])
    >>> gauge.posterior.mean(), gauge.posterior.std()
    (10.0, 0.25)
    """

    _fitted = "mu nu"

    _sigma: float
    _mu: float
    _nu: float
    _moments: Moments

    def __init__(
        self,
        sigma: float,
        mu: float = 0.0,
        nu: float = 0.0,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._sigma = positive(sigma, "sigma")
        self._mu, self._nu = hyperparameter(mu, "mu", -inf), hyperparameter(nu, "nu", 0.0)
        self._moments = Moments()
        self._start(self._moments, half_life, window)

    @property
    def equivalent_sample_size(self) -> float:
        return self._nu

    def _prior(self) -> dict[str, Any]:
        return {"sigma": self._sigma, "mu": self._mu, "nu": self._nu}

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._moments.add(x, w)
        return 0

    def _absorb_all(self, xs: Doubles, count: int) -> bool:
        return self._moments.add_all(xs, count)

    def _posterior(self) -> NormalMeanPosterior:
        mu = self._moments.pooled(self._mu, self._nu).value
        return NormalMeanPosterior(mu, self._nu + self._moments.weight.value, self._sigma)

    def _blank(self) -> Distribution:
        return StudentT.__new__(StudentT)

    def _aim(self, predictive: Distribution, given: float) -> int:
        mean = self._moments.pooled(self._mu, self._nu)
        scale = self._sigma * sqrt(1.0 + 1.0 / (self._nu + self._moments.weight.value))
        cython.cast(StudentT, predictive).place(inf, mean.value, mean.error, scale)
        predictive.proper = self._proper()
        return 0

    def _proper(self) -> bool:
        return self._nu + self._moments.weight.value > 0.0

    def _log_normaliser(self) -> float:
        n = self._moments.weight.value
        within = self._moments.root_squares() / self._sigma
        between = self._moments.gap(self._mu) / self._sigma if self._nu > 0.0 else 0.0
        squares = within * within + between * between * self._nu * n / (self._nu + n)
        return -0.5 * (squares + log(self._nu + n)) - n * (HALF_LOG_2PI + log(self._sigma))
