"""A shape that repeats: one running mean for each slot of a cycle."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, floor, isnan, nan
    from typing import Any

    from priorstream.monitor.forecast.precedents import Precedents
    from priorstream.monitor.parts import Part, Table
    from priorstream.monitor.records import Reading
    from priorstream.monitor.tuning import TUNING


class Profile(Part):
    """It learns once for each visit to a slot, so it never follows the rows of that visit.

    With several `types` of day, each has `slots`. Positions count in slots.
    """

    slots: int
    types: int
    column: int  # in the regression
    rows_a_slot: float
    prior: float  # 0 for a main cycle, 1 for one that refines it, 2 for a long and doubtful one
    smooth: bool  # whether to interpolate between slots
    means: Table  # NaN until known
    visits: Table  # negative if the last had only zeros
    precedents: Precedents | None
    reference: float  # the level from which the shape is measured
    last: float  # its effect on the last row
    # It is not used until its first cycle has come round, and the ends have been joined.
    first: int  # the slot where that began
    gap: float  # how much higher the stream was when it came back
    due: bool
    joined: bool
    # The visit under way. Recurring outliers are kept apart.
    slot: int
    total: float
    count: float
    odd_total: float
    odd_count: float
    occupied: bool
    # The visit before, and its slot's mean until then.
    closed: int
    before: float

    def __init__(self, slots: int = 1, types: int = 1) -> None:
        self.slots, self.types, self.closed, self.reference = slots, types, -1, nan
        self.means, self.visits = Table(slots * types, 4), Table(slots * types, 1)
        for slot in range(self.means.size):
            self.means.singles[slot] = nan

    def restore(self, state: dict[str, Any]) -> None:
        if not (1 <= state["slots"] <= 1440 and state["types"] in (1, 2, 3)):
            raise ValueError("a season of the monitor has an impossible number of slots")
        Profile.__init__(self, state["slots"], state["types"])
        Part.restore(self, state)
        if not (0 <= self.slot < self.means.size and -1 <= self.closed < self.means.size):
            raise ValueError("a season of the monitor is past its last slot")

    def blank(self, name: str) -> Precedents:
        return Precedents(self.means.size)

    def read(self, position: float, reading: Reading) -> None:
        inside = 0.0 <= position < self.means.size
        slot = cython.cast(cython.Py_ssize_t, position) if inside else self.means.size - 1
        mean = self.means.singles[slot]
        if self.smooth:
            offset, first = position - slot - 0.5, 0 if slot < self.slots else self.slots
            if offset > 0.0:
                beside = slot + 1 if slot + 1 < first + self.slots else first
                other = self.means.singles[beside]
            else:  # the slot behind has just learned today's level, which this one has not
                beside = slot - 1 if slot > first else first + self.slots - 1
                other = self.before if beside == self.closed else self.means.singles[beside]
            mean += 0.0 if isnan(other) else fabs(offset) * (other - mean)
        reading.slot, reading.value = slot, mean
        reading.effect = mean if self.joined and not isnan(mean) else 0.0
        visits = fabs(self.visits.octets[slot])
        # The two types were learned on other days, at other levels.
        crossing = (slot < self.slots) != (self.slot < self.slots)
        reading.doubt = 1.0 if crossing or not visits else 1.0 / min(visits, 2.0 * TUNING.cycles)
        reading.empty = 0.0
        if self.visits.octets[slot] < 0:
            reading.empty = min(visits, TUNING.cycles) * self.rows_a_slot
        reading.precedent = 0.0
        if self.precedents is not None and self.precedents.strikes.octets[slot]:
            reading.precedent = self.precedents.read(slot)

    def enter(self, slot: int, steps: float, memory: float) -> None:
        """Come to a row's slot, which may end the visit to another."""
        if slot == self.slot and steps <= self.rows_a_slot * TUNING.outlier:
            return
        visits = fabs(self.visits.octets[self.slot])
        # Outliers move the slot's mean only if they fill it. A few rows would spoil the others.
        hurried = self.odd_count > 0.0 and self.odd_count >= self.count
        if hurried:
            self.total, self.count = self.total + self.odd_total, self.count + self.odd_count
        if self.precedents is not None and (self.count or self.precedents.outliers):
            # A slot of a day or more is struck only as a whole. With no better visit to go by,
            # an outlier is the likelier to be a habit, above all if it fills a main slot.
            whole, most = self.prior > 1.0, max(0.5 * self.count, 1.0)
            filled = self.precedents.outliers >= most and not self.prior
            credit = 0.0 if visits else TUNING.patience - 2.0 + filled
            self.precedents.close(self.slot, most if whole else 1.0, credit)
        if self.count > 0.0:
            self._close(visits, memory, hurried)
        self.total = self.count = self.odd_total = self.odd_count = 0.0
        self.slot, self.occupied = slot, False

    def _close(self, visits: float, memory: float, hurried: bool) -> None:
        slot, before, residual = self.slot, self.means.singles[self.slot], self.total / self.count
        weight = min(visits + 1.0 + min(self.prior, 1.0), memory)
        if hurried:
            weight = 1.0 if visits <= 1.0 else 2.0
        elif (
            visits and self.joined
        ):  # the reference takes up a change of level: a month's in a week
            speed = TUNING.ladder if self.prior > 1.0 and not self.smooth else 1.0
            self.reference += speed * residual / self.slots
        elif visits:
            self.gap, self.due, residual = residual, self.types == 1, 0.0
        self.means.singles[slot] = (before if visits else 0.0) + residual / weight
        visits = min(visits + 1.0, 127.0)
        self.visits.octets[slot] = cython.cast(cython.schar, visits if self.occupied else -visits)
        if self.closed < 0:
            self.first = slot
        elif self.closed != slot - 1 and self.types == 1 and not self.prior:
            self._fill(self.closed, slot)
        self.closed, self.before = slot, before

    def join(self, gap: float) -> None:
        """A season ends where it began, so the `gap` is spread over the first cycle as a trend."""
        for slot in range(self.means.size):
            turns = (1.0 * slot - self.first) / self.slots
            tilt = gap * (turns - floor(turns + 1e-9)) / (1.0 + min(self.prior, 1.0))
            self.means.singles[slot] = self.means.singles[slot] - tilt
        self.reference += gap
        self.joined, self.due, self.gap = True, False, 0.0

    def recall(self, span: float) -> float:
        """The running mean over `span` rows that it would have, had it been known all along."""
        total, weights, weight = 0.0, 1e-300, 1.0
        keep = (1.0 - 1.0 / span) ** self.rows_a_slot
        for back in range(self.slots):
            mean = self.means.singles[(self.closed + self.slots - back) % self.slots]
            if not isnan(mean):
                total, weights = total + weight * mean, weights + weight
            weight *= keep
        return total / weights

    def _fill(self, first: int, last: int) -> None:
        """Bridge the slots that a gap in the first cycle left unknown."""
        distance = last - first if last >= first else last - first + self.slots
        start, end = self.means.singles[first], self.means.singles[last]
        for step in range(1, distance):
            slot = (first + step) % self.slots
            if isnan(self.means.singles[slot]):
                self.means.singles[slot] = start + (end - start) * step / distance

    def learn(self, value: float, read: float, zero: bool, odd: bool) -> None:
        """`read` is what the profile gave for this row. An `odd` one is a recurring outlier."""
        residual = value - self.reference - (read if self.visits.octets[self.slot] else 0.0)
        if odd:
            self.odd_total, self.odd_count = self.odd_total + residual, self.odd_count + 1.0
        else:
            self.total, self.count = self.total + residual, self.count + 1.0
        self.occupied = self.occupied or not zero

    def note(self, size: float, weight: float) -> int:
        """Count an outlier, which is not learned."""
        if self.precedents is None:
            self._start_precedents()
        cython.cast(Precedents, self.precedents).note(size, weight)
        return 0

    def _start_precedents(self) -> int:
        self.precedents = Precedents(self.means.size)
        return 0

    def rebase(self, amount: float, factor: float) -> None:
        self.reference += amount
        if factor == 1.0:
            return
        for slot in range(self.means.size):
            self.means.singles[slot] = factor * self.means.singles[slot]
        self.total *= factor
        self.before *= factor
        self.last *= factor
