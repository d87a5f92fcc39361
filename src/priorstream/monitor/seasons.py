"""Daily and weekly shapes, each trusted as far as it has predicted well."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, fabs, isnan, nan

    from priorstream.monitor.parts import Part, index, pace
    from priorstream.monitor.tuning import Tuning


# Whole weeks from before the year 1 to the epoch, so that every position is positive.
LEAD = 62294400000.0


class Dial(Part):
    """A period cut into slots, and where on it the next value falls."""

    slots: int
    per_second: float
    visit: int  # the slot, counted on without wrapping round
    slot: int
    within: float  # how far into it, from 0 to 1

    def _cut(self, period: float, slots: int) -> None:
        self.slots, self.per_second = slots, slots / period

    def _locate(self, t: float) -> None:
        # The nudge keeps a time on a slot's edge from being rounded into the slot before.
        position = (t + LEAD) * self.per_second + 1e-5
        self.visit = index(position, 1 << 30)
        self.slot, self.within = self.visit % self.slots, position - self.visit

    def _neighbour(self, offset: float) -> int:
        """The next slot if `offset` is positive, else the one before."""
        if offset > 0.0:
            return self.slot + 1 if self.slot + 1 < self.slots else 0
        return self.slot - 1 if self.slot > 0 else self.slots - 1


class Cycle(Dial):
    """A seasonal shape. It learns once for each visit to a slot, from the visit's mean.

    The table holds each slot's shape and then each slot's latest mean. Shapes are relative to
    the mean of those latest means, so a level shift has left them alone after one period.
    """

    current: float  # the visit that is being added up
    count: float
    total: float
    total_own: float
    total_base: float
    centre: float  # where in a slot the values fall, on average
    reference: float
    visited: float
    visits: float
    typical_miss: float
    # The regression of what happened on what this cycle added to the forecast.
    mean_added: float
    agreement: float
    strength: float
    noise: float
    unit: float
    gain: float

    def __init__(self, period: float, slots: int) -> None:
        self.keep(cython.address(self.current), 2 * slots, nan)
        self._cut(period, slots)

    def _shape(self, slot: int) -> float:
        shape = self.table[slot]
        return self.table[self.slots + slot] - self.reference if isnan(shape) else shape

    def read(self, t: float, smooth: bool) -> float:
        """The shape at a time, or NaN where there has been no visit."""
        self._locate(t)
        shape = self._shape(self.slot)
        if smooth:
            offset = self.within - self.centre
            neighbour = self._shape(self._neighbour(offset))
            if not isnan(neighbour):
                shape += fabs(offset) * (neighbour - shape)
        return shape

    def addition(self, own: float, base: float) -> float:
        return 0.0 if isnan(own) else self.gain * (own - base)

    def learn(self, x: float, own: float, base: float, cycles: float) -> None:
        # A value up to an hour late, as when the clocks go back, joins the present visit.
        if not 0.0 <= self.current - self.visit <= 3600.0 * self.per_second + 0.5:
            if self.count > 0.0:
                self._close(cycles)
            self.current = self.visit
        self.count += 1.0
        self.total += x
        self.total_own += own
        self.total_base += base
        self.centre += (self.within - self.centre) / min(self.visits + self.count, 1e3)

    def _close(self, cycles: float) -> None:
        slot = index(self.current, 1 << 30) % self.slots
        mean, previous = self.total / self.count, self.table[self.slots + slot]
        self.visits += 1.0
        if isnan(previous):
            self.visited += 1.0
            self.reference += (mean - self.reference) / self.visited
        else:
            self._revise(slot, mean, previous, cycles)
            self.reference += (mean - previous) / self.visited
        self.table[self.slots + slot] = mean
        self.count = self.total = self.total_own = self.total_base = 0.0

    def _revise(self, slot: int, mean: float, previous: float, cycles: float) -> None:
        shape = self._shape(slot)
        miss, previous_miss = mean - self.reference - shape, previous - self.reference - shape
        repeats = self.visits - self.visited
        limit = 4.0 * self.typical_miss if repeats > 4.0 and self.typical_miss > 0.0 else fabs(miss)
        modest = min(max(miss, -limit), limit)
        self.typical_miss += (fabs(modest) - self.typical_miss) * pace(repeats, 2.0 * self.slots)
        if min(fabs(miss), fabs(previous_miss)) > limit and (miss > 0.0) == (previous_miss > 0.0):
            # Once is an outlier; twice running at the same time of day is the new shape.
            self.table[slot] = shape + copysign(min(fabs(miss), fabs(previous_miss)), miss)
        else:
            rounds = min(max(self.visits / self.visited + 0.5, 2.0), cycles)
            self.table[slot] = shape + modest / rounds
        base = self.total_base / self.count
        added = self.total_own / self.count - base
        if not isnan(added):
            # The limit must leave room to show that an addition was not needed at all.
            limit = max(limit, 2.0 * fabs(added), 2.0 * fabs(shape - base))
            needed = shape + min(max(miss, -limit), limit) - base
            self._regress(added, needed, pace(repeats, cycles * self.slots))

    def _regress(self, added: float, needed: float, share: float) -> None:
        # Adding the same to every slot is no season: it would only mimic a skewed stream's median.
        self.mean_added += (added - self.mean_added) * share
        added, needed = added - self.mean_added, needed - self.mean_added
        size = max(fabs(added), fabs(needed))
        if size > self.unit:  # squares are kept in this unit, so that they cannot overflow
            shrink = (self.unit / size) * (self.unit / size)
            self.agreement, self.strength = self.agreement * shrink, self.strength * shrink
            self.noise *= shrink * shrink
            self.unit = size
        if size > 0.0:
            added, needed = added / self.unit, needed / self.unit
            self.agreement += (added * needed - self.agreement) * share
            self.strength += (added * added - self.strength) * share
            term = added * needed * share
            self.noise = self.noise * (1.0 - share) * (1.0 - share) + term * term
            # A season counts only once the agreement is well beyond its standard error.
            luck = 3.0 * self.noise / (self.agreement * self.agreement + 1e-300)
            trust = max(1.0 - luck * luck, 0.0)
            self.gain = trust * min(max(self.agreement / (self.strength + 1e-300), 0.0), 1.0)


class Seasons(Part):
    """The hours of the day, refined by its five-minute slots and by the hours of the week."""

    hours: Cycle
    minutes: Cycle
    week: Cycle
    # What `read` found, for `learn`.
    by_hour: float
    by_minute: float
    by_week: float

    def __init__(self) -> None:
        self.hours, self.minutes = Cycle(86400.0, 24), Cycle(86400.0, 288)
        self.week = Cycle(604800.0, 168)

    def parts(self) -> list[Part]:
        return [self.hours, self.minutes, self.week]

    def read(self, t: float) -> float:
        self.by_hour = self.hours.read(t, True)
        self.by_minute = self.minutes.read(t, False)
        self.by_week = self.week.read(t, True)
        return self._blend()

    def _blend(self) -> float:
        daily = self.hours.addition(self.by_hour, 0.0)
        finer = self.minutes.addition(self.by_minute, daily)
        return daily + finer + self.week.addition(self.by_week, daily)

    def learn(self, x: float, tuning: Tuning) -> float:
        """Learn the value at the time last read, and return how far that moved the shape there."""
        before = self._blend()
        daily = self.hours.addition(self.by_hour, 0.0)
        self.minutes.learn(x, self.by_minute, daily, tuning.cycles)
        self.week.learn(x, self.by_week, daily, tuning.cycles)
        self.hours.learn(x, self.by_hour, 0.0, tuning.cycles)
        return self._blend() - before


class Rhythm(Dial):
    """How the size of the misses varies over a period, trusted as far as it has predicted well.

    The table holds each slot's relative size, less 1, and then the number of values behind it.
    """

    factor: float  # what `read` found, for `learn`
    agreement: float
    strength: float
    gain: float

    def __init__(self, period: float, slots: int) -> None:
        self.keep(cython.address(self.agreement), 2 * slots)
        self._cut(period, slots)

    def read(self, t: float, smooth: bool) -> float:
        self._locate(t)
        excess = self.table[self.slot]
        if smooth:
            offset = self.within - 0.5
            excess += fabs(offset) * (self.table[self._neighbour(offset)] - excess)
        self.factor = max(1.0 + self.gain * excess, 0.02)
        return self.factor

    def learn(self, size: float, share: float, memory: float) -> None:
        """`size` is relative to what was expected, this rhythm's factor included."""
        excess, found = self.table[self.slot], min(size, 10.0) * self.factor - 1.0
        self.agreement += (excess * found - self.agreement) * share
        self.strength += (excess * excess - self.strength) * share
        slope = min(max(self.agreement / (self.strength + 1e-6), 0.0), 1.0)
        self.gain = slope * slope * (3.0 - 2.0 * slope)  # a weak slope is noise, a strong one is 1
        self.table[self.slots + self.slot] += 1.0
        seen = self.table[self.slots + self.slot]
        self.table[self.slot] += (found - excess) * pace(seen + 4.0, memory)
