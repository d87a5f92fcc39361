"""The test of several large residuals in quick succession, which heavy tails alone rarely give."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.monitor.parts import Part
    from priorstream.monitor.records import ERRATIC, Evidence
    from priorstream.monitor.tuning import TUNING


class Run(Part):
    """Page's CUSUM of the rows' surprises on one side, which is credited to the next row."""

    credit: float  # negative on the low side

    def _credit(self, size: float) -> float:
        return max(self.credit if size > 0.0 else -self.credit, 0.0)

    def score(self, row: Evidence) -> Evidence:
        credit = self._credit(row.size)
        return Evidence(row.surprise + credit if credit else 0.0, row.size, ERRATIC)

    def learn(self, row: Evidence) -> None:
        credit = self._credit(row.size) + 2.0 * (row.surprise - TUNING.run_start)
        credit = min(max(credit, 0.0), TUNING.run_cap)
        self.credit = credit if row.size > 0.0 else -credit
