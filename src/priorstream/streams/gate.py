"""Keeps a wild timestamp from moving the clock."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.times import DAY, EARLIEST, LATEST

if not cython.compiled:
    from math import inf
    from typing import Any

    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.numerics.c_types import Doubles

    BELIEVED, WILD, UNDECIDED = range(3)


def far(width: float) -> float:
    """A gap so long that a lone event beyond it is a mistake."""
    return max(1000 * width, 30 * DAY)


class Gate:
    """An event that leaps ahead waits until the next one shows whether the stream has followed.

    Events are arrays with the three rows time, key number and value.
    """

    leap: float
    far: float
    latest: float  # the latest time believed
    wild: int
    waiting: Floats

    def __init__(self, width: float, lateness: float) -> None:
        self.leap, self.far = 2.0 * width + lateness, far(width)
        self.latest, self.waiting = -inf, np.empty((3, 0))

    def _verdict(self, times: Doubles, following: int, clock: float, ending: bool) -> int:
        """On the event at `times[0]`, after which `following` more are known."""
        t = times[0]
        if clock == -inf:  # the very first needs one of the next two as a witness
            for i in range(1, min(following, 2) + 1):
                if t - self.leap <= times[i] <= t + self.far:
                    return BELIEVED
            return WILD if following >= 2 else BELIEVED if ending else UNDECIDED
        if t <= clock + self.leap:
            return BELIEVED
        if t > clock + self.far:  # a host with a bad clock seldom writes only one line
            for i in range(1, min(following, 30) + 1):
                if times[i] < 0.5 * (clock + t):
                    return WILD
            if following < 30 and not ending:
                return UNDECIDED
        if following > 0:
            return BELIEVED if times[1] >= 0.5 * (clock + t) else WILD
        return UNDECIDED if not ending else BELIEVED if t <= clock + self.far else WILD

    def admit(self, events: Floats, clock: float, ending: bool) -> Floats:
        """The events that can be believed now that time is known to have reached `clock`."""
        events = np.ascontiguousarray(np.concatenate([self.waiting, events], axis=1))
        times, count, wild = address(events), events.shape[1], []
        row = 0
        while row < count:
            verdict = self._verdict(times + row, count - row - 1, max(clock, self.latest), ending)
            if verdict == UNDECIDED:
                break
            if verdict == WILD:
                wild.append(row)
            else:
                self.latest = max(self.latest, times[row])
            row += 1
        self.waiting = events[:, row:].copy()
        self.wild += len(wild)
        admitted = np.delete(events[:, :row], wild, axis=1) if wild else events[:, :row]
        return np.ascontiguousarray(admitted)

    def dump(self) -> Any:
        return {"latest": self.latest, "wild": self.wild, "waiting": self.waiting.copy()}

    def restore(self, saved: Any, keys: int) -> None:
        self.latest, self.wild = saved["latest"], saved["wild"]
        self.waiting = np.array(saved["waiting"], np.float64).reshape(3, -1)
        times, numbers, _ = self.waiting
        if not np.all((times >= EARLIEST) & (times <= LATEST) & (numbers >= 0) & (numbers < keys)):
            raise ValueError("a waiting event has an impossible time or key")
