"""How far a statistic is from anything that it has been lately."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import inf

    from priorstream.monitor.parts import Part, index
    from priorstream.monitor.tuning import Tuning
    from priorstream.numerics.c_types import Doubles


class Territory(Part):
    """The values seen, as up to 8 disjoint intervals in each of two generations.

    A new value opens an interval, and the narrowest gap then closes. Only the wide gaps matter,
    and those are kept exactly. The table holds the old generation and then the young.
    """

    age: float
    young: float  # how many intervals each generation has
    old: float
    lowest: float
    highest: float
    # The young interval that took the last value: most values fall in it again.
    home_low: float
    home_high: float

    def __init__(self) -> None:
        self.keep(cython.address(self.age), 34)
        self.lowest = self.home_low = inf
        self.highest = self.home_high = -inf

    def span(self) -> float:
        return max(self.highest - self.lowest, 0.0)

    def within_reach(self, x: float) -> float:
        """A giant value as it is learned: it may at most double the span."""
        margin = self.span()
        return min(max(x, self.lowest - margin), self.highest + margin) if margin > 0.0 else x

    def remembered(self, tuning: Tuning) -> float:
        return self.age + (tuning.novelty_memory if self.old else 0.0)

    def novelty(self, x: float, resolution: float) -> float:
        """The distance to the nearest value seen, as a share of their whole span."""
        if self.home_low <= x <= self.home_high or self.span() == 0.0:
            return 0.0
        nearest = _distance(self.table + 16, index(self.young, 9), x)
        if nearest > 0.0:
            nearest = min(nearest, _distance(self.table, index(self.old, 9), x))
        return max(nearest - resolution, 0.0) / self.span()

    def learn(self, x: float, tuning: Tuning) -> None:
        self.age += 1.0
        if self.age > tuning.novelty_memory:
            self._retire()
        if self.home_low <= x <= self.home_high:
            return
        x = self.within_reach(x)
        self.lowest, self.highest = min(self.lowest, x), max(self.highest, x)
        edges, count = self.table + 16, index(self.young, 9)
        at = 0
        while at < count and edges[2 * at + 1] < x:
            at += 1
        if at < count and edges[2 * at] <= x:
            self.home_low, self.home_high = edges[2 * at], edges[2 * at + 1]
            return
        for i in range(2 * count - 1, 2 * at - 1, -1):
            edges[i + 2] = edges[i]
        edges[2 * at] = edges[2 * at + 1] = x
        if count < 8:
            self.young = count + 1
        else:
            _close_narrowest_gap(edges, count)

    def _retire(self) -> None:
        count = max(index(self.young, 9), 1)
        for i in range(2 * count):
            self.table[i] = self.table[16 + i]
        self.lowest, self.highest = self.table[0], self.table[2 * count - 1]
        self.old, self.young, self.age = count, 0.0, 1.0
        self.home_low, self.home_high = inf, -inf


def _distance(edges: Doubles, count: int, x: float) -> float:
    nearest = inf
    for i in range(count):
        nearest = min(nearest, max(edges[2 * i] - x, x - edges[2 * i + 1]))
    return max(nearest, 0.0)


def _close_narrowest_gap(edges: Doubles, gaps: int) -> None:
    narrowest, at = inf, 0
    for i in range(gaps):
        gap = edges[2 * i + 2] - edges[2 * i + 1]
        if gap < narrowest:
            narrowest, at = gap, i
    for i in range(2 * at + 1, 2 * gaps):
        edges[i] = edges[i + 2]
