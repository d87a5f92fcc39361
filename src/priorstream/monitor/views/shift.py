"""The test of a small shift that only adds up over many rows."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import sqrt

    from priorstream.monitor.parts import Part, clip
    from priorstream.monitor.records import FALLING, ORDINARY, RISING, Evidence
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.tails import log_student_outside


class Shift(Part):
    """Roberts' EWMA chart of z, a residual over its scale, with limits that it learns."""

    mean: float
    bias: float  # the long-run mean, which skew keeps from 0
    inflation: float  # how much more the mean has varied than independent rows would make it
    rows: float

    def _next_mean(self, z: float) -> float:
        return self.mean + TUNING.rates[3] * (clip(z, 0.5 * TUNING.outlier) - self.bias - self.mean)

    def _variance(self) -> float:
        """Of the mean, if rows were independent."""
        return 0.5 * TUNING.rates[3]

    def score(self, z: float, scale: float, seasons: float) -> Evidence:
        """Seasons of the size `seasons` are a little wrong, for hours at a time."""
        mean, error = self._next_mean(z), seasons * TUNING.rates[4] / scale if seasons else 0.0
        t = mean / sqrt(self._variance() * max(self.inflation, 1.0) + error * error)
        if not t * t > 2.0 * TUNING.outlier:  # too little to be worth a tail
            return Evidence(0.0, 0.0, ORDINARY)
        surprise = (
            -log_student_outside(t, TUNING.calm + self.rows * TUNING.rates[3]) - TUNING.margin
        )
        return Evidence(surprise, mean * scale, RISING if mean > 0.0 else FALLING)

    def learn(self, z: float, steady: bool) -> None:
        self.mean = self._next_mean(z)
        if steady:
            self.rows = min(self.rows + 1.0, 2.0 * TUNING.memory)
            rate = 1.0 / (self.rows + TUNING.spans[3])
            self.bias += rate * (clip(z, 0.5 * TUNING.outlier) - self.bias)
            ratio = min(
                self.mean * self.mean / self._variance(), TUNING.outlier * max(self.inflation, 1.0)
            )
            self.inflation += rate * (ratio - self.inflation)
