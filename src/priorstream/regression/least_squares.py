"""A normal belief about regression coefficients, kept as a triangular factor."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import finite_array

if not cython.compiled:
    from collections.abc import Hashable, Mapping
    from math import fabs, isnan
    from typing import Any

    from priorstream.inputs.numbers import address, number
    from priorstream.inputs.types import Floats
    from priorstream.numerics.c_types import Doubles, Triangle
    from priorstream.numerics.givens import rotate_in, solve


class LeastSquares:
    """A `Triangle` over named features.

    Column 0 is the intercept. A feature is measured from its value in the first row, and its prior
    precision is `ridge` times the square of its reach from there, so it has no unit.
    """

    ridge: float
    intercept_ridge: float
    limit: int
    size: int
    capacity: int
    started: bool
    columns: dict[Hashable, int]
    # What `read` found: features without a column yet, and the work that `predict` leaves.
    strangers: dict[Hashable, float]
    variance: float
    # The rows of `storage` are these six vectors and then R.
    storage: Floats
    anchors: Doubles
    reaches: Doubles
    precisions: Doubles
    theta: Doubles
    row: Doubles
    work: Doubles
    factor: Doubles

    def __init__(self, ridge: float, intercept_ridge: float, limit: int) -> None:
        self.ridge, self.intercept_ridge, self.limit = ridge, intercept_ridge, limit
        self.columns, self.strangers, self.size = {}, {}, 1
        self._store(np.zeros((14, 8)))
        self.precisions[0] = intercept_ridge

    def _store(self, storage: Floats) -> int:
        cells, self.capacity, self.storage = address(storage), storage.shape[1], storage
        self.anchors, self.reaches = cells, cells + self.capacity
        self.precisions, self.theta = cells + 2 * self.capacity, cells + 3 * self.capacity
        self.row, self.work = cells + 4 * self.capacity, cells + 5 * self.capacity
        self.factor = cells + 6 * self.capacity
        return 0

    def read(self, x: Mapping[Hashable, Any], ignored: set[Hashable]) -> int:
        """Check the features and lay them out in `row`. An absent or missing one is 0."""
        self.strangers.clear()
        self.row[0] = 1.0
        for j in range(1, self.size):
            self.row[j] = -self.anchors[j]
        for name, raw in x.items():
            column = self.columns.get(name)
            if column is None and name in ignored:
                continue
            value = raw if type(raw) is float and fabs(raw) <= 1e140 else _feature(name, raw)
            if column is not None:
                at = column
                self.row[at] = value - self.anchors[at]
            elif value != 0.0:
                self.strangers[name] = value
        return 0

    def predict(self) -> float:
        """The mean at the row that was read; `variance` is then its variance."""
        for j in range(self.size):
            self.work[j] = self.row[j]
        mean, self.variance = 0.0, 0.0
        for i in range(self.size):
            part = self.work[i]
            if part != 0.0:
                mean += part * self.theta[i]
                self.variance += (
                    part * part / self.precisions[i] if self.precisions[i] else 1.0 / self.ridge
                )
                _subtract(
                    self.work + i + 1,
                    self.factor + i * self.capacity + i + 1,
                    part,
                    self.size - i - 1,
                )
        return mean

    def stranger_variance(self) -> float:
        return len(self.strangers) / self.ridge if self.started else 0.0

    def check_room(self, names: int) -> int:
        if self.size - 1 + names > self.limit:
            raise ValueError(
                f"there would be {self.size - 1 + names:,} features, but max_features is "
                f"{self.limit:,}; time and memory grow with its square"
            )
        return 0

    def admit(self) -> int:
        """Give the strangers columns, and widen the priors of features that reach further."""
        self.check_room(len(self.strangers))
        if self.strangers:
            self._add_columns()
        self.started = True
        for j in range(1, self.size):
            if fabs(self.row[j]) > self.reaches[j]:
                reach = max(fabs(self.row[j]), 1.5 * self.reaches[j])
                for k in range(self.size):
                    self.work[k] = 1.0 if k == j else 0.0
                gained = self.ridge * (reach - self.reaches[j]) * (reach + self.reaches[j])
                rotate_in(self._triangle(), self.work, 0.0, gained)
                self.reaches[j] = reach
        return 0

    def _add_columns(self) -> int:
        needed = self.size + len(self.strangers)
        if needed > self.capacity:
            more = needed + needed // 2 - self.capacity
            self._store(np.pad(self.storage, (0, more)))
        for name in sorted(self.strangers, key=repr):  # the order in a dict must not matter
            self.anchors[self.size] = 0.0 if self.started else self.strangers[name]
            self.row[self.size] = self.strangers[name] - self.anchors[self.size]
            self.columns[name] = self.size
            self.size += 1
        self.strangers.clear()
        return 0

    def observe(self, y: float, weight: float) -> None:
        """Learn that the admitted row gave `y`, with this precision."""
        for j in range(self.size):
            self.work[j] = self.row[j]
        rotate_in(self._triangle(), self.work, y, weight)

    def _triangle(self) -> Triangle:
        return Triangle(
            self.precisions, self.theta, self.factor + 1, self.size, self.capacity + 1, 0
        )

    def fade(self, factor: float) -> None:
        """Forget, but never below the prior's precision: an unused feature cannot wind up."""
        self.precisions[0] = max(factor * self.precisions[0], self.intercept_ridge)
        for j in range(1, self.size):
            if 0.0 < 10.0 * fabs(self.row[j]) < self.reaches[j]:  # an outlier's reach fades too
                self.reaches[j] = max(factor * self.reaches[j], 10.0 * fabs(self.row[j]))
            prior = self.ridge * self.reaches[j] * self.reaches[j]
            self.precisions[j] = max(factor * self.precisions[j], prior)

    def wander(self, variance: float) -> None:
        """Let the intercept take a random step."""
        self.precisions[0] /= 1.0 + variance * self.precisions[0]

    def coefficients(self) -> tuple[float, dict[Hashable, float]]:
        """The posterior means of the intercept and of each feature's coefficient."""
        means = np.empty(self.size)
        solve(self._triangle(), address(means))
        intercept = means[0] - means @ self.storage[0, : self.size]
        return float(intercept), {name: float(means[j]) for name, j in self.columns.items()}

    def dump(self) -> Any:
        kept = np.delete(self.storage[: 6 + self.size, : self.size], [4, 5], axis=0)
        return {"names": list(self.columns), "started": self.started, "cells": kept}

    def restore(self, saved: Any) -> None:
        self.check_room(len(saved["names"]))
        size = len(saved["names"]) + 1
        kept = finite_array(saved["cells"], "the coefficients", (size + 4, size))
        if len(set(saved["names"])) < size - 1 or kept[2].min() < 0:
            raise ValueError("the features are not distinct, or a precision is negative")
        self._store(np.ascontiguousarray(np.insert(kept, [4, 4], 0.0, axis=0)))
        self.columns = {name: column for column, name in enumerate(saved["names"], 1)}
        self.size, self.started = size, saved["started"]


def _feature(name: Hashable, raw: Any) -> float:
    if isinstance(raw, str):
        raise TypeError(
            f"feature {name!r} is the text {raw!r:.80}: encode it, as OneHotEncoder does"
        )
    value = raw if type(raw) is int and -(2**62) < raw < 2**62 else number(raw, f"feature {name!r}")
    if fabs(value) > 1e140:
        raise ValueError(f"feature {name!r} must be between -1e140 and 1e140, not {raw!r}")
    return 0.0 if isnan(value) else value


def _subtract(into: Doubles, source: Doubles, multiple: float, count: int) -> None:
    for k in range(count):
        into[k] -= multiple * source[k]
