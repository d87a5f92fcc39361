"""A stretch of recent residuals, in which a period may be found."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.monitor.forecast.periods import find_period

if not cython.compiled:
    from math import copysign, fabs, sqrt
    from typing import Any

    from priorstream.monitor.parts import Part, Table, index
    from priorstream.monitor.tuning import TUNING

    FEWEST_CELLS, MOST_CELLS, WIDEST_STRIDE = 64, 1024, 16  # as in the .pxd


class History(Part):
    """It is searched when full. Then it grows, or else halves its resolution, or starts again."""

    rows: float
    total: float  # of the cell being filled
    unit: float  # of the cells: the size of a typical residual
    stride: int  # rows to a cell
    size: int
    cells: Table  # signed square roots, so that one byte holds both noise and spikes

    def __init__(self, size: int = 64) -> None:
        self.rows = self.total = self.unit = 0.0
        self.stride, self.size, self.cells = 1, size, Table(size, 1)

    def restore(self, state: dict[str, Any]) -> None:
        sized = FEWEST_CELLS <= state["size"] <= MOST_CELLS and 0 <= state.get("rows", 0) < 1e9
        if not (sized and 1 <= state["stride"] <= WIDEST_STRIDE):
            raise ValueError("the monitor's history has an impossible size")
        History.__init__(self, state["size"])
        Part.restore(self, state)

    def add(self, residual: float, steps: float) -> bool:
        """Take in a residual, and say whether the history is full."""
        if not self.unit:
            self.unit = fabs(residual)
        self.total += residual
        self.rows += steps
        if steps == 1.0 and cython.cast(cython.Py_ssize_t, self.rows) & (self.stride - 1):
            return False
        mean = self.total / (self.unit * self.stride) if self.total else 0.0
        root = copysign(min(8.0 * sqrt(fabs(mean)) + 0.5, 127.0), mean)
        cell = index((self.rows - 1.0) / self.stride, self.size)
        self.cells.octets[cell], self.total = cython.cast(cython.schar, root), 0.0
        return self.rows >= self.size * self.stride

    def search(self) -> float:
        """The period in rows, or 0."""
        roots = self.cells.array()
        period = find_period(roots * np.abs(roots), self.stride, TUNING.periodicity, TUNING.outlier)
        if self.stride == WIDEST_STRIDE:
            self.stride, self.rows, roots = 1, 0.0, roots[:0]
        elif self.size < MOST_CELLS:
            self.size = min(4 * self.size, MOST_CELLS)
        else:
            means = (roots * np.abs(roots))[: self.size // 2 * 2].reshape(-1, 2).mean(axis=1)
            self.stride, roots = (
                min(2 * self.stride, WIDEST_STRIDE),
                np.sign(means) * np.sqrt(np.abs(means)),
            )
        # The next cells are measured against these, of which some may have been off the scale.
        factor = max(float(np.abs(roots).mean()), 1.0) / 8.0 if len(roots) else 1.0
        self.unit, roots = self.unit * factor * factor, (roots / factor).clip(-127, 127)
        self.cells = Table(self.size, 1)
        self.cells.restore(roots.round().astype(np.int8).tobytes())
        return period
