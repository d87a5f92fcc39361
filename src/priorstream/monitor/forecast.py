"""What the next value should be, and how far it usually misses."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, floor, inf, isnan, sqrt

    from priorstream.monitor.level import Level
    from priorstream.monitor.parts import Part, pace
    from priorstream.monitor.seasons import Rhythm, Seasons
    from priorstream.monitor.tuning import Tuning


class Forecast(Part):
    """A level, its seasons and its momentum. All values here are per unit of exposure."""

    baseline: Level
    seasons: Seasons
    by_hour: Rhythm
    by_day: Rhythm
    # What `aim` works out for the next value.
    t: float
    exposure: float
    season: float
    usual: float  # the level and the season
    centre: float  # and the momentum
    shape: float  # how much wider than average the misses are now
    scale: float  # the mean size of a miss now; 0 while the stream is constant
    resolution: float  # the step between the values that the stream can take
    slack: float  # how much of a miss the forecast's own errors could explain
    # What has been learned.
    seen: float
    real_valued: float  # 0 while every value has been a count
    spread: float
    plain_spread: float  # what the spread would be with neither seasons nor momentum
    peer_spread: float  # relative to `natural_unit`; 0 without peers
    previous: float
    finest_step: float
    steps: float
    mean_exposure: float
    clock: float
    interval: float
    skipped: float

    def __init__(self) -> None:
        self.keep(cython.address(self.seen))
        self.baseline, self.seasons = Level(), Seasons()
        self.by_hour, self.by_day = Rhythm(86400.0, 24), Rhythm(604800.0, 7)
        self.clock = -inf

    def parts(self) -> list[Part]:
        return [self.baseline, self.seasons, self.by_hour, self.by_day]

    def natural_unit(self) -> float:
        """What the spread is roughly proportional to, from one stream of a fleet to the next."""
        level = fabs(self.baseline.level)
        return level if self.real_valued else sqrt(level + 1.0)

    def aim(self, t: float, exposure: float, in_burst: bool) -> None:
        """`t` is the local time, or NaN."""
        self.t, self.exposure = t, exposure
        self.season, self.shape = 0.0, 1.0
        if not isnan(t):
            self.season = self.seasons.read(t)
            self.shape = self.by_hour.read(t, self.interval < 3000.0) * self.by_day.read(t, False)
        self.usual = self.baseline.level + self.season
        self.centre = self.usual + self.baseline.momentum
        # One excursion and its return say nothing about the steps that a stream takes.
        self.resolution = self.finest_step if self.steps >= 4.0 else 0.0
        if not self.real_valued:
            self.centre, self.resolution = max(self.centre, 0.0), max(self.resolution, 1.0)
            if self.season != 0.0:  # a count's variance follows its mean
                level = fabs(self.baseline.level)
                least = 0.1 * level + 1.0 / exposure
                self.shape *= sqrt((max(self.usual, 0.0) + least) / (level + least))
        if exposure != 1.0 or self.mean_exposure != 1.0:
            self.resolution /= exposure
            self.shape *= sqrt(self.mean_exposure / exposure) if self.seen else 1.0
        self._aim_scale()
        if in_burst:  # the momentum has followed it, but a return to normal is no spike
            self.slack += fabs(self.baseline.momentum)

    def _aim_scale(self) -> None:
        # The floor keeps rounding from counting as a miss in a perfectly regular stream.
        spread = max(self.spread, 1e-6 * self.plain_spread)
        if self.skipped or self.t - self.clock > 3.0 * self.interval:
            spread = max(spread, self.baseline.swing)  # after a gap the momentum is stale
        if self.peer_spread > 0.0 and self.seen < 100.0:
            spread = max(spread, self.peer_spread * self.natural_unit()) * (1.0 + 3.0 / self.seen)
        self.scale = self.shape * spread + 0.2 * self.resolution if spread > 0.0 else 0.0
        self.slack = 0.25 * self.resolution
        if self.spread > 0.0:
            self.slack += 2.0 * self.baseline.doubt * min(self.spread / self.baseline.swing, 1.0)
        if self.spread > 0.9 * self.plain_spread:
            # Seasons and momentum that have hardly helped may not turn a usual value into a spike.
            useless = min(20.0 * (self.spread / self.plain_spread - 0.9), 1.0)
            self.slack += useless * fabs(self.centre - self.baseline.level)

    def learn_seasons(self, value: float, tuning: Tuning) -> None:
        moved = 0.0 if isnan(self.t) else self.seasons.learn(value, tuning)
        if moved != 0.0 and self.baseline.swing > self.spread:
            # The level has been standing in for the season that is now trusted, so it hands over.
            moved *= 1.0 - self.spread / self.baseline.swing
            self.season += moved
            self.baseline.level -= moved

    def learn_spread(self, miss: float, tuning: Tuning) -> None:
        size, share = fabs(miss) / self.shape, pace(self.seen, tuning.memory)
        if not isnan(self.t) and self.spread > 0.0:
            self.by_hour.learn(size / self.spread, share, 0.25 * tuning.memory)
            self.by_day.learn(size / self.spread, share, tuning.memory)
        plain = fabs(self.centre + miss - self.baseline.level) / self.shape
        self.spread += (size - self.spread) * share
        self.plain_spread += (plain - self.plain_spread) * share

    def learn_level(self, miss: float, regress: bool, tuning: Tuning) -> None:
        share = pace(self.seen + 1.0, tuning.memory)
        self.baseline.learn(self.centre + miss - self.season, share, regress)

    def learn_kind(self, x: float) -> None:
        """Note what sort of stream this is: counts or not, how finely rounded, how often seen."""
        if x < 0.0 or x != floor(x):
            self.real_valued = 1.0
        step = fabs(x - self.previous)
        if step > 0.0 and self.seen:
            # Two steps differ by a possible step too, which tells a short season from rounding.
            between = fabs(step - self.finest_step)
            if self.real_valued and between > 0.05 * self.finest_step:
                step = min(step, between)
            self.finest_step = min(self.finest_step, step) if self.steps else step
            self.steps += 1.0
        self.seen += 1.0
        self.previous, self.skipped = x, 0.0
        if self.exposure != self.mean_exposure:
            self.mean_exposure += (self.exposure - self.mean_exposure) * pace(self.seen, 1000.0)
        elapsed = self.t - self.clock
        if 0.0 < elapsed < inf and elapsed != self.interval:
            elapsed = min(elapsed, 4.0 * self.interval) if self.interval else elapsed
            self.interval += (elapsed - self.interval) * pace(self.seen - 1.0, 30.0)
        if not isnan(self.t):
            self.clock = self.t
