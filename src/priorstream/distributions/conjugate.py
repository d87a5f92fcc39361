"""The conjugate belief of any exponential family."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from priorstream.inputs.types import Floats


def _or_nan(function: Callable[..., Any], *arguments: Any) -> Any:
    """A formula's value, or NaN outside its domain."""
    try:
        with np.errstate(all="ignore"):
            return function(*arguments)
    except (ValueError, ZeroDivisionError, OverflowError):
        return math.nan


@dataclass(frozen=True, eq=False)
class ConjugateBelief:
    """p(η | χ, ν) = f(χ, ν) g(η)^ν exp(η·χ), for the likelihood h(x) g(η) exp(η·T(x))."""

    chi: Any
    nu: float
    T: Callable[[float], Any] = field(repr=False)
    log_h: Callable[[float], float] = field(repr=False)
    log_f: Callable[[Any, float], float] = field(repr=False)
    log_g: Callable[[Any], float] | None = field(repr=False)

    @property
    def log_normaliser(self) -> float:
        return float(_or_nan(self.log_f, self.chi, self.nu))

    @property
    def proper(self) -> bool:
        return math.isfinite(self.log_normaliser)

    def terms(self, x: float) -> Floats:
        """T(x) and then log h(x); not all finite if x is outside the support."""
        log_h = _or_nan(self.log_h, x)
        terms = np.append(_or_nan(self.T, x) if math.isfinite(log_h) else math.nan, log_h)
        if len(terms) != np.size(self.chi) + 1 and np.isfinite(terms).all():
            raise ValueError(f"T gives {len(terms) - 1} numbers, but chi has {np.size(self.chi)}")
        return terms

    def after(self, statistic: Floats, n: float) -> ConjugateBelief:
        """The belief after n values whose T adds up to `statistic`."""
        chi = self.chi + (statistic if np.ndim(self.chi) else float(statistic[0]))
        return replace(self, chi=chi, nu=self.nu + n)

    def log_predictive(self, x: float) -> float:
        terms = self.terms(x)
        if not np.isfinite(terms).all():
            return -math.inf
        return float(terms[-1]) + self.log_normaliser - self.after(terms[:-1], 1.0).log_normaliser

    def log_likelihood(self, x: float, eta: Any) -> float:
        return self.log_h(x) + self._log_g(eta) + float(np.dot(eta, self.T(x)))

    def logpdf(self, eta: Any) -> float:
        """The log density of the natural parameter."""
        return self.log_normaliser + self.nu * self._log_g(eta) + float(np.dot(eta, self.chi))

    def pdf(self, eta: Any) -> float:
        return math.exp(self.logpdf(eta))

    def _log_g(self, eta: Any) -> float:
        if self.log_g is None:
            raise ValueError("densities that involve η need the family's log_g=")
        return self.log_g(eta)
