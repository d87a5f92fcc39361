"""Moments and durations, as seconds."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, tzinfo
from numbers import Real
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from priorstream.inputs.numbers import floats, is_missing, number, sequence
from priorstream.inputs.types import Floats

MINUTE, HOUR, DAY, WEEK = 60.0, 3600.0, 86400.0, 604800.0
YEAR = 365.2425 * DAY
EARLIEST, LATEST = -62135000000.0, 253402000000.0  # the years 1 and 9999

_UNITS = {
    name: length
    for names, length in {
        "ms millisecond milliseconds": 0.001,
        "s sec second seconds": 1.0,
        "m min minute minutes": MINUTE,
        "h hr hour hours": HOUR,
        "d day days": DAY,
        "w week weeks": WEEK,
        "y year years": YEAR,
    }.items()
    for name in names.split()
}
_EPOCH = datetime(1970, 1, 1)


def duration(value: object, name: str, *, zero: bool = False) -> float:
    """The seconds in a positive timedelta, or in text such as "90s", "6h" or "2 weeks"."""
    length = math.nan
    if isinstance(value, timedelta):
        length = value.total_seconds()
    elif isinstance(value, np.timedelta64):
        length = float(value / np.timedelta64(1, "s"))
    elif isinstance(value, str) and (parts := re.fullmatch(r"(\d*\.?\d+)? ?(\w+)", value.strip())):
        unit = parts[2] if parts[2] == "M" else parts[2].lower()  # pandas's "M" is a month
        length = float(parts[1] or 1) * _UNITS.get(unit, math.nan)
    if not (0 < length < LATEST or (zero and length == 0)):
        raise ValueError(
            f"{name} must be a positive duration such as '30s', '5m', '6h', '1d' or '1w', "
            f"not {value!r:.80}"
        )
    return length


def seconds_between(rate: object, name: str) -> float:
    """The mean time between the events of a rate such as "1/week", "3/day" or "1/6h"."""
    count, _, period = str(rate).partition("/")
    months = re.fullmatch(r"(\d*) ?months?", period.strip().lower())
    try:
        length = int(months[1] or 1) * YEAR / 12 if months else duration(period, name)
        if 0 < float(count) < math.inf and 0 < length / float(count) < math.inf:
            return length / float(count)
    except ValueError:
        pass
    raise ValueError(f"{name} must be like '1/week', '3/day' or '1/6h', not {rate!r:.80}")


def spelled(length: float) -> str:
    """Seconds as the shortest text that `duration` reads back exactly."""
    for unit in "ywdhm":
        if length and length % _UNITS[unit] == 0:
            return f"{length / _UNITS[unit]:.0f}{unit}"
    return f"{np.format_float_positional(length, trim='-')}s"


def span(value: object, name: str) -> float | str:
    """A positive number of observations as a float, or a duration as text."""
    if not isinstance(value, Real) or isinstance(value, np.timedelta64):
        return spelled(duration(value, name))
    if not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be positive and finite, not {value!r}")
    return float(value)


def zone(timezone: str | ZoneInfo | None) -> tzinfo:
    """The IANA zone of that name; UTC for None."""
    if timezone is None:
        return UTC
    try:
        return ZoneInfo(str(timezone))
    except (KeyError, ValueError, OSError):
        raise ValueError(
            f"unknown timezone {timezone!r:.80}: use an IANA name such as 'Europe/Berlin'"
        ) from None


def seconds(t: Any, name: str = "t", local: tzinfo = UTC) -> float:
    """A moment as seconds since the epoch. A naive one is in the `local` zone."""
    if isinstance(t, np.datetime64):
        return float(many_seconds(np.array([t]), name, local)[0])
    if is_missing(t):
        raise ValueError(f"{name} is missing")
    if isinstance(t, date):
        if not isinstance(t, datetime):
            t = datetime(t.year, t.month, t.day)
        if t.tzinfo is None and local is UTC:
            return float((t - _EPOCH).total_seconds())
        return float((t if t.tzinfo else t.replace(tzinfo=local)).timestamp())
    try:
        moment = number(t, name)
    except TypeError:
        raise TypeError(f"{name} must be epoch seconds or a datetime, not {t!r:.80}") from None
    if not EARLIEST <= moment <= LATEST:
        raise ValueError(f"{name} must be seconds between the years 1 and 9999, not {t!r}")
    return moment


def many_seconds(times: Any, name: str = "t", local: tzinfo = UTC) -> Floats:
    """`seconds` for each row of an array-like."""
    times = sequence(times, name)
    kind = getattr(times, "dtype", None) or getattr(times, "type", None)
    aware = getattr(kind, "tz", None) or getattr(kind, "time_zone", None)
    array = np.asarray(times, "datetime64[us]") if aware else np.asanyarray(times)
    if array.dtype.kind == "M":
        moments = (array.astype("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "s")
    elif array.dtype.kind in "fiu":
        moments = floats(array, name)
    else:
        moments = np.array([seconds(t, f"{name} in row {i}", local) for i, t in enumerate(times)])
    if len(moments) and not EARLIEST <= moments.min() <= moments.max() <= LATEST:
        row = int(np.argmin((moments >= EARLIEST) & (moments <= LATEST)))
        seconds(None if math.isnan(moments[row]) else float(moments[row]), f"{name} in row {row}")
    if array.dtype.kind == "M" and not aware:
        moments = from_wall_clock(moments, local)
    return floats(moments, name)


def utc_offset(moment: float, local: tzinfo) -> float:
    """How far the zone's clocks are ahead of UTC at a moment."""
    return (datetime.fromtimestamp(moment, local).utcoffset() or timedelta()).total_seconds()


def _offsets(times: Floats, offset_at: Callable[[float], float]) -> Floats:
    # Clocks change on quarter hours, so one look-up serves each quarter.
    quarters, index = np.unique(times // 900 * 900, return_inverse=True)
    return np.array([offset_at(quarter) for quarter in quarters.tolist()])[index]


def to_wall_clock(moments: Floats, local: tzinfo) -> Floats:
    """What the zone's clocks read at each moment, as seconds from their 1970."""
    if local is UTC:
        return moments
    return moments + _offsets(moments, lambda moment: utc_offset(moment, local))


def from_wall_clock(readings: Floats, local: tzinfo) -> Floats:
    """The inverse of `to_wall_clock`. A repeated hour is taken as its first pass."""
    if local is UTC:
        return readings
    return readings - _offsets(
        readings, lambda at: at - seconds(_EPOCH + timedelta(0, at), "t", local)
    )
