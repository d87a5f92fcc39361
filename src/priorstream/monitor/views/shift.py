"""The test of a small shift or a slow leak, which the forecast follows and so hides."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, fabs, sqrt

    from priorstream.monitor.parts import Part, clip
    from priorstream.monitor.records import (
        FALLING,
        ORDINARY,
        RISING,
        Evidence,
        Prediction,
        Residual,
    )
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.tails import log_student_outside


class Shift(Part):
    """Roberts' EWMA chart of z, the distance from the long-run level, with limits that it learns.

    It tells of each crossing once.
    """

    mean: float
    bias: float  # the mean residual, which skew keeps from 0
    inflation: float  # how much more the mean has varied than independent rows would make it
    rows: float
    told: bool  # of the present crossing
    seasonal: bool  # a season has come into use

    def _next_mean(self, z: float) -> float:
        return self.mean + TUNING.rates[3] * (clip(z, TUNING.outlier) - self.bias - self.mean)

    def score(self, z: float, prediction: Prediction) -> Evidence:
        # Half a scale is ordinary wandering, and it takes long to learn how much more is.
        if fabs(self.mean) < 0.5 or self.rows < TUNING.spans[4] or self.told or not z:
            return Evidence(0.0, 0.0, ORDINARY)
        # Seasons are a little wrong, for hours at a time.
        mean, error = (
            self._next_mean(z),
            prediction.seasonal.size * TUNING.rates[4] / prediction.local_scale,
        )
        t = mean / sqrt(0.5 * TUNING.rates[3] * max(self.inflation, 1.0) + error * error)
        surprise = -log_student_outside(t, TUNING.calm + self.rows * TUNING.rates[3])
        reason = RISING if mean > 0.0 else FALLING
        return Evidence(surprise - TUNING.margin, mean * prediction.local_scale, reason)

    def learn(self, residual: Residual, seasons: float, steady: bool, alarmed: bool) -> None:
        if seasons and not self.seasonal:  # until now, they have passed for wandering
            self.seasonal, self.mean, self.inflation, self.rows = True, 0.0, TUNING.outlier, 0.0
        self.mean = self._next_mean(residual.drift)
        self.told = alarmed or (self.told and fabs(self.mean) > TUNING.floor)
        if steady:
            self.rows += 1.0
            rate = 1.0 / min(0.5 * self.rows + TUNING.spans[3], 2.0 * TUNING.memory)
            self.bias += rate * (clip(residual.deviate, TUNING.outlier) - self.bias)
            ratio = 2.0 * self.mean * self.mean * TUNING.spans[3]
            self.inflation += rate * (
                min(ratio, TUNING.outlier * max(self.inflation, 1.0)) - self.inflation
            )

    def excuse(self, change: float) -> None:
        """Stay quiet until the stream has been back for a while from a change of this sign."""
        self.mean, self.told = copysign(0.5 * TUNING.outlier, change), True
