"""Keyed monitoring on Spark Structured Streaming, and models fitted over a distributed dataframe.

It needs the extra `spark`, on the driver and on every executor.
"""

from __future__ import annotations

import json
import logging
import zlib
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame, functions, types

from priorstream.inputs.times import seconds_between, spelled
from priorstream.inputs.types import Duration, Side
from priorstream.models.base import Model
from priorstream.state.codec import decode, encode
from priorstream.state.files import dumps, loads
from priorstream.streams.events import Events, Rows, coded
from priorstream.streams.replay import losses
from priorstream.streams.tables import RESULTS, arrow_rows
from priorstream.streams.watcher import Watcher

if TYPE_CHECKING:
    from pyspark.sql.streaming.state import GroupState

_M = TypeVar("_M", bound=Model)
_RESULT_TYPES = dict.fromkeys(RESULTS, "double") | {
    "alert": "boolean",
    "reason": "string",
    "incident": "long",
}


def watch(
    events: DataFrame,
    time: str = "ts",
    value: str | None = None,
    key: str | None = None,
    *,
    every: Duration,
    agg: Literal["mean", "sum"] = "mean",
    budget: str | None = "1/week",
    side: Side = "both",
    timezone: str | None = None,
    shards: int = 16,
    **options: Any,
) -> DataFrame:
    """The rows of `priorstream.watch` with `peers=False`, as a stream for the append mode.

    Keys are hashed into `shards`, each with one `Watcher` in Spark's checkpoint and an equal part
    of the budget. Keys come out as text. Other `options` go to `Watcher`.
    """
    if not events.isStreaming:
        raise ValueError("this takes a streaming dataframe; priorstream.watch takes one at rest")
    if not isinstance(events.schema[time].dataType, types.TimestampType):
        raise TypeError(
            f"the column {time!r} must be a timestamp, not {events.schema[time].dataType}"
        )
    if not (isinstance(shards, int) and shards >= 1):
        raise ValueError(f"shards must be a whole number from 1, not {shards!r}")
    shards = shards if key else 1
    share = budget and f"1/{spelled(shards * seconds_between(budget, 'budget'))}"
    kind = agg if value else "count"
    template = Watcher(
        every, kind, budget=share, side=side, timezone=timezone, peers=False, **options
    )

    name = functions.col(key).cast("string") if key else functions.lit("")
    narrow = events.select(
        functions.pmod(functions.xxhash64(name), functions.lit(shards)).cast("int").alias("shard"),
        (functions.unix_micros(time) / 1e6).alias("time"),
        name.alias("key"),
        (functions.col(value) if value else functions.lit(None)).cast("double").alias("value"),
        functions.lit(False).alias("tick"),
    )
    schema = ", ".join(
        f"{n} {t}" for n, t in {"time": "long", "key": "string", **_RESULT_TYPES}.items()
    )
    rows = (
        narrow.mapInArrow(partial(_with_ticks, shards), narrow.schema)
        .groupBy("shard")
        .applyInPandasWithState(
            lambda _, chunks, state: _judge(template, shards, chunks, state),
            schema,
            "shards int, watcher binary",
            "append",
            "NoTimeout",
        )
        .withColumn("time", functions.timestamp_micros("time"))
    )
    return rows if key else rows.drop("key")


def _with_ticks(shards: int, batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Tell every shard how far time has got, so that one without events still sees its silence.

    Spark's own watermark would serve, but a single wild timestamp makes it drop all that follows.
    """
    reached = []
    for batch in batches:
        yield batch
        times = batch["time"].drop_null().to_numpy()
        if len(times) > 2:
            reached.append(np.quantile(times, 0.99, method="lower"))
    if reached:
        ticks = [
            {"shard": shard, "time": max(reached), "key": "", "value": 0.0, "tick": True}
            for shard in range(shards)
        ]
        yield pa.RecordBatch.from_pylist(ticks, batch.schema)


def _judge(
    template: Watcher, shards: int, chunks: Iterator[Any], state: GroupState
) -> Iterator[Any]:
    watcher = template.fresh()
    if state.exists:
        saved_shards, saved = state.get
        watcher = loads(zlib.decompress(saved))
        watcher.false_alarm_rate = template.false_alarm_rate
        if (saved_shards, watcher.settings) != (shards, template.settings):
            raise ValueError(
                f"the checkpoint holds {saved_shards} shards of {watcher!r}; use a new one"
            )
    batches, reached, lost, unusable = [], -np.inf, watcher.lost, 0
    for chunk in chunks:
        reached = max(reached, chunk.time[chunk.tick].to_numpy().max(initial=-np.inf))
        events = chunk[~chunk.tick]
        codes, names = events.key.factorize(use_na_sentinel=False)
        numbers, distinct = coded(names)
        batch = Events(
            events.time.to_numpy(), numbers[codes], events.value.to_numpy(float), distinct
        )
        batches.append(batch[~batch.unusable()])
        unusable += len(batch) - len(batches[-1])
    # A group's chunks arrive in no order.
    blocks = watcher.adding(Events.joined(batches).in_time_order())
    rows = Rows.joined([*blocks, *(watcher.advancing(reached) if reached > -np.inf else [])])
    state.update((shards, zlib.compress(dumps(watcher).encode(), 1)))
    notes = losses({name: count - lost[name] for name, count in watcher.lost.items()})
    for note in notes + [f"{unusable:,} event(s) had no time, or an infinite value"] * bool(
        unusable
    ):
        logging.getLogger(__name__).warning(note)
    if len(rows):
        yield arrow_rows(rows, np.round(rows.time * 1e6).astype(np.int64), pa.string()).to_pandas()


def fit(model: _M, data: DataFrame, x: str | list[str], **columns: str) -> _M:
    """A copy of `model` that has also learned the column `x`, or for vectors the columns.

    Each partition is learned by itself and the accumulators are merged. `columns` names those for
    the other arguments of `update_many`: `w`, `t`, `exposure`, `trials` or `censored`.
    """
    settings = model._settings()
    if any(isinstance(settings.get(name), int | float) for name in ("half_life", "window")):
        raise ValueError("partitions have no order, so forget by a duration and name the column t=")
    parts = [x] if isinstance(x, str) else x
    narrow = data.select(*dict.fromkeys([*parts, *columns.values()]))
    template = model.fresh()

    def learn(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        shard = template.fresh()
        for batch in batches:
            values = [batch[name].to_numpy(zero_copy_only=False) for name in parts]
            extras = {argument: batch[name] for argument, name in columns.items()}
            shard.update_many(
                values[0] if isinstance(x, str) else np.column_stack(values), **extras
            )
        yield pa.RecordBatch.from_pydict({"state": [json.dumps(encode(shard._state()))]})

    result = model.copy()
    for row in narrow.mapInArrow(learn, "state string").collect():
        shard = model.fresh()
        shard._restore(decode(json.loads(row.state), {}))
        result.merge(shard)
    return result
