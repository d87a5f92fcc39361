"""What the monitor's parts share: bounded state that is nothing but doubles."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import floats

if not cython.compiled:
    from typing import Any

    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.numerics.c_types import Doubles


def index(value: float, size: int) -> int:
    """A position in a table that is in bounds whatever a damaged state may hold."""
    return cython.cast(cython.Py_ssize_t, min(value, size - 1.0)) if value > 0.0 else 0


def pace(seen: float, memory: float) -> float:
    """The newest value's share of a running mean.

    While the stream is young its start fades faster than in a plain mean, because the first
    forecasts are poor. Later the mean reaches back `memory` values.
    """
    return 1.0 / min(0.5 * (seen + 1.0), memory) if seen > 1.0 else 1.0


class Part:
    """A piece of the monitor whose state is its last fields, its table and its own parts.

    The order of all three is the saved format.
    """

    storage: Floats | None
    table: Doubles
    fields: Doubles
    field_count: int

    def keep(self, first_field: Doubles, table_size: int = 0, fill: float = 0.0) -> int:
        """Mark the fields from this one on, all doubles, as state. Earlier ones are scratch."""
        self.fields = first_field
        offset = cython.cast(cython.size_t, first_field) - id(self)
        self.field_count = (type(self).__basicsize__ - offset) // 8
        if table_size:
            self.storage = np.full(table_size, fill)
            self.table = address(self.storage)
        return 0

    def parts(self) -> list[Part]:
        return []

    def size(self) -> int:
        size = self.field_count + (0 if self.storage is None else len(self.storage))
        for part in self.parts():
            size += cython.cast(Part, part).size()
        return size

    def copy(self, cells: Doubles, outwards: bool) -> Doubles:
        """Copy the state to or from `cells`, and return the first cell after it."""
        table_size = 0 if self.storage is None else len(self.storage)
        for i in range(self.field_count + table_size):
            own = self.fields + i if i < self.field_count else self.table + (i - self.field_count)
            if outwards:
                cells[i] = own[0]
            else:
                own[0] = cells[i]
        cells += self.field_count + table_size
        for part in self.parts():
            cells = part.copy(cells, outwards)
        return cells

    def dump(self) -> Floats:
        saved = np.empty(self.size())
        self.copy(address(saved), True)
        return saved

    def restore(self, saved: Any) -> None:
        saved = floats(saved, "the monitor's state")
        if len(saved) != self.size():
            raise ValueError(f"the monitor's state has {len(saved)} numbers, not {self.size()}")
        self.copy(address(saved), False)
