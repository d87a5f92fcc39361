"""Where a watch of a file has got to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from priorstream.state.saved import Saved
from priorstream.streams.events import Events
from priorstream.streams.watcher import Watcher


def _mark(events: Events, row: int) -> str:
    return f"{events.times[row]} {events.names[events.codes[row]]!r} {events.values[row]}"


class Checkpoint(Saved):
    """What `priorstream watch --state` saves: a `Watcher`, its columns, and its place in a file."""

    def __init__(self, watcher: Watcher, columns: dict[str, str | None]) -> None:
        if not isinstance(watcher, Watcher):
            raise TypeError(f"a checkpoint holds a Watcher, not {watcher!r:.80}")
        self.watcher, self.columns = watcher, dict(columns)
        self.start_file(None)

    def start_file(self, path: str | None) -> None:
        self.path, self.taken, self.first, self.last = path, 0, "", ""
        self._to_skip: int | None = 0

    def resume_file(self, path: str | None) -> None:
        """A file that begins like the last one, even if renamed, has its old events skipped."""
        if path is None or self.path is None:
            self.start_file(path)
        else:
            self.path, self._to_skip = path, None

    def unread(self, events: Events) -> Events:
        """Those of the file's next events that no earlier run took. They now count as taken."""
        if not len(events):
            return events
        if self._to_skip is None and _mark(events, 0) != self.first:
            self.start_file(self.path)
        skip = self.taken if self._to_skip is None else self._to_skip
        if 0 < skip <= len(events) and _mark(events, skip - 1) != self.last:
            raise self._rewritten()
        self._to_skip, events = max(skip - len(events), 0), events[skip:]
        if len(events):
            self.first, self.last = self.first or _mark(events, 0), _mark(events, -1)
            self.taken += len(events)
        return events

    def all_unread(self, batches: Iterable[Events]) -> Iterator[Events]:
        """`unread` for a whole file."""
        yield from map(self.unread, batches)
        if self._to_skip:
            raise self._rewritten()

    def _rewritten(self) -> ValueError:
        return ValueError(
            f"{self.path} begins like the file that this state has read, but its {self.taken:,} "
            "events have changed; pass only the new events"
        )

    def _settings(self) -> dict[str, Any]:
        return {"watcher": self.watcher.fresh(), "columns": dict(self.columns)}

    def _state(self) -> Any:
        place = [self.path, self.taken, self.first, self.last]
        return {"watcher": self.watcher._state(), "place": place}

    def _restore(self, state: Any) -> None:
        self.watcher._restore(state["watcher"])
        self.path, taken, self.first, self.last = state["place"]
        self.taken = int(taken)
