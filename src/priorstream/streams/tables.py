"""Arrow tables into events, and rows into Arrow tables."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa

from priorstream.inputs.columns import (
    decimal_mark,
    distinct,
    read_numbers,
    read_times,
    time_spelling,
)
from priorstream.inputs.times import zone
from priorstream.streams.events import Events, Rows

RESULTS = ("value", "expected", "lower", "upper", "p_value", "score", "alert", "reason", "incident")


class BadCell(ValueError):
    """What is wrong with a cell. The caller knows how to name its row."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row


@dataclass(frozen=True)
class EventReader:
    """Which columns hold the events, and how they are written."""

    time: str
    value: str | None
    key: str | None
    spelling: str
    decimal: str
    timezone: str | None

    @classmethod
    def fitted(
        cls,
        sample: pa.Table,
        time: str,
        value: str | None,
        key: str | None,
        *,
        timezone: str | ZoneInfo | None,
        spelling: str | None = None,
        decimal: str | None = None,
    ) -> EventReader:
        spelling = spelling or time_spelling(sample[time], str(time))
        decimal = decimal or ("." if value is None else decimal_mark(sample[value]))
        return cls(time, value, key, spelling, decimal, None if timezone is None else str(timezone))

    @property
    def columns(self) -> list[str]:
        return [*dict.fromkeys(c for c in (self.time, self.value, self.key) if c is not None)]

    def events(self, table: pa.Table, *, skip_bad: bool = False) -> Events:
        times = read_times(table[self.time], self.spelling, zone(self.timezone))
        values = np.full(len(times), np.nan)
        if self.value is not None:
            values = read_numbers(table[self.value], self.decimal)
        codes, names = self._keys(table)
        events = Events(times, codes, values, names)
        bad = events.unusable()
        if not bad.any():
            return events
        if skip_bad:
            return events[~bad]
        row = int(bad.argmax())
        name, kind = (
            (self.time, "a time") if np.isnan(times[row]) else (self.value, "a finite number")
        )
        raise BadCell(row, f"{table[name][row].as_py()!r:.80} in column {name!r} is not {kind}")

    def _keys(self, table: pa.Table) -> tuple[Any, list[Hashable]]:
        if self.key is None:
            return np.zeros(len(table), np.int32), [None]
        codes, names = distinct(table[self.key])
        return codes, [name if name == name else None for name in names]


def arrow_rows(rows: Rows, times: Any, key_type: Any) -> pa.Table:
    """The columns of `watch`. There is a key column if it is given a type."""
    keys = {} if key_type is None else {"key": pa.array(rows.key, key_type)}
    results = {name: pa.array(getattr(rows, name), from_pandas=True) for name in RESULTS}
    results["reason"] = results["reason"].cast(pa.string())
    return pa.table({"time": times, **keys, **results})
