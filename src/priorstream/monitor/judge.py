"""One step of the monitor: expect a value, judge it by each view, and learn it."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import ceil, copysign, fabs, floor, inf, isnan, log, nan

    from priorstream.monitor.drift import Drift
    from priorstream.monitor.forecast import Forecast
    from priorstream.monitor.incidents import Incidents
    from priorstream.monitor.parts import Part
    from priorstream.monitor.pattern import ONE_VALUE, Pattern
    from priorstream.monitor.silence import Silence
    from priorstream.monitor.spikes import ODD, Spikes
    from priorstream.monitor.tuning import Tuning

    ORDINARY, SPIKE, DROP, UNSEEN, ERRATIC, RISING, FALLING, SILENT, CHANGED, ALL_SILENT = range(10)

REASONS = (
    "",
    "spike: far above the expected range",
    "drop: far below the expected range",
    "unseen: unlike anything in the recent past",
    "erratic: a burst of large and unfamiliar moves",
    "rising: a little high for a long time",
    "falling: a little low for a long time",
    "silence: no events where some were expected",
    "change: the value had been constant",
    "silence: no events on any key",
)


class Judge(Part):
    """The surprise of a row is that of its most surprising view; each view has paid its margin."""

    tuning: Tuning
    forecast: Forecast
    spikes: Spikes
    pattern: Pattern
    drift: Drift
    silence: Silence
    incidents: Incidents
    side: int
    level: float  # the surprise above which a row is alarming
    # What `assess` found.
    value: float
    expected: float
    lower: float
    upper: float
    surprise: float
    reason: int
    alarming: bool
    departure: float
    shift: float
    quiet: float
    in_burst: bool
    # What has been learned.
    streak: float  # odd values in a row, negative if they were low
    leapt_to: float  # the level that they suggest
    recent: float  # the level that the last few ordinary values suggest

    def __init__(self, tuning: Tuning, side: int, level: float) -> None:
        self.keep(cython.address(self.streak))
        self.tuning, self.side, self.level = tuning, side, level
        self.forecast, self.spikes, self.pattern = Forecast(), Spikes(tuning, level), Pattern()
        self.drift, self.silence, self.incidents = Drift(), Silence(), Incidents()

    def parts(self) -> list[Part]:
        return [self.forecast, self.spikes, self.pattern, self.drift, self.silence, self.incidents]

    def set_level(self, level: float) -> None:
        self.level = level
        self.spikes.set_level(level, self.tuning)

    def assess(self, x: float, t: float, exposure: float) -> None:
        """Fill in the findings and change nothing else. `t` is the local time, or NaN."""
        self.in_burst = self.pattern.burst > ONE_VALUE
        self.forecast.aim(t, exposure, self.in_burst)
        if not self.forecast.real_valued:
            self.silence.aim(self.forecast, self.drift.variance)
        self._bound()
        self.value = x / exposure
        self.departure = self.value - self.forecast.usual
        self.surprise = self.shift = self.quiet = 0.0
        self.reason = ORDINARY
        if self.forecast.seen and not isnan(x):
            self._judge(x)
        self.alarming = self.surprise > self.level
        if not self.alarming:
            self.reason = ORDINARY
        # An outage cannot get worse, though the season may raise what it falls short of.
        worsening = 0.0 if self.silence.outage and x == 0.0 else fabs(self.departure)
        self.incidents.assess(self.alarming, worsening, self.tuning)

    def _ceiling(self) -> float:
        """The most surprise that "this has never happened" may claim from so short a history."""
        return log(self.forecast.seen + 1.0) + self.forecast.seen / 15.0

    def _capped(self, surprise: float) -> float:
        if 15.0 * surprise <= self.forecast.seen:
            return surprise
        return min(surprise, self._ceiling())

    def _bound(self) -> None:
        centre, exposure = self.forecast.centre, self.forecast.exposure
        lowest, highest = -inf, inf
        if self.forecast.scale > 0.0 and self.forecast.seen:
            self.spikes.aim(self.forecast, self.pattern.values, self.tuning)
            lowest, highest = self.spikes.alerting.lowest, self.spikes.alerting.highest
        elif self._ceiling() > self.level:
            lowest, highest = centre, 1.0 / exposure if self._never_an_event() else centre
        self.expected = centre * exposure if self.forecast.seen or centre else nan
        self.lower = lowest * exposure if self.side <= 0 else -inf
        self.upper = highest * exposure if self.side >= 0 else inf
        if not self.forecast.real_valued and self.forecast.seen:
            self.lower, self.upper = max(ceil(self.lower), 0.0), floor(self.upper)
            lone_zero = self.silence.one_more - 0.25 - self.tuning.silence_margin
            if self.silence.scheduled:
                self.expected = self.lower = 0.0
            elif self.silence.one_more < 2.0:
                self.lower = 0.0
            elif self.side <= 0 and self._capped(lone_zero) > self.level:
                self.lower = max(self.lower, 1.0)

    def _never_an_event(self) -> bool:
        return not self.forecast.real_valued and self.forecast.centre == 0.0

    def _consider(self, surprise: float, direction: float, reason: int) -> None:
        if surprise > self.surprise and direction * self.side >= 0.0:
            self.surprise, self.reason = surprise, reason

    def _judge(self, x: float) -> None:
        miss = self.value - self.forecast.centre
        pattern = self.pattern.surprise(self.value, self.side, self.forecast, self.tuning)
        spike = 0.0
        if self.forecast.scale > 0.0:
            spike = self.spikes.surprise(
                self.value, self.forecast, self.pattern.values, self.tuning
            )
            self.shift = self.drift.surprise(miss / self.forecast.scale, self.tuning)
        elif miss != 0.0:
            # A lone first event is as likely as its rarity so far suggests.
            lone = self._never_an_event() and x == 1.0
            self._consider(
                min(log(self.forecast.seen), self.level) if lone else self._ceiling(), miss, CHANGED
            )
        if x == 0.0 and not self.forecast.real_valued:
            if self.silence.scheduled:
                self.surprise = self.shift = 0.0
                return
            run = self.silence.with_one_more() - self.tuning.silence_margin
            run = max(run, ODD + 1e-9) if self.silence.outage else self._capped(run)
            drop = min(spike, self.silence.one_more) if self.silence.one_more >= 2.0 else 0.0
            self.quiet = max(run, drop)
            self._consider(self.quiet, -1.0, SILENT)
            if self.quiet > ODD:
                self.reason = SILENT if self.side <= 0 else ORDINARY
                return
            spike = 0.0
        self._consider(spike, miss, SPIKE if miss > 0.0 else DROP)
        self._consider(fabs(self.shift), self.shift, RISING if self.shift > 0.0 else FALLING)
        # A spike is the plainer explanation, so it keeps the reason once it alerts by itself.
        reason = ERRATIC if self.pattern.next_burst > ONE_VALUE else UNSEEN
        if self.forecast.scale > 0.0:
            plain = self.reason if self.surprise > self.level else reason
            self._consider(self._capped(pattern), self.departure, plain)

    def learn(self, x: float) -> None:
        """Learn the value that was last assessed."""
        if isnan(x):
            self.forecast.skipped = 1.0
            return
        unsettled = self.pattern.rested > ODD or self.drift.suspects(self.tuning)
        self.incidents.learn(self.alarming, unsettled, fabs(self.departure), self.tuning)
        if not self.forecast.real_valued and self._withholds_zero(x):
            self.forecast.skipped = 1.0
            return
        self.forecast.learn_seasons(self.pattern.values.within_reach(self.value), self.tuning)
        if self.forecast.seen:
            self.pattern.learn(self.value, self.forecast, self.tuning)
            self._learn_miss()
        else:
            self.forecast.baseline.move(self.value)
            self.recent = self.value
        self.pattern.values.learn(self.value, self.tuning)
        self.pattern.previous = self.value
        self.forecast.learn_kind(x)

    def _withholds_zero(self, x: float) -> bool:
        """Learn about silence, and say whether this is a zero that must not become normal."""
        if x == 0.0 and self.silence.scheduled:
            self.silence.note(self.forecast.t)
            return self.silence.one_more > 2.0
        if self.quiet > ODD:
            self.silence.evidence = self.silence.with_one_more()
            self.silence.outage += 1.0
            self.silence.note(self.forecast.t)
            return True
        if self.silence.outage:
            self.drift.smooth = self.pattern.burst = self.pattern.next_burst = 0.0
        self.silence.learn(x, self.tuning)
        return False

    def _learn_miss(self) -> None:
        """An outlier is learned as if it had been at the edge, and a run of them only once."""
        miss = modest = self.value - self.forecast.centre
        scale, odd = self.forecast.scale, 0.0
        if scale > 0.0:
            modest = (
                min(max(self.value, self.spikes.odd.lowest), self.spikes.odd.highest)
                - self.forecast.centre
            )
            odd = copysign(1.0, miss) if modest != miss else 0.0
        continuing = odd * self.streak > 0.0
        if not continuing:
            if scale > 0.0:
                self.spikes.learn(modest, self.in_burst, self.forecast, self.tuning)
            self.forecast.learn_spread(modest, self.tuning)
        if scale > 0.0:
            self.drift.learn(modest / scale, self.tuning)
            # Even an ordinary value from a heavy tail may not jolt the level.
            widest = max(self.spikes.highs.threshold, self.spikes.lows.threshold)
            limit = scale * max(8.0, 1.5 * widest)
            modest = min(max(modest, -limit), limit)
        self.forecast.learn_level(modest, not self.drift.suspects(self.tuning), self.tuning)
        self.streak = self.streak + odd if continuing else odd
        self._follow_shift(scale)

    def _follow_shift(self, scale: float) -> None:
        level = self.value - self.forecast.season
        if self.streak:
            self.leapt_to += (level - self.leapt_to) / fabs(self.streak)
            if fabs(level - self.leapt_to) > 4.0 * scale:  # it is still on its way
                self.leapt_to = level
        else:
            self.recent += (level - self.recent) * 4.0 / self.tuning.drift_memory
        # Following a dip that nobody watches would turn its end into a spike.
        patience = self.tuning.patience
        if self.streak * self.side < 0.0:
            patience = 0.1 * self.tuning.memory
        if fabs(self.streak) >= patience:
            self.recent = self.leapt_to
        elif self.streak or fabs(self.shift) <= max(self.level, ODD):
            return
        self.forecast.baseline.move(self.recent)
        self.streak = self.drift.smooth = self.pattern.burst = 0.0
