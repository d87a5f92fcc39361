"""Successes and failures at an unknown, steady chance."""

from __future__ import annotations

import cython

if not cython.compiled:
    from typing import Any, Self

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.positive import Beta
    from priorstream.distributions.trials import BetaBinomialCounts, BetaFailureCounts
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, hyperparameter, positive
    from priorstream.numerics.accumulators import Totals
    from priorstream.numerics.special import log_beta, log_factorial


class BetaModel(Model):
    """A Beta prior that stands for `alpha` successes and `beta` failures."""

    _fitted = "alpha beta"

    _alpha: float
    _beta: float
    _totals: Totals  # its count is the successes, and its exposure the failures

    def __init__(
        self, alpha: float = 0.5, beta: float = 0.5, *, half_life: Span = None, window: Span = None
    ) -> None:
        self._alpha = hyperparameter(alpha, "alpha", 0.0)
        self._beta = hyperparameter(beta, "beta", 0.0)
        self._totals = Totals()
        self._start(self._totals, half_life, window)

    @classmethod
    def flat(cls, **settings: Any) -> Self:
        """Uniform in the chance of success."""
        return cls(alpha=1.0, beta=1.0, **settings)

    @classmethod
    def from_mean_std(cls, mean: float, std: float, **settings: Any) -> Self:
        """The prior under which the chance has this mean and standard deviation."""
        return cls(**Beta.from_mean_std(mean, std)._settings(), **settings)

    @property
    def equivalent_sample_size(self) -> float:
        """How many trials the prior is worth."""
        return self._alpha + self._beta

    def _prior(self) -> dict[str, Any]:
        return {"alpha": self._alpha, "beta": self._beta}

    def _successes(self) -> float:
        return self._alpha + self._totals.count.value

    def _failures(self) -> float:
        return self._beta + self._totals.exposure.value

    def _posterior(self) -> Beta:
        return Beta(self._successes(), self._failures())

    def _proper(self) -> bool:
        return self._successes() > 0.0 and self._failures() > 0.0

    def _log_normaliser(self) -> float:
        return self._totals.log_base.value + log_beta(self._successes(), self._failures())


class BetaBinomial(BetaModel):
    """Yes or no, or the successes in `trials=`, under a Beta prior. The default is Jeffreys'.

    >>> errors = ps.BetaBinomial()
    >>> errors.update_many([12, 9, 14], trials=[1000, 1100, 950])
    >>> round(errors.score(60, trials=1000))
    15
    """

    _support = "successes between 0 and the number of trials, which is 1 by default"
    _keyword = "trials"

    def _admits(self, x: float, given: float) -> bool:
        return 0.0 <= x <= given <= 1e15

    def _absorb(self, x: float, w: float, given: float) -> int:
        orders = log_factorial(given) - log_factorial(x) - log_factorial(given - x)
        self._totals.add(w, x, given - x, orders)
        return 0

    def _blank(self) -> Distribution:
        return BetaBinomialCounts.__new__(BetaBinomialCounts)

    def _aim(self, predictive: Distribution, given: float) -> int:
        cython.cast(BetaBinomialCounts, predictive).place(
            given, self._successes(), self._failures()
        )
        return 0


class BetaNegativeBinomial(BetaModel):
    """The failures before a known number of `successes`; with one, that is the geometric.

    >>> retries = ps.BetaNegativeBinomial()
    >>> retries.update_many([0, 2, 0, 1, 0])
    >>> retries.posterior
    Beta(alpha=5.0, beta=3.5)
    """

    _support = "a number of failures between 0 and 1e15"

    _needed: float

    def __init__(
        self,
        successes: float = 1.0,
        alpha: float = 0.0,
        beta: float = 0.5,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._needed = positive(successes, "successes")
        BetaModel.__init__(self, alpha, beta, half_life=half_life, window=window)

    def _prior(self) -> dict[str, Any]:
        return {"successes": self._needed} | BetaModel._prior(self)

    def _admits(self, x: float, given: float) -> bool:
        return 0.0 <= x <= 1e15

    def _absorb(self, x: float, w: float, given: float) -> int:
        orders = 0.0
        if self._needed != 1.0:
            orders = (
                log_factorial(x + self._needed - 1.0)
                - log_factorial(x)
                - log_factorial(self._needed - 1.0)
            )
        self._totals.add(w, self._needed, x, orders)
        return 0

    def _blank(self) -> Distribution:
        return BetaFailureCounts.__new__(BetaFailureCounts)

    def _aim(self, predictive: Distribution, given: float) -> int:
        cython.cast(BetaFailureCounts, predictive).place(
            self._needed, self._successes(), self._failures()
        )
        return 0
