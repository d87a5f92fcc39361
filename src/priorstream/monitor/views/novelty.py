"""The test of a value unlike any in the last 25,000 rows or more."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, fabs, inf, log

    from priorstream.monitor.parts import Part, index
    from priorstream.monitor.records import (
        DROP,
        ORDINARY,
        SPIKE,
        UNSEEN,
        Evidence,
    )
    from priorstream.monitor.tuning import TUNING

    BINS = 64  # as in the .pxd

ONE = 1


class Novelty(Part):
    """One row in n sets a record or falls in a gap, and twice as far is half as likely."""

    lowest: float
    highest: float
    rows: float  # behind the two generations
    age: float  # of the young one
    young: int  # a bit for each part of the span that has had a value
    old: int
    level: float
    reach: float  # the share of the span by which a record alarms

    def set_level(self, level: float) -> None:
        self.level = level
        self.reach = TUNING.novelty_size * exp(level) / (self.rows + 1.0)

    def _distance(self, value: float) -> float:
        if not self.lowest < value < self.highest:
            return max(self.lowest - value, value - self.highest)
        width, seen = (self.highest - self.lowest) / BINS, self.young | self.old
        position = (value - self.lowest) / width
        below = above = index(position, BINS)
        if seen >> below & ONE:
            return 0.0
        while below > 0 and not seen >> below & ONE:
            below -= 1
        while above < BINS - 1 and not seen >> above & ONE:
            above += 1
        return TUNING.gap * width * min(position - below - 1.0, above - position)

    def score(self, value: float, size: float, scale: float, step: float) -> Evidence:
        """`size` is the residual. What was forecast is not new, nor is the next whole number."""
        distance = fabs(size) - scale
        if distance > 0.0:
            distance = min(self._distance(value), distance) - step
        span = self.highest - self.lowest
        if not (distance > 0.0 and span > 0.0):
            return Evidence(0.0, size, ORDINARY)
        share = distance / (max(span, scale) * TUNING.novelty_size)
        reason = UNSEEN if self.lowest < value < self.highest else SPIKE if size > 0.0 else DROP
        return Evidence(log((self.rows + 1.0) * share), size, reason)

    def margin(self, scale: float, step: float) -> float:
        """How far past both the records and the forecast a value must be to alarm."""
        span = self.highest - self.lowest
        return self.reach * max(span, scale) + step if span > 0.0 else inf

    def learn(self, value: float) -> None:
        if not self.young | self.old:
            self.lowest = self.highest = value
        span = self.highest - self.lowest
        if not self.lowest <= value <= self.highest:
            # A giant may not stretch the span so far that nothing is new again.
            reach = span if span > 0.0 else inf
            value = min(max(value, self.lowest - reach), self.highest + reach)
            self._span(min(self.lowest, value), max(self.highest, value))
            span = self.highest - self.lowest
        self.young |= ONE << index((value - self.lowest) / span * BINS, BINS)
        self.age += 1.0
        remembered = self.age + TUNING.memory * TUNING.calm * (self.old != 0)
        if self.age >= TUNING.memory * TUNING.calm:
            first, last = 0, BINS - 1
            while not self.young >> first & ONE:
                first += 1
            while not self.young >> last & ONE:
                last -= 1
            self.old, self.young, self.age = self.young, 0, 0.0
            self._span(self.lowest + span * first / BINS, self.lowest + span * (last + 1.0) / BINS)
        if not self.rows <= remembered < self.rows * (1.0 + TUNING.rates[2]):
            self.rows = remembered
            self.set_level(self.level)

    def _moved(self, bins: int, lowest: float, highest: float) -> int:
        moved, width = 0, (self.highest - self.lowest) / BINS
        for bin in range(BINS):
            if bins >> bin & ONE:
                centre = self.lowest + width * (bin + 0.5)
                moved |= ONE << index((centre - lowest) / (highest - lowest) * BINS, BINS)
        return moved

    def _span(self, lowest: float, highest: float) -> None:
        self.young, self.old = (
            self._moved(self.young, lowest, highest),
            self._moved(self.old, lowest, highest),
        )
        self.lowest, self.highest = lowest, highest
