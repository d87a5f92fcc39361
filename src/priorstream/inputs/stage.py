"""Values that are not numbers, held aside so that compiled loops can pass them by row number."""

from __future__ import annotations

from collections.abc import Mapping

import cython
import numpy as np

from priorstream.inputs.numbers import floats, is_missing, sequence

if not cython.compiled:
    from collections.abc import Hashable, Sequence
    from math import nan
    from typing import Any

    from priorstream.inputs.numbers import Column, address, wrapped
    from priorstream.inputs.types import Floats, Values
    from priorstream.numerics.c_types import Doubles

MOST_FEATURES = 1000


def is_absent(value: Any) -> bool:
    return is_missing(value) or (isinstance(value, (float, np.floating)) and value != value)


def named(features: int | Sequence[Hashable], name: str, most: int) -> list[Hashable]:
    """Distinct names, from a list of them or from how many there are."""
    count = features if isinstance(features, (int, np.integer)) else len(features)
    if isinstance(features, str) or not 1 <= count <= most:
        raise ValueError(f"{name} must be a count or a list of names, from 1 to {most:,} of them")
    names: list[Hashable] = [
        *(range(count) if isinstance(features, int | np.integer) else features)
    ]
    if len(set(names)) < count or any([is_absent(each) for each in names]):
        raise ValueError(f"the {name} must be distinct and not missing, unlike {names!r:.80}")
    return names


class Stage:
    """The vectors that are being read or learned. One with a missing part is missing whole."""

    names: list[Hashable]
    width: int
    array: Floats
    cells: Doubles
    rows: int

    def __init__(self, names: list[Hashable]) -> None:
        self.names, self.width = names, len(names)
        self._hold(np.zeros((1, self.width)))

    def _hold(self, array: Floats) -> int:
        if array.shape[1] != self.width:
            raise ValueError(f"each value needs {self.width} numbers, not {array.shape[1]}")
        if len(array):
            self.cells, self.rows, self.array = address(array), len(array), array
        return 0

    def _listed(self, x: Any) -> Any:
        if isinstance(x, Mapping):
            return [x.get(name) for name in self.names]
        return [nan] * self.width if is_absent(x) else x

    def one(self, x: Any) -> float:
        """Hold one vector, or a mapping by name, and return its row number."""
        self._hold(floats(self._listed(x), "x").reshape(1, -1))
        for i in range(self.width):
            if self.cells[i] != self.cells[i]:
                return nan
        return 0.0

    def many(self, xs: Values) -> Column:
        """Hold rows, from an array, a list of vectors or mappings, or a dataframe."""
        columns = getattr(xs, "column_names", getattr(xs, "columns", None))
        if columns is not None and set(self.names) <= set(columns):
            xs = np.column_stack([floats(xs[name], str(name)) for name in self.names])
        elif not hasattr(xs, "__array__"):
            xs = [self._listed(x) for x in sequence(xs, "x")]
        array = floats(xs, "x", 2) if len(xs) else np.empty((0, self.width))
        self._hold(array)
        return wrapped(np.where(np.isnan(array).any(axis=1), nan, np.arange(len(array))))

    def row(self, number: float) -> Doubles:
        at = cython.cast(cython.Py_ssize_t, number) if 0.0 <= number < self.rows else 0
        return self.cells + at * self.width

    def shown(self, number: float) -> object:
        return [self.row(number)[i] for i in range(self.width)]
