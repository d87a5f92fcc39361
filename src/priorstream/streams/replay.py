"""Choices that can be made when a stream, or a good part of it, is already at hand."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from priorstream.inputs.times import duration, spelled
from priorstream.inputs.types import Duration, Floats
from priorstream.streams.buckets import Aggregate
from priorstream.streams.events import Events, Rows
from priorstream.streams.gate import far
from priorstream.streams.watcher import Watcher

_WIDTHS = ["1s", "10s", "30s", "1m", "5m", "10m", "30m", "1h", "3h", "6h", "1d", "1w", "4w", "1y"]
_BATCH = 1 << 18


def _gaps(events: Events) -> Floats:
    """The times between each key's successive events."""
    order = np.lexsort((events.times, events.codes))
    return np.compress(np.diff(events.codes[order]) == 0, np.diff(events.times[order]))


def cadence(events: Events) -> float | None:
    """How often each key has a row, if the rows are a regular series and not random events."""
    gaps = _gaps(events[:_BATCH])
    if len(gaps) == 0 or np.mean(gaps == 0) > 0.1:
        return None
    usual = float(np.median(gaps))
    return round(usual, 6) or None if np.mean(abs(gaps - usual) <= 0.15 * usual) >= 0.4 else None


def bucket_width(events: Events) -> str:
    """A round width with ten events for each key, if that leaves 150 buckets to learn from."""
    moments = np.unique(events.times)
    if len(moments) < 2:
        raise ValueError("cannot choose a bucket width from a single moment: name one, as in 5m")
    first, last = np.quantile(events.times, [0.05, 0.95], method="nearest")
    span = (last - first) / 0.9
    keys = np.count_nonzero(np.bincount(events.codes))
    wanted = max(
        min(10 * keys * span / len(events), span / 150) / 1.5, np.diff(moments).min() * 0.9
    )
    return next((width for width in _WIDTHS if duration(width, "every") >= wanted), "1y")


def choose_buckets(
    events: Events, every: Duration | None, agg: Aggregate
) -> tuple[Duration, Aggregate | None]:
    """`every` and `agg` for a `Watcher`. A series of readings is best left as it is."""
    if every is not None:
        return every, agg
    if agg != "count" and (usual := cadence(events)):
        return spelled(usual), None
    return bucket_width(events), agg


def without_strays(events: Events, width: float) -> Events:
    """Sorted events, less any few at either end that lie far from all the rest."""
    cuts = np.flatnonzero(np.diff(events.times) > far(width)) + 1
    few = max(1, len(events) // 100) if len(events) > 2 else 0
    start = cuts[cuts <= few].max(initial=0)
    return events[start : cuts[cuts >= len(events) - few].min(initial=len(events))]


def replay(watcher: Watcher, events: Events) -> tuple[Iterator[Rows], int]:
    """The rows for events in any order, and the number of strays that are left out."""
    ordered = events.in_time_order()
    kept = without_strays(ordered, watcher.width) if watcher.buckets else ordered
    batches = (kept[start : start + _BATCH] for start in range(0, len(kept), _BATCH))
    return (rows for batch in batches for rows in watcher.adding(batch)), len(events) - len(kept)


def losses(lost: dict[str, int], strays: int = 0) -> list[str]:
    """`Watcher.lost` in words."""
    lost = lost | {"wild": lost["wild"] + strays}
    words = {
        "late": "event(s) came after their bucket closed and were left out; allow more lateness",
        "wild": "event(s) had a timestamp far from all others and were left out",
        "skipped": "empty bucket(s) of a very long hole were skipped",
        "forgotten": "idle key(s) were forgotten to make room for new ones",
    }
    return [f"{count:,} {words[name]}" for name, count in lost.items() if count]
