"""From alarming rows to incidents, each of which alerts once unless there is more to tell."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import TUNING


class Incidents(Part):
    opened: float  # how many there have been
    age: float  # of the open one, in rows; 0 if there is none
    quiet: float  # rows since the last that alarmed
    worst: float  # the largest departure that has alerted in it

    def alerts(self, size: float, abrupt: bool) -> bool:
        """Whether an alarming row opens an incident, or is a new or much worse turn in one."""
        return not self.age or abrupt and (self.quiet >= TUNING.calm or size > TUNING.worse * self.worst)

    def learn(self, alarming: bool, alert: bool, away: bool, size: float, rows: float) -> None:
        """An incident ends after a calm stretch, but not while the stream is `away`."""
        if alarming:
            self.opened += not self.age
            self.worst = size if alert else self.worst
            self.age, self.quiet = self.age + rows, 0.0
        elif self.age:
            self.age, self.quiet = self.age + rows, self.quiet + 1.0
            if self.quiet >= TUNING.calm and not away:
                self.close()

    def close(self) -> None:
        self.age = self.quiet = self.worst = 0.0
