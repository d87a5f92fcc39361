"""The level: what is left of a stream without its seasons, and how it carries on."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs

    from priorstream.monitor.forecast.coefficients import Coefficients
    from priorstream.monitor.forecast.smoothers import filtered, smooth
    from priorstream.monitor.parts import Part, clip, index
    from priorstream.monitor.records import Outlook
    from priorstream.monitor.tuning import SMOOTHERS, TUNING
    from priorstream.numerics.c_types import Doubles


class Level(Part):
    """Corsi's heterogeneous autoregression: the next level, regressed on its running means.

    Coefficients of 0 give the long-run mean, and of 1 a random walk. Without values the means are
    fed their own forecasts, and the response to one innovation tells how the variance grows.
    """

    means: Doubles
    seasons: Doubles  # the same means of the seasons
    impulses: Doubles
    seen: float
    unseen: float  # rows since the last value
    variance: float
    reach: float  # bounds the forecasts meanwhile, in case the coefficients are explosive
    autoregression: Coefficients
    taps: Doubles  # the coefficients, as weights on the means
    rates: Doubles

    def __init__(self) -> None:
        self.autoregression = Coefficients(SMOOTHERS - 1)
        prior = self.autoregression.triangle()
        for k in range(SMOOTHERS - 1):  # the slower a mean, the longer it is expected to hold
            prior.precisions[k], prior.theta[k] = (
                TUNING.prior_rows,
                0.5 + 0.5 * k / (SMOOTHERS - 1.0),
            )
        self.derive()

    def derive(self) -> None:
        if self.autoregression.size != SMOOTHERS - 1:
            raise ValueError("the monitor's autoregression has the wrong size")
        self._set_taps()
        self.set_rates(1.0)

    def _set_taps(self) -> None:
        self.autoregression.means(self.taps)
        self.taps[SMOOTHERS - 1] = 1.0
        for k in range(2, SMOOTHERS - 1):  # a lasting slope is the trend's to carry on
            self.taps[k] = clip(self.taps[k], 1.0)
        for k in range(SMOOTHERS - 1, 0, -1):
            self.taps[k] -= self.taps[k - 1]
        # A forecast that lags half a row behind a slope cannot run away, nor hide a trend.
        lag = 0.0
        for k in range(SMOOTHERS):
            lag += self.taps[k] * TUNING.spans[k]
        if lag < 0.5:
            moved = (0.5 - lag) / (TUNING.spans[2] - 1.0)
            self.taps[0], self.taps[2] = self.taps[0] - moved, self.taps[2] + moved

    def set_rates(self, steps: float) -> None:
        """A young mean is a plain one. After a gap, the next value stands for all of it."""
        least, gain = 1.0 / (self.seen + 1.0), self.variance / (1.0 + self.variance)
        for k in range(SMOOTHERS):
            self.rates[k] = max(TUNING.rates[k], least, min(steps * TUNING.rates[k], gain))

    def gain(self) -> float:
        """How much of a residual the next forecast takes up."""
        return filtered(self.rates, self.taps)

    def _reach(self) -> float:
        if self.unseen:
            return self.reach
        reach = 0.0
        for k in range(SMOOTHERS - 1):
            reach = max(reach, fabs(self.means[k] - self.means[SMOOTHERS - 1]))
        return TUNING.outlier * reach

    def _coast(self, means: Doubles, impulses: Doubles, reach: float, extra: float) -> float:
        """Pass one row unseen, and return the variance that it adds."""
        slowest = means[SMOOTHERS - 1]
        smooth(
            means, slowest + clip(filtered(means, self.taps) - slowest, reach) + extra, self.rates
        )
        fresh = impulses[SMOOTHERS - 1] == 0.0
        smooth(impulses, 1.0 if fresh else clip(filtered(impulses, self.taps), 2.0), self.rates)
        return filtered(impulses, self.taps) ** 2

    def ahead(self, steps: float) -> Outlook:
        if not steps > 1.0:
            return Outlook(filtered(self.means, self.taps), self.variance)
        means = cython.declare(cython.double[SMOOTHERS])
        impulses = cython.declare(cython.double[SMOOTHERS])
        for k in range(SMOOTHERS):
            means[k], impulses[k] = self.means[k], self.impulses[k]
        variance, reach = self.variance, self._reach()
        for _ in range(index(steps - 1.0, 1 << 12)):
            variance += self._coast(means, impulses, reach, 0.0)
        return Outlook(filtered(means, self.taps), variance)

    def skip(self, steps: float) -> None:
        self.reach = self._reach()
        for _ in range(index(steps, 1 << 12)):
            self.variance += self._coast(self.means, self.impulses, self.reach, 0.0)
        self.unseen += steps

    def coast(self, extra: float, season: float) -> None:
        """Skip one row, whose forecast had `extra` added."""
        self.reach = self._reach() + fabs(extra)
        self.variance += self._coast(self.means, self.impulses, self.reach, extra)
        self.unseen += 1.0
        smooth(self.seasons, season, self.rates)

    def regress(self, level: float, weight: float, keep: float) -> None:
        differences = cython.declare(cython.double[SMOOTHERS])
        for k in range(SMOOTHERS - 1):
            differences[k] = self.means[k] - self.means[k + 1]
        self.autoregression.fade(keep)
        self.autoregression.learn(differences, level - self.means[SMOOTHERS - 1], weight)
        self._set_taps()

    def learn(self, level: float, season: float) -> None:
        """The caller has set the rates, which the seasons' own means share."""
        smooth(self.means, level, self.rates)
        smooth(self.seasons, season, self.rates)
        self.seen += 1.0
        if self.unseen:
            self.resume()
        elif self.seen * TUNING.rates[SMOOTHERS - 1] <= 2.0:
            self.set_rates(1.0)

    def tilt(self, change: float, age: float) -> None:
        """The trend has changed: make each mean as if it had been carried along for `age` rows."""
        for k in range(SMOOTHERS):
            self.means[k] += change * min(TUNING.spans[k] - 1.0, 0.5 * self.seen, max(age, 0.0))

    def level_off(self, level: float) -> None:
        for k in range(SMOOTHERS):
            self.means[k] = level

    def resume(self) -> None:
        """The means are up to date again."""
        self.unseen = self.variance = self.reach = 0.0
        for k in range(SMOOTHERS):
            self.impulses[k] = 0.0
        self.set_rates(1.0)

    def copy(self) -> Level:
        """One that can only look ahead and skip."""
        level = cython.cast(Level, Level.__new__(Level))
        level.seen, level.unseen = self.seen, self.unseen
        level.variance, level.reach = self.variance, self.reach
        for k in range(SMOOTHERS):
            level.means[k], level.impulses[k] = self.means[k], self.impulses[k]
            level.taps[k], level.rates[k] = self.taps[k], self.rates[k]
            level.seasons[k] = self.seasons[k]
        return level
