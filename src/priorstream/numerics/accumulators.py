"""Sufficient statistics: the protocol that they share, and plain compensated totals."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, isfinite
    from typing import Any

    from priorstream.numerics.c_types import Doubles, Sum


def plus(total: Sum, term: float) -> Sum:
    """Add with Knuth's two-sum, which keeps the bits that rounding drops."""
    rounded = total.value + term
    taken = rounded - total.value
    error = total.error + ((total.value - (rounded - taken)) + (term - taken))
    total.value = rounded + error
    total.error = error - (total.value - rounded)
    return total


def joined(first: Sum, second: Sum, sign: float) -> Sum:
    return plus(plus(first, sign * second.value), sign * second.error)


def times(total: Sum, factor: float) -> Sum:
    total.value *= factor
    total.error *= factor
    return total


def less(total: Sum, part: Sum) -> Sum:
    """Subtract, giving 0 where only the rounding of `part` itself is left."""
    rest = joined(total, part, -1.0)
    return times(rest, 0.0) if fabs(rest.value) < min(1e-14 * fabs(part.value), 1e-6) else rest


class Accumulator:
    """What a model has seen, without its prior.

    A subclass's fields are doubles laid out after `weight`, so that clearing, copying and
    saving can treat them as one run of `size()` cells.
    """

    weight: Sum

    def cells(self) -> Doubles:
        cells: Doubles = cython.address(self.weight.value)
        return cells

    def size(self) -> int:
        return 2

    def blank(self) -> Accumulator:
        """An empty accumulator of the same shape."""
        return type(self)()

    def copy(self) -> Accumulator:
        twin = self.blank()
        twin.assign(self)
        return twin

    def clear(self) -> int:
        cells = self.cells()
        for i in range(self.size()):
            cells[i] = 0.0
        return 0

    def assign(self, other: Accumulator) -> int:
        cells, source = self.cells(), other.cells()
        for i in range(self.size()):
            cells[i] = source[i]
        return 0

    def merge(self, other: Accumulator) -> int:
        """Take in everything that `other` has seen."""
        self.weight = joined(self.weight, other.weight, 1.0)
        return 0

    def scale(self, factor: float) -> int:
        """Multiply the weight of everything seen."""
        self.weight = times(self.weight, factor)
        return 0

    def subtract(self, other: Accumulator) -> bool:
        """Undo a merge. False means that the result cannot be trusted and must be thrown away."""
        self.weight = less(self.weight, other.weight)
        return self.weight.value >= 0.0

    def plausible(self) -> bool:
        """Whether some data could have led to this state."""
        return self.weight.value >= 0.0

    def dump(self) -> Any:
        cells = self.cells()
        return [cells[i] for i in range(self.size())]

    def restore(self, saved: Any) -> int:
        if len(saved) != self.size():
            raise ValueError(f"expected {self.size()} statistics, found {len(saved)}")
        cells = self.cells()
        for i in range(self.size()):
            cells[i] = saved[i]
            if not isfinite(cells[i]):
                raise ValueError("a statistic is not finite")
        if not self.plausible():
            raise ValueError("the statistics are impossible")
        return 0


class Maximum(Accumulator):
    """The largest of some values that are not negative. Scaling leaves it as it is."""

    largest: float

    def add(self, x: float, w: float) -> None:
        self.weight, self.largest = plus(self.weight, w), max(self.largest, x)

    def size(self) -> int:
        return 3

    def merge(self, other: Accumulator) -> int:
        self.largest = max(self.largest, cython.cast(Maximum, other).largest)
        return Accumulator.merge(self, other)


class Totals(Accumulator):
    """Weighted sums of counts, of their exposures and of the likelihood's constant factor."""

    count: Sum
    exposure: Sum
    log_base: Sum

    def add(self, w: float, count: float, exposure: float, log_base: float) -> None:
        self.weight = plus(self.weight, w)
        self.count = plus(self.count, w * count)
        self.exposure = plus(self.exposure, w * exposure)
        self.log_base = plus(self.log_base, w * log_base)

    def size(self) -> int:
        return 8

    def merge(self, other: Accumulator) -> int:
        self._merge(cython.cast(Totals, other))
        return Accumulator.merge(self, other)

    def _merge(self, other: Totals) -> None:
        self.count = joined(self.count, other.count, 1.0)
        self.exposure = joined(self.exposure, other.exposure, 1.0)
        self.log_base = joined(self.log_base, other.log_base, 1.0)

    def scale(self, factor: float) -> int:
        self.count = times(self.count, factor)
        self.exposure = times(self.exposure, factor)
        self.log_base = times(self.log_base, factor)
        return Accumulator.scale(self, factor)

    def subtract(self, other: Accumulator) -> bool:
        part = cython.cast(Totals, other)
        Accumulator.subtract(self, part)
        self.count = less(self.count, part.count)
        self.exposure = less(self.exposure, part.exposure)
        self.log_base = less(self.log_base, part.log_base)
        if self.weight.value == 0.0:
            nothing_left = self.count.value == 0.0 and self.exposure.value == 0.0
            self.clear()
            return nothing_left
        # Compensation holds 32 digits, so ten survive the loss of 22.
        return (
            self.plausible()
            and part.count.value <= 1e22 * (self.count.value or 1.0)
            and part.exposure.value <= 1e22 * (self.exposure.value or 1.0)
        )

    def plausible(self) -> bool:
        return min(self.weight.value, self.count.value, self.exposure.value) >= 0.0
