"""Picks the columns that the user did not name, when they are obvious."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from priorstream.inputs.columns import decimal_mark, is_text, plain, read_numbers
from priorstream.inputs.spellings import looks_like_time
from priorstream.streams.replay import cadence
from priorstream.streams.tables import EventReader

_TIME_NAME = re.compile(r"time|date|datum|^(ts?|ds|day|week|year)$", re.IGNORECASE)


@dataclass(frozen=True)
class Named:
    """What the user said about the columns."""

    time: str | None = None
    value: str | None = None
    key: str | None = None
    count: bool = False
    time_format: str | None = None
    decimal: str | None = None
    timezone: str | None = None


def _ask(question: str, sample: pa.Table) -> ValueError:
    return ValueError(f"{question}; the columns are {', '.join(map(repr, sample.column_names))}")


def column_called(name: str, sample: pa.Table) -> str:
    names: list[str] = sample.column_names
    matches = [column for column in names if column.casefold() == name.strip().casefold()]
    if name not in names and len(matches) != 1:
        raise _ask(f"there is no column {name!r}", sample)
    return name if name in names else matches[0]


def _holds_times(column: pa.ChunkedArray) -> bool:
    cells = [str(cell) for cell in column[:50].to_pylist() if cell not in (None, "")]
    return 2 * sum(map(looks_like_time, cells)) > len(cells)


def _holds_numbers(column: pa.ChunkedArray) -> bool:
    column = plain(column[:1000])
    kinds = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    if not is_text(column):
        return any(is_kind(column.type) for is_kind in kinds)
    # With either mark, since 1,234 is a number even while it is unclear which.
    numbers = np.fmin(*(abs(read_numbers(column, mark)) for mark in ".,"))
    return bool(np.isfinite(numbers).sum() >= max(np.isinf(numbers).sum(), 1))


def _time_column(sample: pa.Table, taken: set[str | None]) -> str:
    free = [name for name in sample.column_names if name not in taken]
    by_content = [name for name in free if _holds_times(sample[name])]
    by_name = [name for name in free if _TIME_NAME.search(name)]
    for candidates in ([name for name in by_content if name in by_name], by_content, by_name):
        if len(candidates) == 1:
            return str(candidates[0])
        if candidates:
            break
    raise _ask("say which column holds the time, with --time", sample)


def _is_series(sample: pa.Table, reader: EventReader) -> bool:
    """Whether the rows are readings at regular times, one or always several, and not events."""
    events = reader.events(sample, skip_bad=True)
    _, sizes = np.unique(events.times, return_counts=True)
    several = len(sizes) > 2 and np.median(sizes) > 1 and np.mean(sizes == np.median(sizes)) > 0.8
    return bool(cadence(events) or several)


def _value_column(sample: pa.Table, reader: EventReader) -> str | None:
    others: list[str] = [name for name in sample.column_names if name not in reader.columns]
    others = [name for name in others if not name.startswith("#")]  # those without a header
    numeric = [name for name in others if _holds_numbers(sample[name])]
    if called := [name for name in others if name.casefold() == "value"]:
        return called[0]
    if not numeric or (len(others) > 1 and not _is_series(sample, reader)):
        return None
    if len(numeric) > 1:
        raise _ask("say which column to watch with --value, or count the rows with --count", sample)
    return numeric[0]


def choose_reader(sample: pa.Table, named: Named) -> EventReader:
    time, value, key = (
        name and column_called(name, sample) for name in (named.time, named.value, named.key)
    )
    time = time or _time_column(sample, {value, key})
    reader = EventReader.fitted(
        sample, time, None, key, timezone=named.timezone, spelling=named.time_format
    )
    value = value or (None if named.count else _value_column(sample, reader))
    if value is None:
        return reader
    return replace(reader, value=value, decimal=named.decimal or decimal_mark(sample[value]))
