"""How often each label has been seen."""

from __future__ import annotations

import cython

if not cython.compiled:
    from collections.abc import Hashable
    from math import inf
    from typing import Any

    from priorstream.numerics.accumulators import Accumulator, plus


class LabelCounts(Accumulator):
    counts: dict[Hashable, float]
    sizes: dict[float, int]  # how many labels have each count: far fewer entries than labels
    distinct: float  # the number of labels, where a faded one counts as a fraction

    def __init__(self) -> None:
        self.counts, self.sizes = {}, {}

    def _shift(self, label: Hashable, w: float) -> int:
        old = float(self.counts.get(label, 0.0))
        if old:
            self.sizes[old] -= 1
            if not self.sizes[old]:
                del self.sizes[old]
        new = old + w if old + w > 1e-12 * old else 0.0
        if new:
            self.counts[label] = new
            self.sizes[new] = self.sizes.get(new, 0) + 1
        else:
            self.counts.pop(label, None)
        self.distinct += min(new, 1.0) - min(old, 1.0)
        return 0

    def add(self, label: Hashable, w: float) -> int:
        self.weight = plus(self.weight, w)
        return self._shift(label, w)

    def _take(self, counts: dict[Hashable, float], factor: float, least: float) -> int:
        for label, count in counts.items():
            if count * factor > least:
                self._shift(label, count * factor)
        return 0

    def _start_from(self, counts: dict[Hashable, float], factor: float, least: float) -> int:
        self.counts, self.sizes, self.distinct = {}, {}, 0.0
        return self._take(counts, factor, least)

    def clear(self) -> int:
        return self.scale(0.0)

    def assign(self, other: Accumulator) -> int:
        with cython.gil:
            self.counts = cython.cast(LabelCounts, other).counts.copy()
            self.sizes = cython.cast(LabelCounts, other).sizes.copy()
        self.distinct = cython.cast(LabelCounts, other).distinct
        return Accumulator.assign(self, other)

    def merge(self, other: Accumulator) -> int:
        with cython.gil:
            self._take(cython.cast(LabelCounts, other).counts, 1.0, 0.0)
        return Accumulator.merge(self, other)

    def scale(self, factor: float) -> int:
        with cython.gil:
            self._start_from(self.counts, factor, 1e-9)  # a label that has faded this far is gone
        return Accumulator.scale(self, factor)

    def subtract(self, other: Accumulator) -> bool:
        for label, count in cython.cast(LabelCounts, other).counts.items():
            if self.counts.get(label, 0.0) < count * (1.0 - 1e-12):
                return False
            self._shift(label, -count)
        return Accumulator.subtract(self, other)

    def dump(self) -> Any:
        return [Accumulator.dump(self), self.distinct, [[*entry] for entry in self.counts.items()]]

    def restore(self, saved: Any) -> int:
        weight, distinct, entries = saved
        counts = {label: float(count) for label, count in entries}
        if not (
            all([0.0 < c < inf for c in counts.values()]) and -1e-6 < distinct < len(counts) + 1
        ):
            raise ValueError("the labels' counts are impossible")
        self._start_from(counts, 1.0, 0.0)
        self.distinct = distinct
        return Accumulator.restore(self, weight)
