"""Arrow columns of any type into times, numbers and keys."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable
from datetime import tzinfo
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from priorstream.inputs.spellings import (
    EPOCH_UNITS,
    ISO,
    SERIAL_DAYS,
    YEARS,
    epoch_unit,
    read_time,
    spelling_of,
)
from priorstream.inputs.times import DAY, EARLIEST, LATEST, YEAR, from_wall_clock, seconds
from priorstream.inputs.types import Floats, Ints

Column = Any  # a pyarrow array or chunked array
_TEXT = (pa.string(), pa.large_string(), pa.string_view(), pa.null())
_MISSING = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-"]
_NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"


def is_text(column: Column) -> bool:
    return column.type in _TEXT


def plain(column: Column) -> Column:
    """Without dictionary encoding, and with text as `string`."""
    if pa.types.is_dictionary(column.type):
        kind = column.type.value_type
        column = column.cast(pa.dictionary(pa.int32(), pa.string())) if kind in _TEXT else column
        column = column.cast(column.type.value_type)
    return column.cast(pa.string()) if is_text(column) else column


def _floats(column: Column) -> Floats:
    numbers: Floats = column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    return numbers


def distinct(column: Column) -> tuple[Ints, list[Hashable]]:
    """Each row's position in the list of distinct values, and that list."""
    encoded = pc.dictionary_encode(plain(column), null_encoding="encode")
    if isinstance(encoded, pa.ChunkedArray):
        encoded = encoded.combine_chunks()
    return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()


def _stripped(texts: list[Any]) -> list[str]:
    return [(text or "").strip() for text in texts]


def time_spelling(column: Column, name: str) -> str:
    """How a column's times are written, judged from all but a vast number of them."""
    column = plain(column)
    if len(column) and not pa.types.is_temporal(column.type):
        numbers = read_numbers(column[:: len(column) // 1000 + 1])
        low, high = np.min(numbers), np.max(numbers)
        if low > 1000 and high < 3000 and re.search("year|date", name, re.IGNORECASE):
            return YEARS
        if low > 25_000 and high < 60_000:
            raise ValueError(
                f"times such as {low:g} may be seconds or a spreadsheet's days: "
                f"name the time format, 's' or {SERIAL_DAYS!r}"
            )
    if is_text(column):
        texts = [text for text in _stripped(pc.unique(column).to_pylist()) if text] or [""]
        return spelling_of(texts[:: len(texts) // 5000 + 1])
    if pa.types.is_temporal(column.type):
        return ISO
    return epoch_unit(float(np.median(np.nan_to_num(_floats(column)))) if len(column) else 0.0)


def _from_timestamps(column: Column, local: tzinfo) -> Floats:
    if not pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us"))
    micro = _floats(column.cast(pa.timestamp("us", column.type.tz), safe=False).cast(pa.int64()))
    return micro / 1e6 if column.type.tz else _localised(micro / 1e6, local)


def _localised(readings: Floats, local: tzinfo) -> Floats:
    valid = (readings >= EARLIEST) & (readings <= LATEST)
    return np.where(valid, from_wall_clock(np.where(valid, readings, 0.0), local), math.nan)


def _from_text(column: Column, spelling: str, local: tzinfo) -> Floats:
    if spelling == ISO and len(column):
        first = read_time((column[0].as_py() or "").strip(), ISO)
        kind = pa.timestamp("us", "UTC" if first and first.tzinfo else None)
        try:
            return _from_timestamps(column.cast(kind), local)
        except pa.ArrowInvalid:
            pass  # Arrow is fast, but reads only the commonest forms of ISO 8601
    rows, texts = distinct(column)
    times = [read_time(text, spelling) for text in _stripped(texts)]
    return np.take([math.nan if t is None else seconds(t, "t", local) for t in times], rows)


def read_times(column: Column, spelling: str, local: tzinfo) -> Floats:
    """Epoch seconds, with NaN for whatever is not a time."""
    column = plain(column)
    if pa.types.is_temporal(column.type):
        times = _from_timestamps(column, local)
    elif spelling == YEARS:
        times = (read_numbers(column) - 1970) * YEAR
    elif spelling == SERIAL_DAYS:  # their day 25,569 is the epoch, and they carry few decimals
        times = _localised(np.round((read_numbers(column) - 25_569) * DAY), local)
    elif spelling in EPOCH_UNITS:
        times = read_numbers(column) / EPOCH_UNITS[spelling]
    else:
        times = _from_text(column.cast(pa.string()), spelling, local)
    return np.where((times >= EARLIEST) & (times <= LATEST), times, math.nan)


def decimal_mark(column: Column) -> str:
    """A comma if some value can only be read with one, else a point."""
    column = plain(column)
    texts = _stripped(column[:5000].to_pylist()) if is_text(column) else []
    commas = [text for text in texts if re.fullmatch(r"[+-]?\d+,\d+([eE][+-]?\d+)?", text)]
    return "," if any(not re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", c) for c in commas) else "."


def read_numbers(column: Column, decimal: str = ".") -> Floats:
    """Floats, with NaN for a missing value and infinity for whatever is not a number."""
    column = plain(column)
    if not is_text(column):
        return _floats(column)
    if decimal == ",":
        column = pc.replace_substring(pc.replace_substring(column, ".", "?"), ",", ".")
    try:
        return _floats(column)
    except pa.ArrowInvalid:
        column = pc.utf8_lower(pc.utf8_trim_whitespace(column))
    missing = pc.is_in(column, pa.array(_MISSING))
    readable = pc.match_substring_regex(column, _NUMBER)
    return _floats(pc.if_else(readable, column, pc.if_else(missing, "nan", "inf")))
