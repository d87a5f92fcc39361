"""A slope that has lasted."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import inf

    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.c_types import Doubles

    BLOCKS = 6  # as in the .pxd


class Trend(Part):
    """The mean slope from one block of rows to the next, once it is far past its standard error.

    Blocks grow with the stream, so a faint slope shows in the end. A random walk's slopes vary as
    much as they are large, at any length, so it does not pass for a trend.
    """

    slope: float  # for each row
    length: float  # of a block, beyond the least
    # The block being filled, and the one before: mean level, and mean age in rows.
    count: float
    level: float
    age: float
    last_level: float
    last_age: float
    slopes: Doubles  # between the last few blocks

    def advance(self, elapsed: float) -> None:
        self.age += elapsed
        self.last_age += elapsed

    def learn(self, level: float) -> float:
        """Return the change in the slope."""
        self.count += 1.0
        share = 1.0 / self.count
        self.level += share * (level - self.level)
        self.age -= share * self.age
        if self.count < TUNING.ladder + self.length:
            return 0.0
        before = self.slope
        if self.length and self.last_age > self.age:
            self._compare((self.level - self.last_level) / (self.last_age - self.age))
        self.last_level, self.last_age = self.level, self.age
        self.length = min(self.length + self.count / TUNING.ladder, TUNING.memory / TUNING.cycles)
        self.count = self.level = self.age = 0.0
        return self.slope - before

    def _compare(self, slope: float) -> None:
        for k in range(BLOCKS - 1):
            self.slopes[k] = self.slopes[k + 1]
        self.slopes[BLOCKS - 1] = slope
        mean = squares = 0.0
        for k in range(BLOCKS):
            mean += self.slopes[k] / BLOCKS
        for k in range(BLOCKS):
            squares += (self.slopes[k] - mean) ** 2
        # The squared standard error of the mean, times the square of the t that it must pass.
        chance = squares / (BLOCKS * (BLOCKS - 1.0)) * TUNING.trend_t**2
        self.slope = mean * (1.0 - (chance / (mean * mean)) ** 2) if chance < mean * mean else 0.0

    def assign(self, other: Trend) -> None:
        self.slope, self.length = other.slope, other.length
        for k in range(BLOCKS):
            self.slopes[k] = other.slopes[k]
        self.count = self.level = self.age = 0.0
        self.last_age = -inf  # the two measured the level from different seasons

    def restart(self) -> None:
        self.slope = self.length = self.count = self.level = self.age = 0.0
        self.last_level = self.last_age = 0.0
        for k in range(BLOCKS):
            self.slopes[k] = 0.0
