"""What a row that alarmed, or nearly did, takes from the surprise of the next few."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import TUNING


class Echo(Part):
    """Outliers come in clusters, so one on the heels of another is less news than the first."""

    discount: float

    def heard(self, surprise: float, level: float) -> float:
        """The surprise that is reported. What alarms at `level` still does."""
        return max(surprise - self.discount, level + 1e-9 if surprise > level else 0.0)

    def learn(self, surprise: float, level: float) -> None:
        fading = (1.0 - TUNING.rates[1]) * self.discount if self.discount > 1e-3 else 0.0
        self.discount = max(fading, min(surprise - level + TUNING.echo, TUNING.margin))
