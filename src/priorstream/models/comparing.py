"""Which of two rates, proportions or means is larger, and by how much."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from priorstream.distributions.base import Distribution
from priorstream.models.base import Model

# Tanh-sinh quadrature over a distribution's quantiles, given as the share beyond each node.
_STEPS = np.arange(0.5, 200) / 64
_BEYOND = 1 / (1 + np.exp(np.pi * np.sinh(_STEPS)))
_WEIGHTS = np.tile(np.pi * np.cosh(_STEPS) * _BEYOND * (1 - _BEYOND) / 64, 2)


def _nodes(belief: Distribution) -> Any:
    return np.concatenate([belief.ppf(_BEYOND), belief.isf(_BEYOND)])


def _spread(belief: Distribution, scale: Callable[[Any], Any]) -> float:
    return float(np.ptp(scale(np.array(belief.interval(0.5)))))


@dataclass(frozen=True)
class Comparison:
    """Two independent beliefs about the same kind of parameter."""

    first: Distribution
    second: Distribution

    @property
    def probability(self) -> float:
        """That the first exceeds the second."""
        return Comparison(self.second, self.first)._cdf(np.positive, np.positive)(0.0)

    def difference(self, confidence: float = 0.95) -> tuple[float, float]:
        """The central credible interval of first - second."""
        return self._interval(confidence, np.positive, np.positive)

    def ratio(self, confidence: float = 0.95) -> tuple[float, float]:
        """The central credible interval of first / second, for positive parameters."""
        if min(self.first.ppf(0), self.second.ppf(0)) < 0:
            raise ValueError("a ratio needs parameters that cannot be negative; use difference()")
        with np.errstate(divide="ignore", over="ignore"):
            low, high = np.exp(self._interval(confidence, np.log, np.exp))
        return float(low), float(high)

    def _cdf(self, scale: Any, unscale: Any) -> Callable[[float], float]:
        """Of scale(first) - scale(second), integrating over the narrower, where it is smooth."""
        if _spread(self.second, scale) <= _spread(self.first, scale):
            nodes = scale(_nodes(self.second))
            return lambda gap: float(_WEIGHTS @ self.first.cdf(unscale(nodes + gap)))
        nodes = scale(_nodes(self.first))
        return lambda gap: float(_WEIGHTS @ self.second.sf(unscale(nodes - gap)))

    def _interval(self, confidence: float, scale: Any, unscale: Any) -> tuple[float, float]:
        from scipy.optimize import brentq

        if not 0 < confidence < 1:
            raise ValueError(f"confidence must be between 0 and 1, not {confidence!r}")
        cdf, outside = self._cdf(scale, unscale), (1 - confidence) / 2
        first, second = (
            scale(np.array(b.interval(1 - outside / 2))) for b in (self.first, self.second)
        )
        lowest, highest = first - second[::-1]
        low, high = (
            brentq(lambda gap, q=q: cdf(gap) - q, lowest, highest, xtol=1e-10 * (highest - lowest))
            for q in (outside, 1 - outside)
        )
        return low, high


def compare(first: Model | Distribution, second: Model | Distribution) -> Comparison:
    """Compare the parameters of two models, or two distributions.

    >>> old, new = ps.BetaBinomial(), ps.BetaBinomial()
    >>> old.update(120, trials=1000)
    >>> new.update(150, trials=1000)
    >>> round(ps.compare(new, old).probability, 3)
    0.975
    >>> [round(edge, 2) for edge in ps.compare(new, old).ratio()]
    [1.0, 1.56]
    """
    beliefs = [side.posterior if isinstance(side, Model) else side for side in (first, second)]
    for belief in beliefs:
        if not isinstance(belief, Distribution) or belief.discrete or not belief._ordered:
            raise TypeError(f"{belief!r:.80} is not a belief about one continuous parameter")
        if not belief.proper:
            raise ValueError(f"{belief!r} is improper: the model needs data first")
    return Comparison(*beliefs)
