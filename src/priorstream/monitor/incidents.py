"""From alarming rows to incidents, each of which alerts once unless there is more to tell."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs

    from priorstream.monitor.parts import Part
    from priorstream.monitor.tuning import TUNING


class Incidents(Part):
    opened: float  # how many there have been
    age: float  # of the open one, in rows; 0 if there is none
    quiet: float  # rows since the last that alarmed
    worst: float  # the departure that last alerted in it, negative for a fall

    def alerts(self, size: float, abrupt: bool, silent: bool) -> bool:
        """Whether an alarming row opens an incident, or is a new or much worse turn in one."""
        if not self.age:
            return True
        limit = TUNING.worse * fabs(self.worst)
        if size * self.worst < 0.0 and (silent or (abrupt and 2.0 * fabs(size) > limit)):
            return True  # such as a crash after a spike
        return abrupt and (self.quiet >= TUNING.calm or (fabs(size) > limit and not silent))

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
