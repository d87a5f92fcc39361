"""From surprising rows to incidents, each of which alerts once."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import Tuning


class Incidents(Part):
    # What `assess` found.
    alert: bool
    number: float  # 0 outside an incident
    # What has been learned.
    opened: float
    remaining: float  # ordinary rows until the open incident ends
    worst: float

    def __init__(self) -> None:
        self.keep(cython.address(self.opened))

    def assess(self, alarming: bool, size: float, tuning: Tuning) -> None:
        if self.remaining > 0.0:
            self.number = self.opened
            self.alert = alarming and size > tuning.worse * self.worst
        else:
            self.number = self.opened + 1.0 if alarming else 0.0
            self.alert = alarming

    def learn(self, alarming: bool, unsettled: bool, size: float, tuning: Tuning) -> None:
        if self.alert:
            self.opened, self.worst = self.number, size
        if alarming:
            self.remaining = tuning.calm
        elif not unsettled:
            self.remaining = max(self.remaining - 1.0, 0.0)
