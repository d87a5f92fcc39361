"""A shape that repeats: one running mean for each slot of a cycle."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, isnan, nan
    from typing import Any

    from priorstream.monitor.forecast.precedents import Precedents
    from priorstream.monitor.parts import Part, Table
    from priorstream.monitor.records import Reading
    from priorstream.monitor.tuning import TUNING


class Profile(Part):
    """It learns once for each visit to a slot, so it never follows the rows of that visit.

    With two `types`, working days and weekends have `slots` each. Positions count in slots.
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
    # The visit under way.
    slot: int
    total: float
    count: float
    hurried: bool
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
        if not (1 <= state["slots"] <= 1440 and state["types"] in (1, 2)):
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
        reading.effect = 0.0 if isnan(mean) else mean
        reading.doubt = 1.0 / max(fabs(self.visits.octets[slot]), 1.0)
        reading.empty = 0.0
        if self.visits.octets[slot] < 0:
            reading.empty = min(-self.visits.octets[slot], TUNING.cycles) * self.rows_a_slot
        if (slot < self.slots) != (self.slot < self.slots):
            reading.doubt = 1.0  # the two types were learned on other days, at other levels
        reading.precedent = 0.0
        if self.precedents is not None and self.precedents.strikes.octets[slot]:
            reading.precedent = self.precedents.read(slot)

    def enter(self, slot: int, steps: float, memory: float) -> None:
        """Come to a row's slot, which may end the visit to another."""
        if slot != self.slot or steps > self.rows_a_slot * TUNING.outlier:
            self._close(memory)
            self.slot = slot

    def _close(self, memory: float) -> None:
        slot, visits = self.slot, max(self.visits.octets[self.slot], -self.visits.octets[self.slot])
        if self.precedents is not None and (self.count or self.precedents.outliers):
            # A slot of a day or more is struck only as a whole. With no better visit to go by,
            # an outlier is the likelier to be a habit, above all if it fills a main slot.
            whole, most = self.prior > 1.0, max(0.5 * self.count, 1.0)
            filled = self.precedents.outliers >= most and not self.prior
            credit = 0.0 if visits else TUNING.patience - 2.0 + filled
            self.precedents.close(slot, most if whole else 1.0, credit)
        if self.count > 0.0:
            before, residual = self.means.singles[slot], self.total / self.count
            weight = min(visits + 1.0 + min(self.prior, 1.0), memory)
            if self.hurried:
                weight = 1.0 if visits <= 1 else 2.0
            elif (
                visits or self.prior
            ):  # the reference takes up a change in level: a month's in a week
                self.reference += (
                    residual
                    / self.slots
                    * (TUNING.ladder if self.prior > 1.0 and not self.smooth else 1.0)
                )
            self.means.singles[slot] = (before if visits else 0.0) + residual / weight
            self.visits.octets[slot] = min(visits + 1, 127) * (1 if self.occupied else -1)
            if 0 <= self.closed != slot - 1 and self.types == 1 and not self.prior:
                self._fill(self.closed, slot)
            self.closed, self.before = slot, before
        self.total = self.count = 0.0
        self.hurried = self.occupied = False

    def _fill(self, first: int, last: int) -> None:
        """Bridge the slots that a gap in the first cycle left unknown."""
        distance = last - first if last >= first else last - first + self.slots
        start, end = self.means.singles[first], self.means.singles[last]
        for step in range(1, distance):
            slot = (first + step) % self.slots
            if isnan(self.means.singles[slot]):
                self.means.singles[slot] = start + (end - start) * step / distance

    def learn(self, value: float, read: float, zero: bool) -> None:
        """`read` is what the profile gave for this row."""
        if isnan(self.reference):
            self.reference = value
        self.total += value - self.reference - (read if self.visits.octets[self.slot] else 0.0)
        self.count += 1.0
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
