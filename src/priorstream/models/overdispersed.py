"""Counts that may vary more than Poisson counts do."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import inf
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.counts import OverdispersedCounts
    from priorstream.distributions.positive import Gamma
    from priorstream.inputs.types import Span
    from priorstream.models.base import hyperparameter
    from priorstream.models.gamma_poisson import GammaPoisson
    from priorstream.models.memory import Window
    from priorstream.numerics.accumulators import Totals
    from priorstream.numerics.compound import Both
    from priorstream.numerics.moments import Moments


class OverdispersedPoisson(GammaPoisson):
    """Counts whose variance is an unknown multiple of their mean. The arguments are GammaPoisson's.

    The multiple has no conjugate prior, so it is learned from Pearson's χ², and the predictive
    averages over its uncertainty. On Poisson data that average settles on `GammaPoisson`.
    `log_evidence` is the sum of each value's log predictive, so it depends on their order.

    >>> counts = np.random.default_rng(0).negative_binomial(5, 0.2, 2000)  # mean 20, variance 100
    >>> model = ps.OverdispersedPoisson()
    >>> model.update_many(counts)
    >>> round(model.dispersion)
    5
    """

    _fitted = ""
    _sequential = True

    _rates: Moments
    _scratch: OverdispersedCounts

    def __init__(
        self, alpha: float = 0.5, beta: float = 0.0, *, half_life: Span = None, window: Span = None
    ) -> None:
        self._alpha = hyperparameter(alpha, "alpha", 0.0)
        self._beta = hyperparameter(beta, "beta", 0.0)
        self._totals, self._rates = Totals(), Moments()
        self._scratch = OverdispersedCounts.__new__(OverdispersedCounts)
        self._start(Both(self._totals, self._rates), half_life, window)

    @property
    def dispersion(self) -> float:
        """The estimate of variance / mean: 1 for Poisson counts."""
        self._aim(self._scratch, 1.0)
        return max(self._scratch.dispersion, 1.0)

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._aim(self._scratch, given)
        log_mass = self._scratch._log_density(x) if self._scratch.proper else 0.0
        # A row without exposure says nothing, so it must not count as a degree of freedom.
        self._totals.add(w if given > 0.0 else 0.0, x, given, max(log_mass, -1e200))
        self._seen.weight = self._totals.weight
        if given > 0.0:
            self._rates.add(x / given, w * given)
        return 0

    def _posterior(self) -> Gamma:
        return Gamma(self._shape() / self.dispersion, self._rate() / self.dispersion)

    def _blank(self) -> Distribution:
        return OverdispersedCounts.__new__(OverdispersedCounts)

    def _aim(self, predictive: Distribution, given: float) -> int:
        spare, events = self._totals.weight.value - 1.0, self._totals.count.value
        dispersion, dof = 1.0, 0.0
        if spare > 0.0 and events > 0.0 and self._rates.mean.value > 0.0:
            root = self._rates.root_squares()
            dispersion = root / self._rates.mean.value * root / spare
            # Few clumps of events say little about the dispersion, however many the zeros.
            dof = 1.0 / (1.0 / spare + 1.5 * max(dispersion, 1.0) / events)
        odds = given / self._rate()
        cython.cast(OverdispersedCounts, predictive).place(self._shape(), odds, dispersion, dof)
        return 0

    def _log_normaliser(self) -> float:
        return self._totals.log_base.value

    def _log_evidence(self) -> float:
        if not isinstance(self._memory, Window):
            return self._log_normaliser()
        replay = OverdispersedPoisson(self._alpha, self._beta)
        for row in cython.cast(Window, self._memory).contents():
            totals = cython.cast(Totals, cython.cast(Both, row).first)
            w = totals.weight.value
            if w > 0.0:
                replay._absorb(totals.count.value / w, w, totals.exposure.value / w)
        return replay._log_normaliser()

    def revert(self, x: Any, w: float = 1.0, t: Any = None, **exposure: Any) -> None:
        """Undo an update. The evidence is restored exactly if it was the latest."""
        GammaPoisson.revert(self, x, w, t, **exposure)
        # On an empty model, where the part to subtract was built, its log predictive differs.
        for model, sign in ((self, -1.0), (self.fresh(), 1.0)):
            log_mass = model.predictive(**exposure).logpmf(x)
            if log_mass > -inf and self.n > 0:
                self._totals.log_base.value += sign * w * log_mass
