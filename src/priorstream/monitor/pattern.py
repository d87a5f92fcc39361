"""The view of behaviour: values, steps and jolts never seen before, above all in a burst."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, log

    from priorstream.monitor.forecast import Forecast
    from priorstream.monitor.novelty import Territory
    from priorstream.monitor.parts import Part, pace
    from priorstream.monitor.spikes import ODD
    from priorstream.monitor.tuning import Tuning

# One value adds at most this to the burst, and only what is beyond it counts.
ONE_VALUE = 3.5


class Sizes(Part):
    """The everyday tail of a size: how often it is twice its mean, and by how much.

    Beta-Bernoulli for how often, and Gamma-Exponential for the logarithm of the excess.
    """

    excess: float  # what `surprise` found, for `learn`
    mean: float
    share: float
    large: float
    mean_excess: float

    def __init__(self) -> None:
        self.keep(cython.address(self.mean))

    def surprise(self, size: float, seen: float) -> float:
        self.excess = 0.0
        if not size > 2.0 * self.mean > 0.0:
            return 0.0
        self.excess = log(min(size / (2.0 * self.mean), 1e300))
        rarity = -log(self.share + 1.0 / seen)
        return max(rarity + self.excess / (self.mean_excess + 1.0 / (self.large + 1.0)), 0.0)

    def learn(self, size: float, share: float, tuning: Tuning) -> None:
        self.share *= 1.0 - share
        if self.excess > 0.0:
            self.share += share
            self.large += 1.0
            modest = min(self.excess, 3.0 * self.mean_excess + 4.0 / self.large + 0.05)
            self.mean_excess += (modest - self.mean_excess) * pace(self.large, 0.2 * tuning.memory)
            size = min(size, self.mean * (8.0 + 4.0 / self.share))
        self.mean += (size - self.mean) * share


class Pattern(Part):
    """Novelty, on a log scale, plus the evidence of a burst of large misses."""

    values: Territory
    steps: Territory
    jolts: Territory
    misses: Sizes
    jumps: Sizes
    # What `surprise` found, for `learn`.
    step: float
    miss_size: float
    sharpness: float
    next_burst: float
    rested: float  # the surprise before fatigue
    # What has been learned.
    previous: float
    burst: float
    fatigue: float

    def __init__(self) -> None:
        self.keep(cython.address(self.previous))
        self.values, self.steps, self.jolts = Territory(), Territory(), Territory()
        self.misses, self.jumps = Sizes(), Sizes()

    def parts(self) -> list[Part]:
        return [self.values, self.steps, self.jolts, self.misses, self.jumps]

    def _novelty(self, value: float, forecast: Forecast, tuning: Tuning) -> float:
        per_jolt = 1.0 / (forecast.spread + 0.5 * forecast.resolution + 1e-305)
        self.sharpness = min(max((value - forecast.centre) * per_jolt, -1e100), 1e100)
        return (
            tuning.value_weight * self.values.novelty(value, forecast.resolution)
            + tuning.step_weight * self.steps.novelty(self.step, forecast.resolution)
            + tuning.sharpness_weight
            * self.jolts.novelty(self.sharpness, forecast.resolution * per_jolt)
        )

    def surprise(self, value: float, side: int, forecast: Forecast, tuning: Tuning) -> float:
        self.step = value - self.previous
        self.miss_size = max(fabs(value - forecast.centre) - 0.5 * forecast.resolution, 0.0)
        miss = self.misses.surprise(self.miss_size / forecast.shape, forecast.seen)
        jump = self.jumps.surprise(fabs(self.step) - 0.5 * forecast.resolution, forecast.seen)
        if (value - forecast.usual) * side < 0.0:
            miss = 0.0
        # A cumulative sum of bets against "the misses are independent": it loses on ordinary ones.
        self.next_burst = max(0.98 * self.burst + min(0.5 * miss - 0.38, ONE_VALUE), 0.0)
        novelty = self._novelty(value, forecast, tuning)
        surprise = tuning.pattern_offset + tuning.jump_weight * jump
        surprise += 1.2 * log(min(novelty, 3.0) + 4e-5)
        boost = min(tuning.burst_weight * max(self.next_burst - ONE_VALUE, 0.0), 13.0)
        if forecast.seen < 1.5 * tuning.novelty_memory and surprise + boost > 0.0:
            surprise += 0.5 * log(
                forecast.seen / (1.5 * tuning.novelty_memory)
            )  # all is new at first
        # Whether one value alerts by itself is for the spike view to say, which draws the range.
        surprise = self.rested = min(surprise, ODD - 0.5) + boost
        if side != 0 and miss == 0.0:
            return 0.0
        surprise -= self.fatigue
        # The sum is calibrated at ODD. On either side of it, its tail falls at about these rates.
        return ODD + (surprise - ODD) * (0.4 if surprise > ODD else 0.7)

    def learn(self, value: float, forecast: Forecast, tuning: Tuning) -> None:
        share = pace(forecast.seen, 2.0 * tuning.memory)
        self.steps.learn(self.step, tuning)
        self.jolts.learn(self.sharpness, tuning)
        self.misses.learn(fabs(value - forecast.centre) / forecast.shape, share, tuning)
        self.jumps.learn(fabs(self.step), share, tuning)
        self.burst = self.next_burst
        self.fatigue *= 1.0 - 1.0 / tuning.rest
        self.fatigue = max(self.fatigue, min(6.0 * (self.rested - 6.4), 25.0), 1e-9)
