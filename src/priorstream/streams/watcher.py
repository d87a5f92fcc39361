"""Keyed monitoring as one stateful object: events in, judged rows out."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from priorstream.inputs.times import (
    duration,
    seconds,
    seconds_between,
    spelled,
    to_wall_clock,
    zone,
)
from priorstream.inputs.types import Duration, Side, Time, Values
from priorstream.monitor.policy import Policy
from priorstream.monitor.results import Run
from priorstream.state.saved import Saved
from priorstream.streams.buckets import Aggregate, Buckets, Closed
from priorstream.streams.events import Events, Rows
from priorstream.streams.fleet import Fleet
from priorstream.streams.keys import MAX_KEYS, Keys


class Watcher(Saved):
    """Puts events into `Buckets` and gives each key a `Monitor`.

    With `agg=None` there are no buckets: each event is a row, and `every` says how often a key
    has one. `budget` is how often the whole fleet may raise a false alarm; it can only lower each
    key's `false_alarm_rate`. With `peers`, a new key starts from the spread that others have
    shown, and silence on all keys at once alerts once.

    >>> watcher = ps.Watcher("1m")
    >>> times = np.sort(np.random.default_rng(0).uniform(0, 6 * 3600, 20_000))
    >>> bool(watcher.add(times).alert.any())
    False
    >>> silence = watcher.advance(6.1 * 3600)
    >>> silence.reason[silence.alert].tolist()
    ['silence: no events where some were expected']
    """

    def __init__(
        self,
        every: Duration,
        agg: Aggregate | None = "count",
        *,
        budget: str | None = "1/week",
        false_alarm_rate: float | str = "1/week",
        side: Side = "both",
        timezone: str | ZoneInfo | None = None,
        lateness: Duration | None = None,
        peers: bool = True,
        max_keys: int = MAX_KEYS,
    ) -> None:
        self.width, self.agg, self.zone = duration(every, "every"), agg, zone(timezone)
        self.buckets = agg and Buckets(
            every, agg, lateness=lateness, timezone=timezone, max_keys=max_keys, together=peers
        )
        self.keys = self.buckets.keys if self.buckets else Keys(max_keys)
        allowance = math.inf if budget is None else self.width / seconds_between(budget, "budget")
        self._policy = Policy(false_alarm_rate, side)
        self._fleet = Fleet(self._policy, self.width, allowance, peers)
        self.settings: dict[str, Any] = {
            "every": spelled(self.width),
            "agg": agg,
            "budget": budget,
            "false_alarm_rate": false_alarm_rate,
            "side": side,
            "timezone": None if timezone is None else str(timezone),
            "lateness": spelled(self.buckets.lateness) if self.buckets else None,
            "peers": peers,
            "max_keys": max_keys,
        }

    @property
    def false_alarm_rate(self) -> float | str:
        """That of each key. It can be changed, and nothing is relearned."""
        return self.settings["false_alarm_rate"]  # type: ignore[no-any-return]

    @false_alarm_rate.setter
    def false_alarm_rate(self, rate: float | str) -> None:
        self._policy.set_false_alarm_rate(rate)
        self.settings["false_alarm_rate"] = rate

    @property
    def lost(self) -> dict[str, int]:
        """How many events were `late` or `wild`, buckets `skipped` and keys `forgotten`."""
        counts = {name: getattr(self.buckets, name, 0) for name in ("late", "wild", "skipped")}
        return counts | {"forgotten": self.keys.forgotten}

    def add(
        self, times: Values, keys: Iterable[Hashable] | None = None, values: Values = None
    ) -> Rows:
        """Take in events, whole or not at all, and return the rows that they completed."""
        if (values is None) != (self.agg == "count"):
            raise ValueError("a count takes no values, and anything else needs them")
        return Rows.joined(self.adding(Events.of(times, keys, values, self.zone)))

    def advance(self, t: Time) -> Rows:
        """Let time reach `t` without an event, so that silence is noticed."""
        return Rows.joined(self.advancing(seconds(t, "t", self.zone)))

    def finish(self) -> Rows:
        """Judge the buckets that are still open, at the end of the stream."""
        return Rows.joined(self.finishing())

    # The same in blocks of bounded size. Each must be run to its end.

    def adding(self, events: Events) -> Iterator[Rows]:
        if self.buckets:
            blocks = self.buckets.adding(events)
        else:
            numbers, ones = self.keys.number(events, math.inf), np.ones(len(events))
            names = self.keys.names[numbers.astype(np.intp)]
            blocks = iter([Closed(events.times, names, events.values, ones < 0, ones, numbers)])
        self._fleet.forget(self.keys.reused)
        return self._judged(blocks)

    def advancing(self, t: float) -> Iterator[Rows]:
        return self._judged(self.buckets.advancing(t) if self.buckets else [])

    def finishing(self) -> Iterator[Rows]:
        return self._judged(self.buckets.finishing() if self.buckets else [])

    def _judged(self, blocks: Iterable[Closed]) -> Iterator[Rows]:
        for block in blocks:
            if len(block.time):
                offsets = to_wall_clock(block.time, self.zone) - block.time
                rows = np.stack(
                    [block.time, block.number, block.value, block.exposure, block.partial, offsets]
                )
                findings = self._fleet.scan(rows, self.agg in ("count", "sum"))
                yield Rows(**vars(Run.of(block.value, block.time, findings)), key=block.key)

    def _settings(self) -> dict[str, Any]:
        return dict(self.settings)

    def _state(self) -> Any:
        source = self.buckets._state() if self.buckets else {"keys": self.keys.dump()}
        return source | {"fleet": self._fleet.dump()}

    def _restore(self, state: Any) -> None:
        if self.buckets:
            self.buckets._restore(state)
        else:
            self.keys.restore(state["keys"])
        if len(state["fleet"]["judges"]) > len(self.keys):
            raise ValueError("there are more monitors than keys")
        self._fleet.restore(state["fleet"])
