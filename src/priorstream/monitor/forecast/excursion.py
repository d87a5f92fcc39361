"""A departure from the baseline: followed, but kept apart until it ends or is accepted."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, fabs, log, sqrt

    from priorstream.monitor.forecast.level import Level
    from priorstream.monitor.forecast.smoothers import filtered, smooth
    from priorstream.monitor.forecast.trend import Trend
    from priorstream.monitor.parts import Part, clip
    from priorstream.monitor.records import Prediction
    from priorstream.monitor.tuning import SMOOTHERS, TUNING
    from priorstream.numerics.c_types import Doubles


class Excursion(Part):
    """West and Harrison's intervention: while the baseline sees no values, this takes them in."""

    means: Doubles  # of the departure, as the level has of itself
    lead: float  # how far its forecast is ahead of theirs
    trend: Trend  # the slope since it settled, in case it becomes the new normal
    age: float  # in rows; 0 if there is no excursion
    settled: float  # rows since the departure last jumped
    streak: float  # outliers running, negative if they were low
    recovery: float  # a CUSUM of the evidence that the baseline is right again
    variance: float  # of the baseline, when this last saw a value
    mean: float  # of its values
    zeros: float  # by how many the recent zeros outnumber other values

    def __init__(self) -> None:
        self.trend = Trend()

    def departure(self, level: Level) -> float:
        return filtered(self.means, level.taps) + self.lead if self.age else 0.0

    def lasts(self) -> bool:
        return self.settled > 0.0 or self.age >= TUNING.patience

    def copy(self) -> Excursion:
        other = Excursion()
        other.age, other.settled, other.zeros = self.age, self.settled, self.zeros
        other.lead = self.lead
        for k in range(SMOOTHERS):
            other.means[k] = self.means[k]
        return other

    def gain(self, departure: float, scale: float) -> float:
        """The learning rate of a departure that has jumped. A large one is the less steady."""
        if not (self.settled and scale > 0.0):
            return 0.0
        return min(max(1.0 / (self.settled + 1.0), fabs(departure) / scale * TUNING.rates[2]), 0.5)

    def jump(self, departure: float, rows: float) -> None:
        """Put the departure here, on the evidence of so many rows."""
        for k in range(SMOOTHERS):
            self.means[k] = departure
        self.age, self.settled, self.streak, self.lead = max(self.age, 1.0), rows, 0.0, 0.0

    def _is_halved(self, prediction: Prediction, departure: float) -> bool:
        """However far the baseline may have wandered, a stream under half of it is not back."""
        lost = departure < -0.5 * prediction.baseline < 0.0 and prediction.departure < 0.0
        return lost and self.settled > 0.0 and prediction.family.bounded

    def has_recovered(self, prediction: Prediction, value: float) -> bool:
        scale = prediction.local_scale if self.settled else prediction.usual_scale
        wide = sqrt(scale * scale + prediction.wander * prediction.wander)
        if not scale > 0.0:
            return value == prediction.baseline
        here = (value - prediction.baseline) / wide
        there = (value - prediction.baseline - prediction.departure) / scale
        enough = 0.5 * TUNING.outlier * TUNING.outlier
        if fabs(here) > TUNING.outlier or self._is_halved(prediction, value - prediction.baseline):
            self.recovery = 0.0
        else:
            self.recovery = max(
                self.recovery + 0.5 * (there * there - here * here) - log(wide / scale), 0.0
            )
        return self.recovery > enough

    def learn(self, prediction: Prediction, value: float, level: Level) -> None:
        residual = value - (prediction.baseline + prediction.departure)
        widest = max(prediction.scale, prediction.local_scale)
        limit = TUNING.outlier * (widest if self.settled else prediction.usual_scale)
        side = copysign(1.0, residual) if fabs(residual) > limit else 0.0
        self.streak = self.streak + side if side * self.streak > 0.0 else side
        self.zeros = clip(self.zeros + (1.0 if value == 0.0 else -1.0), TUNING.calm)
        self.age += 1.0
        self.mean += (value - self.mean) / (self.settled + 1.0 if self.settled else self.age)
        if self.settled:
            self.trend.learn(value - prediction.seasonal.total)
        if fabs(self.streak) >= TUNING.patience:
            self.jump((value - prediction.baseline) / prediction.response, 1.0)
            return
        residual = clip(residual, limit) / prediction.response
        before = self.departure(level)
        if self.settled:
            # Plain running means, and on top of them whatever it takes to keep up.
            self.settled += 1.0
            rates = cython.declare(cython.double[SMOOTHERS])
            for k in range(SMOOTHERS):
                rates[k] = max(level.rates[k], 1.0 / self.settled)
            gain = max(self.gain(prediction.departure, prediction.scale), level.gain())
            smooth(self.means, before + residual, rates)
            self.lead = before + gain * residual - filtered(self.means, level.taps)
        else:
            smooth(self.means, before + residual, level.rates)

    def has_faded(self, prediction: Prediction, level: Level) -> bool:
        """Whether the baseline could have wandered this far by itself."""
        departure = self.departure(level) * prediction.response
        noise = (
            sqrt(self.gain(departure, prediction.scale) if self.settled else 1.0)
            * prediction.usual_scale
        )
        if self.streak or self._is_halved(prediction, departure):
            return False
        return fabs(departure) <= sqrt(prediction.wander**2 + noise * noise)

    def is_followed(self) -> bool:
        """Whether the level's own dynamics have kept up with it."""
        return self.age > 1.0 and not (self.settled or self.streak)

    def fade(self, keep: float) -> None:
        for k in range(SMOOTHERS):
            self.means[k] *= keep
        self.lead *= keep

    def merge(self, level: Level) -> None:
        """Hand the departure over to the level, which has now seen those rows after all."""
        latest = filtered(level.means, level.taps) + self.departure(level)
        for k in range(SMOOTHERS):
            mean = level.means[k]
            moved = mean + self.means[k]
            if self.settled:  # a jump moves every mean, but none past the new level
                moved = min(max(moved, min(mean, latest)), max(mean, latest))
            level.means[k] = moved
        level.resume()
        self.end()

    def hand_over(self, trend: Trend, level: Level, scale: float) -> None:
        """Merge, and make its slope the stream's too."""
        latest, sloping = (
            filtered(level.means, level.taps) + self.departure(level),
            self.trend.slope,
        )
        if self.settled:
            trend.carry_on(self.trend, latest)
        self.lead -= clip(self.lead, scale)  # so much is the noise of the last few rows
        lagging = fabs(self.lead) > scale
        self.merge(level)
        if sloping or lagging:  # its slow means have lagged behind
            level.level_off(latest)

    def end(self) -> None:
        for k in range(SMOOTHERS):
            self.means[k] = 0.0
        self.age = self.settled = self.streak = self.recovery = 0.0
        self.zeros = self.mean = self.lead = 0.0
        self.trend.restart()
