"""Real values with an unknown mean and variance."""

from __future__ import annotations

import cython

from priorstream.distributions.normal_gamma import NormalGammaPosterior

if not cython.compiled:
    from math import hypot, inf, lgamma, log, nan, sqrt
    from typing import Any, Self

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.real import StudentT
    from priorstream.inputs.numbers import number
    from priorstream.inputs.types import Span, Time, Value
    from priorstream.models.base import Model, hyperparameter
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.moments import Moments
    from priorstream.numerics.special import HALF_LOG_2PI


class NormalGamma(Model):
    """Normal values under a Normal-Gamma prior, with a Student-t predictive.

    The prior stands for a mean `mu` from `nu` values, and squared deviations 2 `beta` from
    2 `alpha` values. The default is the reference prior: it has no unit, and its p-values are
    exactly uniform on normal data from the third value on.

    >>> model = ps.NormalGamma()
    >>> model.update_many([9.8, 10.1, 10.0, 9.9, 10.2])
    >>> [round(edge, 2) for edge in model.predictive().interval(0.95)]
    [9.52, 10.48]
    >>> round(model.score(12.0), 1)
    3.5
    """

    _fitted = "mu nu alpha beta"

    _mu: float
    _nu: float
    _alpha: float
    _beta: float
    _moments: Moments

    def __init__(
        self,
        mu: float = 0.0,
        nu: float = 0.0,
        alpha: float = -0.5,
        beta: float = 0.0,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._mu = hyperparameter(mu, "mu", -inf)
        self._nu = hyperparameter(nu, "nu", 0.0)
        self._alpha = hyperparameter(alpha, "alpha", -1.5)
        self._beta = hyperparameter(beta, "beta", 0.0)
        self._moments = Moments()
        self._start(self._moments, half_life, window)

    @classmethod
    def flat(cls, **forgetting: Span) -> Self:
        """Uniform in the mean and the variance."""
        return cls(0.0, 0.0, -1.5, 0.0, **forgetting)

    @classmethod
    def jeffreys(cls, **forgetting: Span) -> Self:
        """Jeffreys' joint prior. The default applies his rule to each parameter by itself."""
        return cls(0.0, 0.0, 0.0, 0.0, **forgetting)

    @classmethod
    def from_mean_std(cls, mean: float, std: float, n: float = 1.0, **forgetting: Span) -> Self:
        """A prior worth `n` values that have this mean and standard deviation."""
        return cls(mean, n, n / 2, n * hyperparameter(std, "std", 0.0) ** 2 / 2, **forgetting)

    @property
    def equivalent_sample_size(self) -> float:
        """How many values the prior's mean is worth."""
        return self._nu

    def update(self, x: Value, w: float = 1.0, t: Time = None) -> None:  # type: ignore[override]
        """Learn one value, with weight `w`, seen at time `t`."""
        # The base method's unused keywords would slow down this, the commonest call.
        self._update(x, number(w, "w"), t, None)

    def _prior(self) -> dict[str, Any]:
        return {"mu": self._mu, "nu": self._nu, "alpha": self._alpha, "beta": self._beta}

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._moments.add(x, w)
        return 0

    def _absorb_all(self, xs: Doubles, count: int) -> bool:
        return self._moments.add_all(xs, count)

    def _root_beta(self) -> float:
        """The root of the posterior β, which stays in range whenever the data do."""
        root = self._moments.root_squares() * sqrt(0.5)
        if self._nu > 0.0:
            n = self._moments.weight.value
            pull = sqrt(0.5 * self._nu * n / (self._nu + n))
            root = hypot(root, pull * self._moments.gap(self._mu))
        return hypot(root, sqrt(self._beta)) if self._beta > 0.0 else root

    def _predict(self, predictive: StudentT) -> None:
        n = self._moments.weight.value
        nu, alpha = self._nu + n, self._alpha + 0.5 * n
        mean = (
            self._moments.mean
            if self._nu == 0.0 and n > 0.0
            else self._moments.pooled(self._mu, self._nu)
        )
        scale = self._root_beta() * sqrt((nu + 1.0) / (alpha * nu)) if nu > 0.0 else nan
        predictive.place(2.0 * alpha, mean.value, mean.error, scale)

    def _blank(self) -> Distribution:
        return StudentT.__new__(StudentT)

    def _aim(self, predictive: Distribution, given: float) -> int:
        self._predict(cython.cast(StudentT, predictive))
        return 0

    def _posterior(self) -> NormalGammaPosterior:
        n = self._moments.weight.value
        mu = self._moments.pooled(self._mu, self._nu).value
        return NormalGammaPosterior(mu, self._nu + n, self._alpha + 0.5 * n, self._root_beta())

    def _proper(self) -> bool:
        n = self._moments.weight.value
        return self._nu + n > 0.0 and self._alpha + 0.5 * n > 0.0 and self._root_beta() > 0.0

    def _log_normaliser(self) -> float:
        n = self._moments.weight.value
        alpha = self._alpha + 0.5 * n
        spread = lgamma(alpha) - 2.0 * alpha * log(self._root_beta())
        return spread - 0.5 * log(self._nu + n) - n * HALF_LOG_2PI
