"""A conjugate model for any exponential family that the user writes down."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.distributions.conjugate import ConjugateBelief
from priorstream.inputs.numbers import finite_array

if not cython.compiled:
    from collections.abc import Callable
    from math import inf, isfinite
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, hyperparameter
    from priorstream.numerics.accumulators import plus
    from priorstream.numerics.compound import Vector


class FamilyPredictive(Distribution):
    """A predictive of which only the density is known."""

    _belief: ConjugateBelief

    def _log_density(self, x: float) -> float:
        with cython.gil:
            return self._belief.log_predictive(x)

    def _log_tail(self, x: float, upper: bool) -> float:
        with cython.gil:
            raise TypeError("T, log_h and log_f give a density but no tails: score with logpdf")

    def _lowest(self) -> float:
        return -inf

    def _settings(self) -> dict[str, Any]:
        return {"belief": self._belief}


class ExponentialFamily(Model):
    """The likelihood h(x) g(η) exp(η·T(x)) under its conjugate prior f(χ, ν) g(η)^ν exp(η·χ).

    `T` returns a number, or a sequence as long as `chi`. `log_h` rules a value out by returning
    -inf or raising ValueError, and `log_f` marks an improper (χ, ν) in the same way. `log_g` is
    needed only for densities that involve η. Poisson counts:

    >>> from math import lgamma, log
    >>> model = ps.ExponentialFamily(
    ...     T=lambda x: x,
    ...     log_h=lambda x: -lgamma(x + 1),
    ...     log_f=lambda chi, nu: chi * log(nu) - lgamma(chi),
    ...     chi=4.0,
    ...     nu=2.0,
    ... )
    >>> model.update_many([3, 1, 2])
    >>> model.posterior
    ConjugateBelief(chi=10.0, nu=5.0)
    """

    _support = "a value at which T and log_h are finite"

    _averages = False

    _start_belief: ConjugateBelief
    _sums: Vector  # of T, and last of log h

    def __init__(
        self,
        T: Callable[[float], Any],
        log_h: Callable[[float], float],
        log_f: Callable[[Any, float], float],
        chi: Any,
        nu: float,
        log_g: Callable[[Any], float] | None = None,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        for name, function in {"T": T, "log_h": log_h, "log_f": log_f, "log_g": log_g or T}.items():
            if not callable(function):
                raise TypeError(f"{name} must be a function, not {function!r:.80}")
        if np.ndim(chi):
            chi = finite_array(chi, "chi", (len(chi),))
        else:
            chi = hyperparameter(chi, "chi", -inf)
        nu = hyperparameter(nu, "nu", -inf)
        self._start_belief = ConjugateBelief(chi, nu, T, log_h, log_f, log_g)
        self._sums = Vector(np.size(chi) + 1)
        self._start(self._sums, half_life, window)

    @property
    def equivalent_sample_size(self) -> float:
        return self._start_belief.nu

    def log_likelihood(self, x: float, eta: Any) -> float:
        """log p(x | η)."""
        return self._start_belief.log_likelihood(x, eta)

    def _prior(self) -> dict[str, Any]:
        return vars(self._start_belief) | {"chi": np.asarray(self._start_belief.chi).tolist()}

    def _needs_gil(self) -> bool:
        return True

    def _admits(self, x: float, given: float) -> bool:
        with cython.gil:
            return isfinite(x) and bool(np.isfinite(self._start_belief.terms(x)).all())

    def _absorb(self, x: float, w: float, given: float) -> int:
        with cython.gil:
            self._add(self._start_belief.terms(x), w)
        return 0

    def _add(self, terms: Any, w: float) -> None:
        for i in range(self._sums.length):
            self._sums.add(i, w * terms[i])
        self._sums.weight = plus(self._sums.weight, w)

    def _posterior(self) -> ConjugateBelief:
        return self._start_belief.after(self._sums.values()[:-1], self.n)

    def _blank(self) -> Distribution:
        return FamilyPredictive()

    def _aim(self, predictive: Distribution, given: float) -> int:
        with cython.gil:
            cython.cast(FamilyPredictive, predictive)._belief = self._posterior()
        predictive.proper = self._proper()
        return 0

    def _proper(self) -> bool:
        with cython.gil:
            return self._posterior().proper

    def _log_normaliser(self) -> float:
        with cython.gil:
            return self._sums.sums[self._sums.length - 1].value - self._posterior().log_normaliser

    def scan(self, *arguments: Any, **keywords: Any) -> Any:
        """Not offered, since scores need tails."""
        raise TypeError("T, log_h and log_f give a density but no tails: score with logpdf")
