"""What the changepoint detector returns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from priorstream.inputs.types import Floats, Ints


@dataclass(frozen=True)
class Change:
    """Rows are counted from the detector's first, missing ones included."""

    start: int
    """The first row of the new segment."""
    noticed: int
    """The row after which it was reported."""
    probability: float
    """That the old segment had ended by then."""
    before: Any
    """The posterior of the segment that ended."""
    after: Any
    """The posterior of the new segment, as far as it had gone."""


@dataclass(frozen=True, eq=False)
class Segmentation:
    """The changes that a scan reported."""

    value: Floats
    first_row: int
    changes: list[Change]
    run_lengths: Callable[[], Iterator[dict[int, float]]] = field(repr=False)
    """Goes over the scan again, giving the run-length posterior after each row."""

    @property
    def changepoints(self) -> Ints:
        """The first row of each new segment."""
        return np.array([change.start for change in self.changes], np.int64)

    @property
    def edges(self) -> list[int]:
        """Where each segment begins in `value`, and then the length of that."""
        return [0, *np.maximum(self.changepoints - self.first_row, 0).tolist(), len(self.value)]

    @property
    def means(self) -> Floats:
        """The mean of the values in each segment."""
        parts = [part[~np.isnan(part)] for part in np.split(self.value, self.edges[1:-1])]
        return np.array([part.mean() if len(part) else np.nan for part in parts])

    def plot(self, times: Floats | None = None) -> Any:
        """Draw the segments above the run-length posterior, by rows or by epoch seconds."""
        from priorstream.plots import plot_segmentation

        return plot_segmentation(self, times)
