"""The forecast of the next value, put together from the parts."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import inf, sqrt

    from priorstream.monitor.forecast.clock import Clock
    from priorstream.monitor.forecast.excursion import Excursion
    from priorstream.monitor.forecast.history import History
    from priorstream.monitor.forecast.level import Level
    from priorstream.monitor.forecast.seasons import PROPORTION, Seasons
    from priorstream.monitor.forecast.smoothers import filtered, shift
    from priorstream.monitor.forecast.spread import Spread
    from priorstream.monitor.forecast.support import Support
    from priorstream.monitor.forecast.trend import Trend
    from priorstream.monitor.holidays import Holidays
    from priorstream.monitor.parts import Part
    from priorstream.monitor.records import Moment, Observation, Prediction
    from priorstream.monitor.tuning import SMOOTHERS, TUNING


class Forecaster(Part):
    """expected = level + trend + seasons + the departure of an excursion, if there is one."""

    clock: Clock
    support: Support
    level: Level
    trend: Trend
    seasons: Seasons
    spread: Spread
    excursion: Excursion
    history: History | None  # None until it has started
    mean: float  # of the values, in the long run
    forked: bool

    def __init__(self) -> None:
        self.clock, self.support, self.level = Clock(), Support(), Level()
        self.seasons, self.spread, self.excursion = Seasons(), Spread(), Excursion()
        self.trend = Trend()

    def blank(self, name: str) -> History:
        return History()

    def predict(self, row: Observation, holidays: Holidays | None, prediction: Prediction) -> None:
        moment, seasonal = cython.address(prediction.moment), cython.address(prediction.seasonal)
        self.clock.locate(row.t, row.offset, holidays, moment)
        self.seasons.read(moment, seasonal)
        if self.forked and self.level.unseen:  # there is no last row for a season to step from
            seasonal.variance = 0.0
        self.support.describe(row, self.mean, self.level.seen + 1.0, prediction)

        outlook, trend = self.level.ahead(moment.steps), self.trend.slope
        prediction.level = outlook.mean + trend * moment.elapsed
        prediction.recent = outlook.mean - self.level.means[SMOOTHERS - 1]
        prediction.proportional = self._proportional(prediction)
        prediction.level += self.seasons.weights[PROPORTION] * prediction.proportional
        prediction.baseline = prediction.expected = prediction.level + seasonal.total
        prediction.closed = False
        # Zeros are scheduled once a stream at its usual rate could not have given so many.
        events = seasonal.empty * self.mean * self.mean
        if (
            events > 0.5 * TUNING.outlier**2 * self.spread.variance
            and prediction.family.bounded
            and min(seasonal.recalled, prediction.baseline) < TUNING.floor * self.mean
        ):
            prediction.closed, prediction.baseline, prediction.expected = True, 0.0, 0.0
        prediction.response, prediction.outage = 1.0, False
        prediction.trending = trend != 0.0
        prediction.settled = self.excursion.settled > 0.0
        prediction.departure = prediction.wander = prediction.bend = 0.0

        variance, unseen = outlook.variance, self.level.unseen + moment.steps - 1.0
        bend = trend * unseen * TUNING.rates[2]  # a trend may not carry on as it was
        if self.excursion.age:
            self._depart(prediction)
            prediction.wander = sqrt(variance * self.spread.variance + bend * bend)
            gain = self.excursion.gain(prediction.departure, sqrt(self.spread.variance))
            variance = gain / (2.0 - gain) + max(variance - self.excursion.variance, 0.0)
            unseen = moment.steps - 1.0
        else:
            prediction.bend = bend * bend
        least = 0.0 if prediction.family.bounded else -inf
        prediction.expected = min(max(prediction.expected, least), prediction.ceiling)
        self.spread.predict(prediction, 0.0 if prediction.closed else variance, unseen)

        prediction.least = TUNING.floor * self.mean if self._has_sunk(prediction) else 0.0
        prediction.low = prediction.high = prediction.rest = prediction.expected
        if prediction.departure and not self.excursion.settled:
            prediction.rest = prediction.baseline
        if prediction.outage:
            return
        if prediction.closed:  # the zeros may have been a passing thing
            prediction.high = max(prediction.high, prediction.level + seasonal.total)
        if prediction.departure > 0.0:  # the way back is no news
            prediction.low = min(prediction.low, prediction.baseline - prediction.wander)
        elif prediction.departure < 0.0:
            prediction.high = max(prediction.high, prediction.baseline + prediction.wander)
        prediction.low = max(prediction.low - seasonal.below - seasonal.precedent, least)
        prediction.high = min(
            prediction.high + seasonal.above + seasonal.precedent, prediction.ceiling
        )

    def _has_sunk(self, prediction: Prediction) -> bool:
        """Whether the level, and no season, has taken a stream that is rarely zero down to it."""
        if not prediction.baseline < TUNING.rates[2] * self.mean:
            return False
        known = self.seasons.daily is None or self.seasons.daily.joined
        level = prediction.level + self.level.seasons[SMOOTHERS - 1]
        return known and self.support.zeros < TUNING.rates[2] and level < TUNING.floor * self.mean

    def usual(self) -> float:
        """The level over the last thousand rows, with the mean of the seasons."""
        slowest = self.level.means[SMOOTHERS - 1] + self.level.seasons[SMOOTHERS - 1]
        return max(slowest, TUNING.floor * self.mean)

    def _proportional(self, prediction: Prediction) -> float:
        """What the seasons' next move gains if they grow with the level."""
        if not prediction.family.bounded or prediction.family.mirror or not self.mean > 0.0:
            return 0.0
        # The profiles hold for the level at which they were learned, which lags behind a trend.
        lag = min(TUNING.spans[SMOOTHERS - 1], 0.5 * self.level.seen)
        anchor = self.level.means[SMOOTHERS - 1] - self.trend.slope * lag
        lately = filtered(self.level.seasons, self.level.taps)
        growth = (prediction.level - anchor) / (
            max(anchor + lately, 0.0) + TUNING.floor * self.mean
        )
        return (prediction.seasonal.total - lately) * min(max(growth, -1.0), 1.0)

    def share(self, departure: float) -> float:
        """How far the seasons follow a departure. The more is lost, the more of them must go."""
        proportion = self.seasons.weights[PROPORTION] / (1.0 + TUNING.floor)
        if departure > 0.0 and self.support.trials:  # which have a ceiling
            return 0.0
        if departure > 0.0:  # past a point, it is only their noise that would grow
            return min(proportion, TUNING.spans[2] * self.usual() / departure)
        return max(proportion, min(-departure / self.usual(), 1.0))

    def _depart(self, prediction: Prediction) -> None:
        departure, usual = self.excursion.departure(self.level), self.usual()
        if prediction.family.bounded and self.excursion.settled and usual > 0.0:
            season = prediction.seasonal.total - self.level.seasons[SMOOTHERS - 1]
            prediction.response = max(1.0 + self.share(departure) * season / usual, TUNING.rates[2])
            left = prediction.baseline + departure * prediction.response
            gone = (
                left <= prediction.baseline * TUNING.rates[2] or self.excursion.zeros >= TUNING.calm
            )
            prediction.outage = gone and self.excursion.zeros > 0.0 and departure < 0.0
        prediction.departure = departure * prediction.response
        if prediction.closed:
            prediction.departure = max(prediction.departure, 0.0)
        if not prediction.outage:  # which is never expected
            prediction.expected += prediction.departure

    def pass_time(self, moment: Moment) -> None:
        """Bring the level up to a row, short of its own step."""
        if moment.steps > 1.0:
            self.level.skip(moment.steps - 1.0)
        if self.trend.slope:
            shift(self.level.means, self.trend.slope * moment.elapsed)

    def coast(self, prediction: Prediction) -> None:
        """Let the baseline take its own forecast for the row's value."""
        extra = self.seasons.weights[PROPORTION] * prediction.proportional
        self.level.coast(extra, prediction.seasonal.total)

    def outline(self) -> tuple[float, float, float, str]:
        """The level, the spread, the autocorrelation and the kind of values, for a summary."""
        prediction = cython.declare(Prediction)
        row = self.support.usual_row()
        self.predict(cython.address(row), None, cython.address(prediction))
        level = (
            prediction.level
            + self.excursion.departure(self.level)
            + self.level.seasons[SMOOTHERS - 1]
        )
        level = level if self.support.negative else max(level, 0.0)
        kind = "values" if self.support.negative else "positive values"
        if prediction.family.step and not self.support.negative:
            kind = "checks" if prediction.ceiling == prediction.family.step else "counts"
        spread = self.spread.recent()
        return level, spread, self.level.gain(), "shares" if row.trials else kind

    def fork(self) -> Forecaster:
        """One that shares what has been learned, and can pass rows unseen without changing it."""
        other = cython.cast(Forecaster, Forecaster.__new__(Forecaster))
        other.clock, other.level = self.clock.copy(), self.level.copy()
        other.support, other.seasons, other.spread = self.support, self.seasons, self.spread
        other.trend, other.excursion, other.mean = self.trend, self.excursion.copy(), self.mean
        other.forked = True
        if self.excursion.settled:
            other.level.resume()
        elif self.excursion.age:
            other.excursion.merge(other.level)
        return other

    def pass_unseen(self, prediction: Prediction) -> None:
        """On a fork, move past a row."""
        self.pass_time(cython.address(prediction.moment))
        self.coast(prediction)
        self.clock.tick(cython.address(prediction.moment))
        if self.level.unseen > self.excursion.age > 0.0 and not prediction.outage:
            self.excursion.fade(1.0 - 1.0 / self.level.unseen)  # it lasts about as long again
