"""A slope that has lasted."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.c_types import Doubles

    WINDOWS = 2  # as in the .pxd


class Trend(Part):
    """Brown's discounted lines through the means of blocks of rows: a long one and a short one.

    A random walk strays from a line about as far as the line rises, over any length. So a slope
    counts once its line rises several times further than it misses the next block. Blocks grow
    with the stream, so that a faint slope shows in the end.
    """

    slope: float  # for each row
    blocks: float
    rows: float
    # The block being filled: its mean level, and its mean age in rows.
    count: float
    level: float
    age: float
    # Each line's moments, and the mean square of its misses.
    levels: Doubles
    ages: Doubles
    variances: Doubles
    covariances: Doubles
    errors: Doubles

    def advance(self, elapsed: float) -> None:
        self.age += elapsed
        for k in range(WINDOWS):
            self.ages[k] += elapsed

    def learn(self, level: float) -> float:
        """Return the change in the slope."""
        self.count += 1.0
        share = 1.0 / self.count
        self.level += share * (level - self.level)
        self.age -= share * self.age
        if self.count < min(self.rows, TUNING.memory) / (TUNING.patience * TUNING.spans[2]):
            return 0.0
        self.blocks, self.rows = self.blocks + 1.0, self.rows + self.count
        for k in range(WINDOWS):
            self._fit(k, max(TUNING.rates[2 - k], 1.0 / self.blocks))
        self.count = self.level = self.age = 0.0
        before, self.slope = self.slope, self._choose()
        return self.slope - before

    def _slope(self, k: int) -> float:
        return self.covariances[k] / self.variances[k] if self.variances[k] > 0.0 else 0.0

    def _fit(self, k: int, share: float) -> None:
        time, rise = self.ages[k] - self.age, self.level - self.levels[k]
        miss = rise - self._slope(k) * time if self.blocks > 1.0 else 0.0
        self.errors[k] += share * (miss * miss - self.errors[k])
        self.ages[k] -= share * time
        self.levels[k] += share * rise
        self.variances[k] = (1.0 - share) * (self.variances[k] + share * time * time)
        self.covariances[k] = (1.0 - share) * (self.covariances[k] + share * time * rise)

    def _chance(self, k: int) -> float:
        """The square of a slope that this line could show by chance."""
        return TUNING.trend_t**2 * self.errors[k] / self.variances[k]

    def _choose(self) -> float:
        """The long line's slope, unless the short one shows that it has changed (Lepski's rule)."""
        if self.blocks < TUNING.calm or not self.variances[1] > 0.0:
            return 0.0
        k = 1 if (self._slope(1) - self._slope(0)) ** 2 > self._chance(1) else 0
        slope, chance = self._slope(k), self._chance(k)
        return slope * (1.0 - (chance / (slope * slope)) ** 2) if chance < slope * slope else 0.0

    def carry_on(self, other: Trend, level: float) -> None:
        """Go on from a new `level`, with the other's lines if they have a clearly other slope."""
        change = other._slope(0) - self.slope
        if other.blocks >= TUNING.calm and change * change > TUNING.outlier * other._chance(0):
            self.slope, self.blocks, self.rows = other.slope, other.blocks, other.rows
            for k in range(WINDOWS):
                self.ages[k], self.errors[k] = other.ages[k], other.errors[k]
                self.variances[k], self.covariances[k] = other.variances[k], other.covariances[k]
        self.count = self.level = self.age = 0.0
        for k in range(WINDOWS):
            self.levels[k] = level - self._slope(k) * self.ages[k]

    def restart(self) -> None:
        self.slope = self.blocks = self.rows = self.count = self.level = self.age = 0.0
        for k in range(WINDOWS):
            self.levels[k] = self.ages[k] = self.errors[k] = 0.0
            self.variances[k] = self.covariances[k] = 0.0
