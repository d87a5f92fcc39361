"""The view of small shifts that only add up over many values."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, fabs, sqrt

    from priorstream.monitor.parts import Part, pace
    from priorstream.monitor.spikes import subdued
    from priorstream.monitor.tuning import Tuning
    from priorstream.numerics.tails import log_normal_outside


class Drift(Part):
    """A running mean of the misses, against the spread that it would have if they were noise."""

    seen: float
    smooth: float
    bias: float
    variance: float  # of miss / scale
    inflation: float  # how much more the running mean has varied than noise would make it

    def __init__(self) -> None:
        self.keep(cython.address(self.seen))

    def _departure(self, z: float) -> float:
        # The clip keeps any few values from making a drift.
        return min(max(z / sqrt(max(self.variance, 1.0)), -2.5), 2.5) - self.bias

    def _noise(self, tuning: Tuning) -> float:
        """The variance of the running mean and of the bias."""
        return 0.5 / tuning.drift_memory + 1.0 / (self.seen + 1.0)

    def surprise(self, z: float, tuning: Tuning) -> float:
        """With the sign of the drift."""
        smooth = self.smooth + (self._departure(z) - self.smooth) / tuning.drift_memory
        variance = self._noise(tuning) * max(self.inflation, 1.0)
        if smooth * smooth < 9.0 * variance:
            return 0.0
        tail = -log_normal_outside(fabs(smooth) / sqrt(variance))
        return copysign(max(subdued(tail - tuning.drift_margin), 0.0), smooth)

    def suspects(self, tuning: Tuning) -> bool:
        """Whether a drift may be under way, which must not be learned as the stream's nature."""
        return self.smooth * self.smooth > 7.0 * self._noise(tuning) * max(self.inflation, 1.0)

    def learn(self, z: float, tuning: Tuning) -> None:
        departure = self._departure(z)
        self.smooth += (departure - self.smooth) / tuning.drift_memory
        self.seen += 1.0
        share = pace(self.seen, 2.0 * tuning.memory)
        self.bias += departure * share
        self.variance += (min(z * z, 1e100) - self.variance) * share
        if not self.suspects(tuning):
            ratio = self.smooth * self.smooth / self._noise(tuning)
            self.inflation += (1.1 * ratio - self.inflation) * share  # 1.1 undoes the truncation
