"""The test of one large residual."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import expm1, fabs, log1p, sqrt

    from priorstream.monitor.parts import Part
    from priorstream.monitor.records import DROP, SPIKE, Evidence, TailPrior
    from priorstream.monitor.tuning import TUNING
    from priorstream.monitor.views.tail import Tail


class Outlier(Part):
    """Judges z, a residual over some scale, by the tail of the earlier ones on its side."""

    highs: Tail
    lows: Tail
    rows: float  # at the last fit
    unfitted: float  # and since
    level: float
    prior: TailPrior
    margin: float
    above: float  # the largest z on each side that does not alarm
    below: float

    def __init__(self, prior: TailPrior, margin: float) -> None:
        self.highs, self.lows, self.prior, self.margin = Tail(), Tail(), prior, margin

    def set_level(self, level: float) -> None:
        self.level = level
        self.highs.fit(cython.address(self.prior), self.rows, level + self.margin)
        self.lows.fit(cython.address(self.prior), self.rows, level + self.margin)
        self.above, self.below = self._widened(self.highs.bound), self._widened(self.lows.bound)

    def _dof(self) -> float:
        return 2.0 * self.rows + TUNING.prior_rows

    def _normalised(self, z: float) -> float:
        """A scale from few rows may be too small by luck. This takes a Student's t to a normal."""
        ratio = z * z / self._dof()
        return fabs(z) if ratio < 1e-4 else sqrt(self._dof() * log1p(ratio))

    def _widened(self, bound: float) -> float:
        return sqrt(self._dof() * expm1(min(bound * bound / self._dof(), 400.0)))

    def score(self, z: float, size: float) -> Evidence:
        if z > 0.0:
            return Evidence(
                self.highs.surprise(cython.address(self.prior), self._normalised(z)) - self.margin,
                size,
                SPIKE,
            )
        return Evidence(
            self.lows.surprise(cython.address(self.prior), self._normalised(z)) - self.margin,
            size,
            DROP,
        )

    def learn(self, z: float) -> int:
        self.unfitted += 1.0
        size = self._normalised(z) if fabs(z) > self.prior.start else 0.0
        if size > self.prior.start:
            if z > 0.0:
                self.highs.learn(cython.address(self.prior), size)
            else:
                self.lows.learn(cython.address(self.prior), size)
        elif self.unfitted < self.rows * TUNING.rates[2]:
            return 0
        # Rows count by their number, so that those from before the forecast was good fade soon.
        keep = 1.0 - self.unfitted / min(
            TUNING.ladder * self.rows + self.unfitted + 1.0, TUNING.memory * TUNING.calm
        )
        self.rows, self.unfitted = keep * self.rows + self.unfitted, 0.0
        self.highs.fade(keep)
        self.lows.fade(keep)
        self.set_level(self.level)
        return 0
