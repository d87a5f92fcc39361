"""The probability of an event in every one of the last few rows."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import log

    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import TUNING


class Streak(Part):
    """The forecast gives each row's chance, and two counts add what it has missed.

    It is inflated as in Lambert's model: some rows have the event whatever the forecast says.
    """

    length: float
    evidence: float
    openings: float  # rows that could have begun a streak, weighted by how much that would tell
    opened: float  # how many more of them did than was forecast
    continuations: float  # the same for rows within one
    continued: float

    def score(self, chance: float) -> float:
        """The surprise if this row has the event too."""
        extra = max(self.opened - TUNING.patience, 0.0) / (self.openings + 1.0)
        if self.length:
            extra = max(extra, (self.continued - TUNING.patience) / (self.continuations + 1.0))
        chance += extra * (1.0 - chance)
        return self.evidence - log(chance + 1e-300) if chance < 1.0 else self.evidence

    def learn(self, hit: bool, chance: float, teaches: bool) -> None:
        self.evidence = self.score(chance) if hit else 0.0
        if teaches:
            if self.length:
                self.continuations += (1.0 - chance) ** 2
                self.continued += (hit - chance) * (1.0 - chance)
            else:
                self.openings += (1.0 - chance) ** 2
                self.opened += (hit - chance) * (1.0 - chance)
            if self.openings + self.continuations > TUNING.memory * TUNING.calm:
                self.openings, self.opened = 0.5 * self.openings, 0.5 * self.opened
                self.continuations, self.continued = 0.5 * self.continuations, 0.5 * self.continued
        self.length = self.length + 1.0 if hit else 0.0
