"""What values a stream can take: counts or not, negative or not, and up to what."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp2, fabs, floor, inf, log2, nan

    from priorstream.monitor.parts import Part, clip
    from priorstream.monitor.records import Observation, Prediction
    from priorstream.monitor.tuning import TUNING


class Support(Part):
    unit: float  # a power of two near the first values, which keeps squares in range
    mean_size: float  # of the exposure or the trials
    fractional: float  # rows until the last fraction is forgotten
    negative: float  # and the last negative value
    highest: float
    at_highest: float  # how many rows have had that value
    previous: float
    zeros: float  # their share of the rows
    trials: bool

    def unit_for(self, row: Observation) -> float:
        """While every value has been 0, the next is free to set the unit. Shares need none."""
        if self.unit or row.trials or not fabs(row.x) > 0.0:
            return self.unit or 1.0
        return exp2(clip(floor(log2(fabs(row.x / row.size))), 1000.0))

    def rate(self, row: Observation) -> float:
        return clip(row.x / row.size / self.unit_for(row), 1e30)

    def usual_row(self) -> Observation:
        """A row that is yet to come."""
        size = max(floor(self.mean_size + 0.5), 1.0) if self.trials else self.mean_size or 1.0
        return Observation(nan, nan, 0.0, size, self.trials, False)

    def ceiling(self, row: Observation, rows: float) -> float:
        """Trials have one. So has a check or a percentage that keeps stopping at 1 or 100."""
        if row.trials:
            return row.size
        if self.highest != 1.0 and self.highest != 100.0:
            return inf
        # Counts that had this many ones would have had a two as well.
        enough = self.at_highest * self.at_highest > 2.0 * TUNING.outlier * rows
        return self.highest if enough or (self.fractional and self.at_highest > 1.0) else inf

    def describe(self, row: Observation, mean: float, rows: float, prediction: Prediction) -> None:
        """Fill in the unit, the ceiling and the family. `mean` is the long-run mean rate."""
        family, unit = cython.address(prediction.family), self.unit_for(row)
        prediction.unit = unit * row.size
        prediction.size = row.size / self.mean_size if 0.0 < self.mean_size != row.size else 1.0
        prediction.ceiling = self.ceiling(row, rows) / prediction.unit
        family.step = 0.0 if self.fractional and not row.trials else 1.0 / prediction.unit
        family.offset, family.mirror, family.gain, family.bounded = 0.0, 0.0, prediction.size, False
        if self.negative:
            return
        if (row.trials or prediction.ceiling == family.step) and mean * unit > 0.5:
            family.mirror, mean = 1.0 / unit, 1.0 / unit - mean
        # However long the run of zeros, the next event may be due.
        family.offset = TUNING.floor * max(mean, 0.0) + family.step * prediction.size / rows
        if family.offset > 0.0:
            family.gain, family.bounded = prediction.size * (max(mean, 0.0) + family.offset), True

    def learn(self, row: Observation, rows: float, trusted: bool, steady: bool) -> None:
        """A `steady` row is in no incident."""
        if steady:
            self.zeros += ((row.x == 0.0) - self.zeros) / min(0.5 * rows + 0.5, TUNING.memory)
        self.previous, self.trials = row.x, row.trials
        if row.x != 0.0 and not self.unit:
            self.unit = self.unit_for(row)
        if not trusted:
            return
        if row.size != self.mean_size:
            self.mean_size += (row.size - self.mean_size) / min(rows, TUNING.memory)
        self.fractional = (
            TUNING.memory if row.x != floor(row.x) else max(self.fractional - 1.0, 0.0)
        )
        self.negative = TUNING.memory if row.x < 0.0 else max(self.negative - 1.0, 0.0)
        if row.x > self.highest:
            self.highest, self.at_highest = row.x, 0.0
        self.at_highest += row.x == self.highest
