"""Counts of events that arrive at an unknown, steady rate."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import lgamma, log
    from typing import Any, Self

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.counts import NegativeBinomial
    from priorstream.distributions.positive import Gamma
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, hyperparameter
    from priorstream.numerics.accumulators import Totals
    from priorstream.numerics.special import log_factorial


class GammaPoisson(Model):
    """Poisson counts under a Gamma prior, with a negative-binomial predictive.

    The prior stands for `alpha` events in `beta` intervals, and is Jeffreys' by default. A count
    over a longer or shorter interval takes `exposure=`. Real counts often vary more than Poisson
    counts do: `OverdispersedPoisson` allows for that.

    >>> model = ps.GammaPoisson(alpha=4, beta=2)
    >>> model.update(7, exposure=3)
    >>> model.posterior
    Gamma(alpha=11.0, beta=5.0)
    >>> model.predictive(exposure=10).interval(0.95)
    (9.0, 40.0)
    """

    _support = "a count and an exposure between 0 and 1e100, and no events without exposure"
    _keyword = "exposure"
    _fitted = "alpha beta"

    _alpha: float
    _beta: float
    _totals: Totals

    def __init__(
        self, alpha: float = 0.5, beta: float = 0.0, *, half_life: Span = None, window: Span = None
    ) -> None:
        self._alpha = hyperparameter(alpha, "alpha", 0.0)
        self._beta = hyperparameter(beta, "beta", 0.0)
        self._totals = Totals()
        self._start(self._totals, half_life, window)

    @classmethod
    def flat(cls, **forgetting: Span) -> Self:
        """Uniform in the rate."""
        return cls(1.0, 0.0, **forgetting)

    @classmethod
    def jeffreys(cls, **forgetting: Span) -> Self:
        return cls(0.5, 0.0, **forgetting)

    @classmethod
    def from_mean_std(cls, mean: float, std: float, **forgetting: Span) -> Self:
        """The prior under which the rate has this mean and standard deviation."""
        prior = Gamma.from_mean_std(mean, std)
        return cls(prior.alpha, prior.beta, **forgetting)

    @property
    def equivalent_sample_size(self) -> float:
        """How many intervals the prior is worth."""
        return self._beta

    def _prior(self) -> dict[str, Any]:
        return {"alpha": self._alpha, "beta": self._beta}

    def _admits(self, x: float, given: float) -> bool:
        return 0.0 <= x <= 1e100 and (1e-100 <= given <= 1e100 or given == x == 0.0)

    def _absorb(self, x: float, w: float, given: float) -> int:
        log_base = -log_factorial(x)
        if given != 1.0 and x > 0.0:
            log_base += x * log(given)
        self._totals.add(w, x, given, log_base)
        return 0

    def _shape(self) -> float:
        return self._alpha + self._totals.count.value

    def _rate(self) -> float:
        return self._beta + self._totals.exposure.value

    def _posterior(self) -> Gamma:
        return Gamma(self._shape(), self._rate())

    def _blank(self) -> Distribution:
        return NegativeBinomial.__new__(NegativeBinomial)

    def _aim(self, predictive: Distribution, given: float) -> int:
        cython.cast(NegativeBinomial, predictive).place(self._shape(), given / self._rate())
        return 0

    def _proper(self) -> bool:
        return self._shape() > 0.0 and self._rate() > 0.0

    def _log_normaliser(self) -> float:
        shape = self._shape()
        return self._totals.log_base.value + lgamma(shape) - shape * log(self._rate())
