"""Welford's recurrence for vectors."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.numerics.accumulators import Accumulator, plus, times
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.compound import Vector


class CoMoments(Vector):
    """The sums are the means, then scratch for their gaps, then the scatter's lower triangle."""

    width: int

    def __init__(self, width: int) -> None:
        Vector.__init__(self, 2 * width + width * (width + 1) // 2)
        self.width = width

    def gap(self, i: int, x: float) -> float:
        return (x - self.sums[i].value) - self.sums[i].error

    def scatter(self, i: int, j: int) -> float:
        """The sum of products of deviations, for j <= i."""
        return self.sums[2 * self.width + i * (i + 1) // 2 + j].value

    def add_row(self, x: Doubles, w: float) -> None:
        for i in range(self.width):
            if self.weight.value == 0.0:
                self.sums[i] = plus(times(self.sums[i], 0.0), x[i])
            self.sums[self.width + i].value = self.gap(i, x[i])
        self._join(w)

    def _join(self, w: float) -> None:
        """Chan's merge with a group at the gaps. A negative weight takes one out."""
        gaps, cell = self.sums + self.width, self.sums + 2 * self.width
        share = w / (self.weight.value + w)
        pull = self.weight.value * share
        self.weight = plus(self.weight, w)
        for i in range(self.width):
            self.sums[i] = plus(self.sums[i], gaps[i].value * share)
            scaled = pull * gaps[i].value
            for j in range(i + 1):
                cell[j].value += scaled * gaps[j].value
            cell += i + 1
        for i in range(self.width):
            gaps[i].value = 0.0

    def _combine(self, other: CoMoments, sign: float) -> None:
        for i in range(self.width):
            self.sums[self.width + i].value = self.gap(i, other.sums[i].value) + other.sums[i].error
        for i in range(2 * self.width, self.length):
            self.sums[i].value += sign * other.sums[i].value
        self._join(sign * other.weight.value)

    def blank(self) -> Accumulator:
        return CoMoments(self.width)

    def clear(self) -> int:
        return Vector.scale(self, 0.0)

    def merge(self, other: Accumulator) -> int:
        if self.weight.value == 0.0:
            return self.assign(other)
        if other.weight.value > 0.0:
            self._combine(cython.cast(CoMoments, other), 1.0)
        return 0

    def scale(self, factor: float) -> int:
        if self.weight.value * factor < 1e-290:
            return self.clear()
        for i in range(2 * self.width, self.length):
            self.sums[i].value *= factor
        return Accumulator.scale(self, factor)

    def subtract(self, other: Accumulator) -> bool:
        rest = self.weight.value - other.weight.value
        if rest <= 1e-12 * self.weight.value:
            trusted = rest >= -1e-12 * self.weight.value
            self.clear()
            return trusted
        before = [self.scatter(i, i) for i in range(self.width)]
        self._combine(cython.cast(CoMoments, other), -1.0)
        kept = [self.scatter(i, i) >= 1e-9 * before[i] for i in range(self.width)]
        if rest <= 1.0 and not all(kept):  # one value has no scatter
            for i in range(2 * self.width, self.length):
                self.sums[i].value = 0.0
            return True
        return all(kept)
