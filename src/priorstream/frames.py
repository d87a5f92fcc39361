"""Keyed monitoring of a whole dataframe, from any library that narwhals knows."""

from __future__ import annotations

import warnings
from typing import Any, Literal
from zoneinfo import ZoneInfo

import numpy as np

from priorstream.inputs.times import to_wall_clock, zone
from priorstream.inputs.types import Duration, Side
from priorstream.streams.events import Rows
from priorstream.streams.replay import choose_buckets, losses, replay
from priorstream.streams.watcher import Watcher


def watch(
    frame: Any,
    time: str = "ts",
    value: str | None = None,
    key: str | None = None,
    every: Duration | None = None,
    agg: Literal["mean", "sum"] = "mean",
    budget: str | None = "1/week",
    side: Side = "both",
    timezone: str | ZoneInfo | None = None,
    *,
    time_format: str | None = None,
    **options: Any,
) -> Any:
    """Judge a pandas, polars or pyarrow frame of events, which may be in any order.

    It returns a frame of the same kind with a row for each key and bucket. Without a `value`
    column it counts events. Without `every` it picks a width or, if the rows are a regular series
    of readings, judges them as they are. Other `options` go to `Watcher`.

    >>> import pandas as pd
    >>> rng = np.random.default_rng(0)
    >>> moments = np.append(rng.uniform(0, 86400, 30_000), rng.uniform(60_000, 60_060, 100))
    >>> log = pd.DataFrame({"ts": pd.to_datetime(moments, unit="s")})
    >>> table = ps.watch(log, every="1m")
    >>> table[table.alert].time.tolist()
    [Timestamp('1970-01-01 16:40:00')]
    """
    # These take longer to import than the rest of the library.
    import narwhals as nw
    import pyarrow as pa

    from priorstream.inputs.columns import plain
    from priorstream.inputs.spellings import EPOCH_UNITS
    from priorstream.streams.tables import BadCell, EventReader, arrow_rows

    if agg not in ("mean", "sum"):
        raise ValueError(f"agg must be 'mean' or 'sum', not {agg!r:.80}")
    if agg == "sum" and value is None:
        raise ValueError("agg='sum' needs a value column")
    source = nw.from_native(frame, eager_only=True)
    names = [name for name in (time, value, key) if name is not None]
    if missing := [name for name in names if name not in source.columns]:
        raise ValueError(f"there is no column {missing[0]!r}; the columns are {source.columns}")
    table = pa.table({name: source.get_column(name).to_arrow() for name in names})
    reader = EventReader.fitted(table, time, value, key, timezone=timezone, spelling=time_format)
    try:
        events = reader.events(table)
    except BadCell as error:
        raise ValueError(f"row {error.row}: {error}") from None

    width, kind = choose_buckets(
        events, every or (None if len(events) else "1m"), agg if value else "count"
    )
    watcher = Watcher(width, kind, budget=budget, side=side, timezone=timezone, **options)
    blocks, strays = replay(watcher, events)
    rows = Rows.joined([*blocks, *watcher.finishing()])
    for loss in losses(watcher.lost, strays):
        warnings.warn(loss, stacklevel=2)

    given = table[time].type
    if reader.spelling in EPOCH_UNITS:
        times = pa.array(rows.time * EPOCH_UNITS[reader.spelling])
    else:
        aware = getattr(given, "tz", None) or (
            None if pa.types.is_temporal(given) else str(timezone or "UTC")
        )
        readings = rows.time if aware else to_wall_clock(rows.time, zone(timezone))
        times = pa.array(np.round(readings * 1e6).astype(np.int64), pa.timestamp("us", aware))
    result = arrow_rows(rows, times, None if key is None else plain(table[key][:0]).type)
    return nw.from_arrow(result, backend=source.implementation).to_native()
