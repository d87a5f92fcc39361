"""Normal values of which the mean is known."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import hypot, inf, lgamma, log, nan, sqrt
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.positive import Gamma
    from priorstream.distributions.real import StudentT
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, hyperparameter
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.moments import Moments
    from priorstream.numerics.special import HALF_LOG_2PI


class NormalKnownMean(Model):
    """Normal values around a known `mean`. The posterior is over the precision, 1 / variance.

    The prior stands for squared deviations 2 `beta` from 2 `alpha` values; by default, Jeffreys'.

    >>> residuals = ps.NormalKnownMean(0.0)
    >>> residuals.update_many([3.0, -4.0])
    >>> round(residuals.posterior.mean(), 2)
    0.08
    """

    _fitted = "alpha beta"

    _mean: float
    _alpha: float
    _beta: float
    _moments: Moments

    def __init__(
        self,
        mean: float = 0.0,
        alpha: float = 0.0,
        beta: float = 0.0,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._mean = hyperparameter(mean, "mean", -inf)
        self._alpha = hyperparameter(alpha, "alpha", 0.0)
        self._beta = hyperparameter(beta, "beta", 0.0)
        self._moments = Moments()
        self._start(self._moments, half_life, window)

    @property
    def equivalent_sample_size(self) -> float:
        return 2.0 * self._alpha

    def _prior(self) -> dict[str, Any]:
        return {"mean": self._mean, "alpha": self._alpha, "beta": self._beta}

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._moments.add(x, w)
        return 0

    def _absorb_all(self, xs: Doubles, count: int) -> bool:
        return self._moments.add_all(xs, count)

    def _shape(self) -> float:
        return self._alpha + 0.5 * self._moments.weight.value

    def _root_rate(self) -> float:
        offset = self._moments.gap(self._mean) * sqrt(self._moments.weight.value)
        return hypot(hypot(self._moments.root_squares(), offset) * sqrt(0.5), sqrt(self._beta))

    def _posterior(self) -> Gamma:
        return Gamma(self._shape(), self._root_rate() * self._root_rate())

    def _blank(self) -> Distribution:
        return StudentT.__new__(StudentT)

    def _aim(self, predictive: Distribution, given: float) -> int:
        shape = self._shape()
        scale = self._root_rate() / sqrt(shape) if shape > 0.0 else nan
        cython.cast(StudentT, predictive).place(2.0 * shape, self._mean, 0.0, scale)
        return 0

    def _proper(self) -> bool:
        return self._shape() > 0.0 and self._root_rate() > 0.0

    def _log_normaliser(self) -> float:
        shape, n = self._shape(), self._moments.weight.value
        return lgamma(shape) - 2.0 * shape * log(self._root_rate()) - n * HALF_LOG_2PI
