"""Events into buckets of time, for each key."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any, Literal
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from priorstream.inputs.times import (
    DAY,
    MINUTE,
    duration,
    from_wall_clock,
    seconds,
    spelled,
    to_wall_clock,
    zone,
)
from priorstream.inputs.types import Duration, Floats, Time, Values
from priorstream.state.saved import Saved
from priorstream.streams.events import Events
from priorstream.streams.gate import Gate
from priorstream.streams.keys import MAX_KEYS, Keys
from priorstream.streams.tally import KINDS, Tally

Aggregate = Literal["count", "sum", "mean"]
MOST_OPEN = 1000
_MONDAY = 4 * DAY  # the epoch was a Thursday
_NOTHING = np.empty((3, 0))


@dataclass(frozen=True, eq=False)
class Closed:
    """Finished buckets in time order, with a row for each key that had appeared by then."""

    time: Floats
    """When the bucket began, in seconds since the epoch."""
    key: NDArray[np.object_]
    value: Floats
    partial: NDArray[np.bool_]
    """Whether the stream covered only part of the bucket, so that its total may be too low."""
    exposure: Floats
    """The bucket's length relative to the usual: not 1 on a day when the clocks change."""
    number: Floats
    """The key's place in the collection, which another key may take after it is forgotten."""

    @classmethod
    def joined(cls, blocks: Iterable[Closed]) -> Closed:
        columns = zip(*(vars(block).values() for block in blocks), strict=True)
        return cls(*map(np.concatenate, columns))


class Buckets(Saved):
    """Counts, sums or averages events in buckets that are `every` wide.

    A bucket closes once time is `lateness` past its end: by default one bucket, or a minute if
    that is less. Later events are counted in `late`, and lone ones far from all others in `wild`.
    An empty bucket is 0 for a count or a sum and missing for a mean. Whole days follow
    `timezone`, and weeks start on Monday.

    >>> buckets = ps.Buckets("1m", lateness="0s")
    >>> closed = buckets.add([0, 10, 20, 70, 130], keys=["a", "b", "a", "a", "a"])
    >>> closed.key.tolist(), closed.value.tolist()
    (['a', 'b', 'a', 'b'], [2.0, 1.0, 1.0, 0.0])
    """

    def __init__(
        self,
        every: Duration,
        agg: Aggregate = "count",
        *,
        lateness: Duration | None = None,
        timezone: str | ZoneInfo | None = None,
        max_keys: int = MAX_KEYS,
        together: bool = True,
    ) -> None:
        if agg not in KINDS:
            raise ValueError(f"agg must be 'count', 'sum' or 'mean', not {agg!r:.80}")
        self.width, self.agg, self.together = duration(every, "every"), agg, together
        self.lateness = min(self.width, MINUTE)
        if lateness is not None:
            self.lateness = duration(lateness, "lateness", zero=True)
        if self.width < 0.001 or self.lateness > MOST_OPEN * self.width:
            raise ValueError(
                f"every must be at least 1ms, and lateness at most {MOST_OPEN} buckets"
            )
        self.timezone = None if timezone is None else str(timezone)
        self.zone = zone(timezone)
        self._calendar: tzinfo = self.zone if self.width % DAY == 0 else zone(None)
        self._origin = _MONDAY if self.width % DAY == 0 else 0.0
        self.keys = Keys(max_keys)
        self._gate = Gate(self.width, self.lateness)
        self._tally = Tally(self.width, self.lateness, agg, together)

    @property
    def late(self) -> int:
        """How many events came after their bucket had closed."""
        return int(self._tally.late)

    @property
    def wild(self) -> int:
        """How many events were left out because the stream did not follow their timestamp."""
        return self._gate.wild

    @property
    def skipped(self) -> int:
        """How many buckets were passed over, in holes more than 10,000 buckets long."""
        return int(self._tally.skipped)

    def add(
        self, times: Values, keys: Iterable[Hashable] | None = None, values: Values = None
    ) -> Closed:
        """Take in events, whole or not at all, and return the buckets that they closed."""
        if (values is None) != (self.agg == "count"):
            raise ValueError("a count takes no values, and a sum or a mean needs them")
        return Closed.joined(self.adding(Events.of(times, keys, values, self.zone)))

    def advance(self, t: Time) -> Closed:
        """Let time reach `t` without an event, so that silence shows."""
        return Closed.joined(self.advancing(seconds(t, "t", self.zone)))

    def finish(self) -> Closed:
        """Close every open bucket, at the end of the stream."""
        return Closed.joined(self.finishing())

    # The same in blocks of bounded size. Each must be run to its end.

    def adding(self, events: Events) -> Iterator[Closed]:
        open_since = self._start_of(np.array([self._tally.next_bucket]))[0]
        numbers = self.keys.number(events, -math.inf if math.isnan(open_since) else open_since)
        self._tally.hold(len(self.keys), self.keys.reused)
        batch = np.stack([self._reading(events.times), numbers, events.values])
        return self._taking(self._gate.admit(batch, self._tally.clock, False))

    def advancing(self, t: float) -> Iterator[Closed]:
        reading = float(self._reading(np.array([t]))[0])
        started = self._tally.clock > -math.inf
        yield from self._taking(
            self._gate.admit(_NOTHING, reading if started else -math.inf, not started)
        )
        done = False
        while not done:
            done, rows = self._tally.advance(reading)
            yield self._closed(rows)

    def finishing(self) -> Iterator[Closed]:
        yield from self._taking(self._gate.admit(_NOTHING, self._tally.clock, True))
        done = False
        while not done:
            done, rows = self._tally.finish()
            yield self._closed(rows)

    def latest(self) -> float:
        """The time of the latest event that has been believed; not finite before any event."""
        reading = self._gate.latest
        if reading == -math.inf:
            reading = self._gate.waiting[0].min(initial=math.inf)
        return float(self._start_of(np.array([reading / self.width]))[0])

    def _taking(self, events: Floats) -> Iterator[Closed]:
        done = 0
        while True:
            done, rows = self._tally.take(events, done)
            yield self._closed(rows)
            if done == events.shape[1]:
                return

    def _reading(self, times: Floats) -> Floats:
        return to_wall_clock(times, self._calendar) - self._origin

    def _start_of(self, buckets: Floats) -> Floats:
        readings = buckets * self.width + self._origin
        return (
            from_wall_clock(readings, self._calendar) if np.isfinite(readings).all() else readings
        )

    def _closed(self, rows: Floats) -> Closed:
        buckets, numbers, values, partial = rows
        starts, exposure = self._start_of(buckets), np.ones(len(buckets))
        if self.agg != "mean" and self.timezone and self.width % DAY == 0:
            exposure = (self._start_of(buckets + 1) - starts) / self.width
        names = self.keys.names[numbers.astype(np.intp)]
        return Closed(starts, names, values, partial > 0, exposure, numbers)

    def _settings(self) -> dict[str, Any]:
        return {
            "every": spelled(self.width),
            "agg": self.agg,
            "lateness": spelled(self.lateness),
            "timezone": self.timezone,
            "max_keys": self.keys.max_keys,
            "together": self.together,
        }

    def _state(self) -> Any:
        return {"keys": self.keys.dump(), "gate": self._gate.dump(), "tally": self._tally.dump()}

    def _restore(self, state: Any) -> None:
        self.keys.restore(state["keys"])
        self._gate.restore(state["gate"], len(self.keys))
        self._tally.restore(state["tally"], len(self.keys))
