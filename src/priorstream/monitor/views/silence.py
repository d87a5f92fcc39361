"""The test of zeros where there should be events, and of events where there should be zeros."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp

    from priorstream.distributions.counts import log_count_mass
    from priorstream.monitor.parts import Part
    from priorstream.monitor.records import ERRATIC, ORDINARY, SILENT, Evidence, Prediction
    from priorstream.monitor.tuning import TUNING
    from priorstream.monitor.views.streak import Streak


def chance_of_zero(prediction: Prediction, mean: float) -> float:
    """For counts, a negative binomial's. A real value is taken for a sum of equal events."""
    step, scale = prediction.family.step, prediction.local_scale
    if not mean > 0.0:
        return 1.0
    if prediction.ceiling == step:  # a check
        return max(1.0 - mean / step, 0.0) + prediction.family.offset / step
    if mean * mean > 1e3 * scale * scale > 0.0 and mean > 40.0 * step:
        return 4e-18
    events = (mean / scale) ** 2 if scale > 0.0 else 0.0
    if step:
        odds = scale * scale / ((prediction.expected + prediction.family.offset) * step) - 1.0
        events = -log_count_mass(0.0, mean / step / odds, odds) if odds > 1e-9 else mean / step
    return exp(-events) if events < 40.0 else 4e-18


class Silence(Part):
    zeros: Streak
    events: Streak

    def __init__(self) -> None:
        self.zeros, self.events = Streak(), Streak()

    def _chance_of_silence(self, prediction: Prediction) -> float:
        """By the lowest mean that the forecast, the time of day or a precedent suggests."""
        family, seasonal = cython.address(prediction.family), cython.address(prediction.seasonal)
        mean = prediction.rest
        if not prediction.outage:
            mean = min(mean - seasonal.below - seasonal.precedent, seasonal.recalled)
        if prediction.ceiling != family.step:  # a forecast may be wrong by an event
            mean -= min(family.offset, family.step or family.offset)
        if self.zeros.length >= TUNING.calm and not prediction.closed:
            mean = max(mean, prediction.least)
        return chance_of_zero(prediction, mean)

    def _chance_of_events(self, prediction: Prediction) -> float:
        family, seasonal = cython.address(prediction.family), cython.address(prediction.seasonal)
        mean = max(prediction.rest, 0.0) + seasonal.above + seasonal.precedent + family.offset
        return mean / family.step if mean < family.step and not family.mirror else 1.0

    def score(self, prediction: Prediction, value: float) -> Evidence:
        if prediction.family.bounded:
            if value == 0.0 and (self.zeros.length or prediction.family.step):
                surprise = self.zeros.score(self._chance_of_silence(prediction)) - TUNING.margin
                return Evidence(
                    surprise, -max(prediction.baseline, prediction.family.offset), SILENT
                )
            if value > 0.0 and self.events.length:
                surprise = self.events.score(self._chance_of_events(prediction)) - TUNING.margin
                return Evidence(surprise, value, ERRATIC)
        return Evidence(0.0, 0.0, ORDINARY)

    def learn(self, prediction: Prediction, value: float, level: float) -> None:
        """A streak teaches until it passes `level`, so that an outage does not blunt the next."""
        if prediction.family.bounded:
            level += TUNING.margin
            teaches = self.zeros.length < 2.0 or self.zeros.evidence < level
            self.zeros.learn(value == 0.0, self._chance_of_silence(prediction), teaches)
            chance = self._chance_of_events(prediction)
            if chance < 1.0 or self.events.length:
                teaches = chance < 1.0 and self.events.evidence < level
                self.events.learn(value > 0.0 and chance < 1.0, chance, teaches)
