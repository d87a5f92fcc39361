"""The test of several large residuals in quick succession, which heavy tails alone rarely give."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, log

    from priorstream.monitor.parts import Part
    from priorstream.monitor.records import ERRATIC, Evidence
    from priorstream.monitor.tuning import TUNING


class Run(Part):
    """Shiryaev and Roberts' sum over the rows' p-values, as the prior odds of the next row."""

    odds: float

    def score(self, row: Evidence) -> Evidence:
        odds = TUNING.run_weight * self.odds
        return Evidence(row.surprise + log(odds) if odds > 1.0 else 0.0, row.size, ERRATIC)

    def learn(self, row: Evidence) -> None:
        ratio = (
            exp(TUNING.run_power * min(row.surprise - 1.0, 100.0)) if row.surprise > 1.0 else 1.0
        )
        self.odds = min(TUNING.run_decay * (1.0 + self.odds) * ratio, TUNING.run_cap)
