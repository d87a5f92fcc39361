"""Where a stream is, apart from its seasons, and where its last few values are taking it."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, sqrt

    from priorstream.monitor.parts import Part
    from priorstream.numerics.c_types import Doubles


class Level(Part):
    """A slow level, and a regression of the next departure from it on the recent ones."""

    level: float
    doubt: float  # the level's standard error
    momentum: float  # the departure that the regression expects next
    swing: float  # the mean size of a departure: the unit of the moments below
    # The regressors: a short mean of the departures, and the last one's distance from it.
    recent: float
    jolt: float
    on_recent: float  # the coefficients
    on_jolt: float
    square: float
    recent_square: float
    jolt_square: float
    cross: float
    recent_next: float
    jolt_next: float

    def __init__(self) -> None:
        self.keep(cython.address(self.level))

    def move(self, level: float) -> None:
        """Start again from a new level."""
        self.level = level
        self.recent = self.jolt = self.momentum = 0.0

    def learn(self, value: float, share: float, regress: bool) -> None:
        departure = value - self.level
        swing = self.swing + (fabs(departure) - self.swing) * share
        if regress:
            if swing > 1e-305:
                self._regress(departure, swing, share)
            self.swing = swing
        self.level += departure * share
        self.jolt = 0.8 * (value - self.level - self.recent)
        self.recent += 0.25 * self.jolt
        self._predict(share)

    def _regress(self, departure: float, swing: float, share: float) -> None:
        inverse = 1.0 / swing
        keep = (1.0 - share) * (self.swing * inverse) * (self.swing * inverse)
        recent, jolt, outcome = self.recent * inverse, self.jolt * inverse, departure * inverse
        self.square = keep * self.square + share * outcome * outcome
        self.recent_square = keep * self.recent_square + share * recent * recent
        self.jolt_square = keep * self.jolt_square + share * jolt * jolt
        self.cross = keep * self.cross + share * recent * jolt
        self.recent_next = keep * self.recent_next + share * recent * outcome
        self.jolt_next = keep * self.jolt_next + share * jolt * outcome
        self.doubt = swing * sqrt(0.5 * share * self.square)

    def _predict(self, share: float) -> None:
        ridge = 0.25 * share * share * (self.recent_square + self.jolt_square) + 1e-12
        a, b, c = self.recent_square + ridge, self.cross, self.jolt_square + ridge
        inverse = 1.0 / (a * c - b * b)
        on_recent = min(max((c * self.recent_next - b * self.jolt_next) * inverse, -1.0), 1.0)
        on_jolt = min(max((a * self.jolt_next - b * self.recent_next) * inverse, -1.0), 1.25)
        # James-Stein shrinkage: a regression that explains no more than chance would is ignored.
        explained = on_recent * self.recent_next + on_jolt * self.jolt_next
        chance = max(4.0 * share * (self.square - explained), 0.0)
        trust = 1.0 - chance / explained if explained > chance else 0.0
        self.on_recent, self.on_jolt = trust * on_recent, trust * on_jolt
        self.momentum = self.on_recent * self.recent + self.on_jolt * self.jolt

    def ahead(self, steps: int, departures: Doubles) -> None:
        """The departures that the regression expects, each taken as seen for the next."""
        recent, jolt = self.recent, self.jolt
        for step in range(steps):
            departures[step] = self.on_recent * recent + self.on_jolt * jolt
            jolt = 0.8 * (departures[step] - recent)
            recent += 0.25 * jolt
