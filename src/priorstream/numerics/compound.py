"""Accumulators with several parts."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import finite_array

if not cython.compiled:
    from typing import Any

    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.numerics.accumulators import Accumulator, joined, less, plus, times
    from priorstream.numerics.c_types import Sums


class Both(Accumulator):
    """Its weight is the first's. Whoever adds to the parts copies that over."""

    first: Accumulator
    second: Accumulator

    def __init__(self, first: Accumulator, second: Accumulator) -> None:
        self.first, self.second = first, second

    def blank(self) -> Accumulator:
        return Both(self.first.blank(), self.second.blank())

    def clear(self) -> int:
        self.first.clear()
        self.weight = self.first.weight
        return self.second.clear()

    def assign(self, other: Accumulator) -> int:
        self.first.assign(cython.cast(Both, other).first)
        self.weight = self.first.weight
        return self.second.assign(cython.cast(Both, other).second)

    def merge(self, other: Accumulator) -> int:
        self.first.merge(cython.cast(Both, other).first)
        self.weight = self.first.weight
        return self.second.merge(cython.cast(Both, other).second)

    def scale(self, factor: float) -> int:
        self.first.scale(factor)
        self.weight = self.first.weight
        return self.second.scale(factor)

    def subtract(self, other: Accumulator) -> bool:
        trusted = self.first.subtract(cython.cast(Both, other).first)
        self.weight = self.first.weight
        return trusted and self.second.subtract(cython.cast(Both, other).second)

    def dump(self) -> Any:
        return [self.first.dump(), self.second.dump()]

    def restore(self, saved: Any) -> int:
        first, second = saved
        self.first.restore(first)
        self.weight = self.first.weight
        return self.second.restore(second)


class Vector(Accumulator):
    """A fixed number of compensated sums."""

    storage: Floats
    sums: Sums
    length: int

    def __init__(self, length: int) -> None:
        self.storage, self.length = np.zeros((length, 2)), length
        self.sums = cython.cast(Sums, address(self.storage))  # type: ignore[type-abstract]

    def add(self, index: int, term: float) -> None:
        self.sums[index] = plus(self.sums[index], term)

    def values(self) -> Floats:
        return self.storage[:, 0].copy()

    def blank(self) -> Accumulator:
        return Vector(self.length)

    def clear(self) -> int:
        return self.scale(0.0)

    def assign(self, other: Accumulator) -> int:
        for i in range(self.length):
            self.sums[i] = cython.cast(Vector, other).sums[i]
        return Accumulator.assign(self, other)

    def merge(self, other: Accumulator) -> int:
        for i in range(self.length):
            self.sums[i] = joined(self.sums[i], cython.cast(Vector, other).sums[i], 1.0)
        return Accumulator.merge(self, other)

    def scale(self, factor: float) -> int:
        for i in range(self.length):
            self.sums[i] = times(self.sums[i], factor)
        return Accumulator.scale(self, factor)

    def subtract(self, other: Accumulator) -> bool:
        for i in range(self.length):
            self.sums[i] = less(self.sums[i], cython.cast(Vector, other).sums[i])
        return Accumulator.subtract(self, other)

    def dump(self) -> Any:
        return [Accumulator.dump(self), self.storage.copy()]

    def restore(self, saved: Any) -> int:
        weight, sums = saved
        self.storage[:] = finite_array(sums, "the sums", self.storage.shape)
        return Accumulator.restore(self, weight)
