"""Values that are uniform up to an unknown bound."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import log
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.waiting import Pareto
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, hyperparameter
    from priorstream.numerics.accumulators import Maximum


class UniformPareto(Model):
    """Uniform values between 0 and a bound that has a Pareto prior.

    The prior stands for `alpha` values of which the largest was `scale`. A maximum cannot fade or
    be taken back, so this pair forgets only by `window=`.

    >>> serials = ps.UniformPareto()
    >>> serials.update_many([19, 40, 42, 60])
    >>> round(serials.posterior.mean())
    80
    """

    _support = "a number between 0 and 1e305"

    _alpha: float
    _scale: float
    _maximum: Maximum

    def __init__(
        self, alpha: float = 0.0, scale: float = 0.0, *, half_life: Span = None, window: Span = None
    ) -> None:
        if half_life is not None:
            raise ValueError("a maximum cannot fade by a half_life; use window= to forget")
        self._alpha = hyperparameter(alpha, "alpha", 0.0)
        self._scale = hyperparameter(scale, "scale", 0.0)
        self._maximum = Maximum()
        self._start(self._maximum, None, window)

    @property
    def equivalent_sample_size(self) -> float:
        return self._alpha

    def revert(self, *arguments: Any, **keywords: Any) -> None:
        """Not offered."""
        raise ValueError("a maximum cannot be taken back; use window= to forget")

    def _prior(self) -> dict[str, Any]:
        return {"alpha": self._alpha, "scale": self._scale}

    def _admits(self, x: float, given: float) -> bool:
        return 0.0 <= x <= 1e305

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._maximum.add(x, w)
        return 0

    def _count(self) -> float:
        return self._alpha + self._maximum.weight.value

    def _bound(self) -> float:
        return max(self._scale, self._maximum.largest)

    def _posterior(self) -> Pareto:
        return Pareto(self._count(), self._bound())

    def _blank(self) -> Distribution:
        return Pareto.__new__(Pareto)

    def _aim(self, predictive: Distribution, given: float) -> int:
        count = self._count()
        cython.cast(Pareto, predictive).place(count, self._bound(), count / (count + 1.0))
        return 0

    def _proper(self) -> bool:
        return self._count() > 0.0 and self._bound() > 0.0

    def _log_normaliser(self) -> float:
        return -log(self._count()) - self._count() * log(self._bound())
