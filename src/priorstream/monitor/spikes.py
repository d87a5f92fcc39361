"""The view of single values: how far from the forecast, or from all the past, is too far."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, exp, fabs, floor, log, log1p, sqrt

    from priorstream.monitor.extremes import Extremes
    from priorstream.monitor.forecast import Forecast
    from priorstream.monitor.novelty import Territory
    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import Tuning

# The surprise at p = 1e-4. The monitor learns by this level, whatever level it alerts at.
ODD = 9.210340371976184
# Real streams have many more mild spikes and drifts than any model of their noise allows, so
# below ODD those views give way quickly and leave the ranking to the pattern view.
STEEPNESS = 8.0


def subdued(surprise: float) -> float:
    return min(surprise, ODD - STEEPNESS * (ODD - surprise))


class Limits:
    """The range of single values that are no more surprising than a given level."""

    surprise: float  # that level, before the view's margin and `subdued`
    record_factor: float
    above: float  # each tail's bound
    below: float
    lowest: float
    highest: float

    def set_level(self, level: float, tuning: Tuning) -> None:
        self.surprise = max(level, ODD - (ODD - level) / STEEPNESS) + tuning.spike_margin
        self.record_factor = exp(0.5 * self.surprise)

    def aim(self, forecast: Forecast, seen: Territory, per_root_count: float) -> None:
        least = 0.25 * forecast.resolution
        above = max(self.above * forecast.scale - 1.5 * forecast.resolution, least)
        below = max(self.below * forecast.scale - 1.5 * forecast.resolution, least)
        self.highest = forecast.centre + above + forecast.slack
        self.lowest = forecast.centre - below - forecast.slack
        if per_root_count > 0.0:
            margin = seen.span() * max(self.record_factor * per_root_count - 1.0, 0.0)
            self.highest = min(
                self.highest, max(seen.highest, forecast.centre) + margin + 2.0 * least
            )
            self.lowest = max(self.lowest, min(seen.lowest, forecast.centre) - margin - 2.0 * least)


class Spikes(Part):
    """Judges a value by the tails of miss / scale, and by how far it breaks the record.

    Rounded values and counts are learned with a jitter that breaks their ties, and lifted by one
    and a half steps so that a miss of two steps is not twice as far out as a miss of one.
    """

    highs: Extremes
    lows: Extremes
    alerting: Limits
    odd: Limits
    count: float  # of the values among which a record would be set; 0 if that says nothing
    unlearned: float

    def __init__(self, tuning: Tuning, level: float) -> None:
        self.keep(cython.address(self.unlearned))
        self.highs, self.lows = Extremes(tuning), Extremes(tuning)
        self.alerting, self.odd = Limits(), Limits()
        self.set_level(level, tuning)

    def parts(self) -> list[Part]:
        return [self.highs, self.lows]

    def set_level(self, level: float, tuning: Tuning) -> None:
        self.alerting.set_level(level, tuning)
        self.odd.set_level(ODD, tuning)
        self._refit(True, True)

    def _refit(self, highs: bool, lows: bool) -> None:
        if highs:
            self.alerting.above = self.highs.bound(self.alerting.surprise)
            self.odd.above = self.highs.bound(self.odd.surprise)
        if lows:
            self.alerting.below = self.lows.bound(self.alerting.surprise)
            self.odd.below = self.lows.bound(self.odd.surprise)

    def aim(self, forecast: Forecast, seen: Territory, tuning: Tuning) -> None:
        # A span made by one or two rare events says little about the size of the next.
        self.count = (
            min(seen.remembered(tuning), 500.0 * forecast.steps) if seen.span() > 0.0 else 0.0
        )
        self.count *= 1.5  # a record needs less of a margin than the tails, which are estimated
        per_root_count = 1.0 / sqrt(self.count) if self.count > 0.0 else 0.0
        self.alerting.aim(forecast, seen, per_root_count)
        self.odd.aim(forecast, seen, per_root_count)

    def surprise(self, value: float, forecast: Forecast, seen: Territory, tuning: Tuning) -> float:
        surprise, size = 0.0, fabs(value - forecast.centre) - forecast.slack
        if size > 0.25 * forecast.resolution:
            z = (size + 1.5 * forecast.resolution) / forecast.scale
            surprise = self.highs.surprise(z) if value > forecast.centre else self.lows.surprise(z)
        beyond = (
            max(
                value - max(seen.highest, forecast.centre),
                min(seen.lowest, forecast.centre) - value,
            )
            - 0.5 * forecast.resolution
        )
        if beyond > 0.0 and self.count > 0.0:
            # One value in `count` sets a record. By how much is judged as in a Pareto(2) tail.
            surprise = max(
                surprise, log(self.count) + 2.0 * log1p(min(beyond / seen.span(), 1e300))
            )
        return subdued(surprise - tuning.spike_margin)

    def learn(self, miss: float, in_burst: bool, forecast: Forecast, tuning: Tuning) -> None:
        """A burst is one event, so only a few of its values count; a lasting one still tells."""
        if in_burst:
            self.unlearned += 1.0
            if self.unlearned < tuning.patience:
                return
            self.unlearned = 0.0
        z = 0.0
        if fabs(miss) > 0.5 * forecast.resolution:
            turn = 0.6180339887498949 * forecast.seen  # the golden ratio spreads the jitter evenly
            lift = (1.25 + 0.5 * (turn - floor(turn))) * forecast.resolution
            z = copysign(fabs(miss) + lift, miss) / forecast.scale
        self._refit(self.highs.learn(z, tuning), self.lows.learn(-z, tuning))
