"""The test of a slow rise or fall, which the forecast follows and so hides from the other tests."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs

    from priorstream.monitor.parts import Part
    from priorstream.monitor.records import ORDINARY, Evidence, Prediction
    from priorstream.monitor.tuning import SMOOTHERS, TUNING
    from priorstream.monitor.views.shift import Shift


class Leak(Part):
    """A second chart, of the distance from the long-run level. It tells of each crossing once."""

    chart: Shift
    told: bool  # of the present crossing

    def __init__(self) -> None:
        self.chart = Shift()

    def score(self, z: float, prediction: Prediction) -> Evidence:
        # It takes long to learn how far a stream wanders by itself.
        if self.told or self.chart.rows < TUNING.spans[SMOOTHERS - 1] or prediction.departure:
            return Evidence(0.0, 0.0, ORDINARY)
        if fabs(self.chart.mean) < 1.0:  # under one scale is ordinary wandering
            return Evidence(0.0, 0.0, ORDINARY)
        return self.chart.score(z, prediction.local_scale, prediction.seasonal.size)

    def learn(self, z: float, row: float, steady: bool, alarmed: bool) -> None:
        # At first, seasons that are not yet known would pass for wandering.
        if row > 0.5 * TUNING.spans[SMOOTHERS - 1]:
            self.chart.learn(z, steady)
        self.told = alarmed or (self.told and fabs(self.chart.mean) > TUNING.floor)
