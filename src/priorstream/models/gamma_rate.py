"""Waiting times, and whatever else is Gamma-distributed with an unknown rate after a transform."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import lgamma, log
    from typing import Any, Self

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.positive import Gamma
    from priorstream.distributions.waiting import CompoundGamma, log_slope, transformed
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, hyperparameter, positive
    from priorstream.numerics.accumulators import Totals


class GammaRate(Model):
    """A Gamma prior on the rate, standing for `alpha` events in a total of `beta`.

    The default is Jeffreys', which has no unit. `censored=True` marks a value as a lower bound.
    Any such value can be scored; it is conjugate to learn one only where the shape is 1.
    """

    _support = "a value above its minimum and within range, censored only where the shape is 1"
    _keyword = "censored"
    _fitted = "alpha beta"

    _alpha: float
    _beta: float
    _shape: float
    _power: float
    _minimum: float
    _log_gamma_shape: float
    _totals: Totals

    def _define(self, shape: float, power: float, minimum: float) -> None:
        self._shape, self._power, self._minimum = shape, power, minimum
        self._log_gamma_shape = lgamma(shape)

    def _begin(self, alpha: float, beta: float, half_life: Span, window: Span) -> None:
        self._alpha = hyperparameter(alpha, "alpha", 0.0)
        self._beta = hyperparameter(beta, "beta", 0.0)
        self._totals = Totals()
        self._start(self._totals, half_life, window)

    @classmethod
    def from_mean_std(cls, mean: float, std: float, **settings: Any) -> Self:
        """The prior under which the rate has this mean and standard deviation."""
        return cls(**Gamma.from_mean_std(mean, std)._settings(), **settings)

    @property
    def equivalent_sample_size(self) -> float:
        return self._alpha / self._shape

    def _prior(self) -> dict[str, Any]:
        return {"alpha": self._alpha, "beta": self._beta}

    def _admits(self, x: float, given: float) -> bool:
        if not (given == 1.0 or (given == 0.0 and self._shape == 1.0 and self._power >= 0.0)):
            return False
        if not x > self._minimum:  # only an exponential has a finite density at its edge
            return x == self._minimum and self._shape == 1.0 and self._power in (0.0, 1.0)
        return 0.0 < transformed(x, self._power, self._minimum) <= 1e302

    def _absorb(self, x: float, w: float, given: float) -> int:
        y = transformed(x, self._power, self._minimum)
        log_base = log_slope(x, self._power) if given else 0.0
        if self._shape != 1.0:
            log_base += (self._shape - 1.0) * log(y) - self._log_gamma_shape
        self._totals.add(w, given * self._shape, y, log_base)
        return 0

    def _events(self) -> float:
        return self._alpha + self._totals.count.value

    def _total(self) -> float:
        return self._beta + self._totals.exposure.value

    def _posterior(self) -> Gamma:
        return Gamma(self._events(), self._total())

    def _blank(self) -> Distribution:
        return CompoundGamma(self._shape, 0.0, 0.0, self._power, self._minimum)

    def _aim(self, predictive: Distribution, given: float) -> int:
        cython.cast(CompoundGamma, predictive).place(self._events(), self._total(), given == 0.0)
        return 0

    def _proper(self) -> bool:
        return self._events() > 0.0 and self._total() > 0.0

    def _log_normaliser(self) -> float:
        events = self._events()
        return self._totals.log_base.value + lgamma(events) - events * log(self._total())


class GammaExponential(GammaRate):
    """Exponential waiting times. The posterior is over the rate of events.

    >>> gaps = ps.GammaExponential()
    >>> gaps.update_many([1.2, 0.4, 2.9, 0.8] * 25)
    >>> round(gaps.score(40, side="up", censored=True))  # nothing for 40 seconds
    11
    """

    def __init__(
        self, alpha: float = 0.0, beta: float = 0.0, *, half_life: Span = None, window: Span = None
    ) -> None:
        self._define(1.0, 1.0, 0.0)
        self._begin(alpha, beta, half_life, window)


class KnownShape(GammaRate):
    """The pairs that have one known parameter, called `shape`."""

    _known: float

    def __init__(
        self,
        shape: float,
        alpha: float = 0.0,
        beta: float = 0.0,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._known = positive(shape, "shape")
        self._take_shape(self._known)
        self._begin(alpha, beta, half_life, window)

    def _take_shape(self, shape: float) -> None:
        raise NotImplementedError

    def _prior(self) -> dict[str, Any]:
        return {"shape": self._known} | GammaRate._prior(self)


class GammaGamma(KnownShape):
    """Gamma values of a known `shape`. The posterior is over their rate."""

    def _take_shape(self, shape: float) -> None:
        self._define(shape, 1.0, 0.0)


class GammaWeibull(KnownShape):
    """Weibull values of a known `shape`. The posterior is over scale^-shape."""

    def _take_shape(self, shape: float) -> None:
        self._define(1.0, shape, 0.0)


class GammaInverseGamma(KnownShape):
    """Inverse-Gamma values of a known `shape`. The posterior is over their scale."""

    def _take_shape(self, shape: float) -> None:
        self._define(shape, -1.0, 0.0)


class GammaPareto(GammaRate):
    """Pareto values from a known `minimum`. The posterior is over the tail index."""

    def __init__(
        self,
        minimum: float,
        alpha: float = 0.0,
        beta: float = 0.0,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._define(1.0, 0.0, positive(minimum, "minimum"))
        self._begin(alpha, beta, half_life, window)

    def _prior(self) -> dict[str, Any]:
        return {"minimum": self._minimum} | GammaRate._prior(self)
