"""A bounded numbering of keys."""

from __future__ import annotations

import itertools
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from priorstream.inputs.numbers import floats
from priorstream.inputs.types import Floats
from priorstream.streams.events import Events

MAX_KEYS = 200_000


class Keys:
    """Gives each key a small number. When all are taken, the key idle for longest gives its up."""

    def __init__(self, max_keys: int) -> None:
        if not (isinstance(max_keys, int) and max_keys >= 1):
            raise ValueError(f"max_keys must be a whole number from 1, not {max_keys!r}")
        self.max_keys = max_keys
        self.numbers: dict[Hashable, int] = {}
        self.names: NDArray[np.object_] = np.empty(1, object)
        self.latest: Floats = np.full(1, -np.inf)
        self.reused: list[int] = []
        self.forgotten = 0

    def __len__(self) -> int:
        return len(self.numbers)

    def number(self, events: Events, busy_since: float) -> Floats:
        """Each event's key number. `reused` then lists the numbers that have changed hands.

        New keys are numbered in order of appearance. A key seen since `busy_since` is kept.
        """
        known = np.array([self.numbers.get(name, -1) for name in events.names], np.int64)
        self.reused = []
        if (known < 0).any():
            strangers = events.codes[known[events.codes] < 0]
            distinct, first = np.unique(strangers, return_index=True)
            new = distinct[np.argsort(first)].tolist()
            self.reused = self._make_room(len(new), known[known >= 0], busy_since)
            free = itertools.chain(self.reused, itertools.count(len(self) + len(self.reused)))
            for code, number in zip(new, free, strict=False):
                self.numbers[events.names[code]] = known[code] = number
                self.names[number], self.latest[number] = events.names[code], -np.inf
        numbers: NDArray[np.int64] = known[events.codes]
        np.maximum.at(self.latest, numbers, events.times)
        return numbers.astype(np.float64)

    def _make_room(self, wanted: int, in_use: NDArray[np.int64], busy_since: float) -> list[int]:
        size, lacking = len(self), len(self) + wanted - self.max_keys
        idle: list[int] = []
        if lacking > 0:
            latest = self.latest[:size].copy()
            latest[in_use] = np.inf
            idle = np.argsort(latest, kind="stable")[:lacking].tolist()
            if len(idle) < lacking or latest[idle[-1]] >= busy_since:
                raise ValueError(
                    f"more than {self.max_keys:,} keys are active at once: check that the key is "
                    "the right column, or raise max_keys"
                )
            for number in idle:
                del self.numbers[self.names[number]]
            self.forgotten += lacking
        if size + wanted > len(self.names):
            spare = min(max(size + wanted, 2 * size), self.max_keys) - len(self.names)
            self.names = np.append(self.names, np.empty(spare, object))
            self.latest = np.append(self.latest, np.full(spare, -np.inf))
        return idle

    def dump(self) -> Any:
        names, latest = self.names[: len(self)].tolist(), self.latest[: len(self)].copy()
        return {"names": names, "latest": latest, "forgotten": self.forgotten}

    def restore(self, saved: Any) -> None:
        names, latest = list(saved["names"]), floats(saved["latest"], "the keys' times")
        self._make_room(len(names), np.empty(0, np.int64), -np.inf)
        for number, name in enumerate(names):
            self.numbers[name], self.names[number] = number, name
        if not len(self) == len(names) == len(latest):
            raise ValueError("the keys are not distinct, or their times do not fit them")
        self.latest[: len(self)], self.forgotten = latest, int(saved["forgotten"])
