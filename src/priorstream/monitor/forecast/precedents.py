"""Outliers that come back at the same point of a cycle, and so are no news."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import ceil, exp2, log2

    from priorstream.monitor.parts import Part, Table, clip
    from priorstream.monitor.tuning import TUNING


class Precedents(Part):
    """A profile never learns an outlier, unless it comes in several visits running."""

    strikes: Table  # for each slot, the visits running that had outliers
    sizes: Table  # their size, as a power of √2
    peak: float  # of the present visit
    outliers: float

    def __init__(self, slots: int) -> None:
        self.strikes, self.sizes = Table(slots, 1), Table(slots, 1)

    def read(self, slot: int) -> float:
        """How large an outlier would be no news here."""
        if self.strikes.octets[slot] < TUNING.patience:
            return 0.0
        return exp2(0.5 * self.sizes.octets[slot] + 0.5)

    def note(self, size: float, weight: float) -> None:
        self.peak = max(self.peak, size)
        self.outliers += weight

    def close(self, slot: int, needed: float, credit: float) -> None:
        """End a visit, which strikes if it had `needed` outliers, and then gets `credit` too."""
        strikes = self.strikes.octets[slot]
        if self.outliers >= needed and self.peak > 0.0:
            size = clip(ceil(2.0 * log2(self.peak)), 120.0)
            if strikes > 0:  # one giant among them sets no precedent
                size = min(size, self.sizes.octets[slot] + 2.0)
            count = min(strikes + 1.0 + credit, 2.0 * TUNING.patience)
            self.strikes.octets[slot] = cython.cast(cython.schar, count)
        else:
            size = max(
                self.sizes.octets[slot] - TUNING.ladder, -120.0
            )  # the profile has learned it
            self.strikes.octets[slot] = strikes - 1 if strikes >= TUNING.patience else 0
        self.sizes.octets[slot] = cython.cast(cython.schar, size)
        self.peak = self.outliers = 0.0
