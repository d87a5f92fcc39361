"""The test of a reading that has stopped changing."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import inf, log

    from priorstream.monitor.parts import Part
    from priorstream.monitor.records import FROZEN, ORDINARY, Evidence, Prediction
    from priorstream.monitor.tuning import TUNING


class Frozen(Part):
    """Past the longest so far, the length of a run of equal readings has a Pareto tail."""

    reading: float
    length: float
    longest: float
    changes: float
    accepted: bool  # the present run is the new normal

    def _surprise(self, length: float) -> float:
        if length <= self.longest + 1.0:
            return 0.0
        index = min(self.changes / TUNING.calm, TUNING.tail_index)
        return index * log(length / (self.longest + 1.0))

    def score(self, prediction: Prediction, x: float) -> Evidence:
        """Zeros are left to the test of silence, and a share or a check may rest at its top."""
        resting = (x == 0.0 and prediction.family.bounded) or prediction.family.mirror
        if x != self.reading or resting or self.accepted or prediction.seasonal.precedent:
            return Evidence(0.0, 0.0, ORDINARY)
        return Evidence(self._surprise(self.length + 1.0), inf, FROZEN)

    def learn(self, x: float, level: float) -> None:
        if x == self.reading:
            self.length += 1.0
            return
        if self.reading != 0.0:
            alarmed = self._surprise(self.length) > level
            self.longest = max(
                self.longest, min(self.length, 2.0 * self.longest) if alarmed else self.length
            )
        self.changes = min(self.changes + 1.0, TUNING.memory)
        self.reading, self.length, self.accepted = x, 1.0, False
