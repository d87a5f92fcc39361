"""Reads a series as release 0.1.0 saved it: one array, in the order of that release's fields."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

from priorstream.inputs.numbers import floats
from priorstream.inputs.times import DAY, HOUR, WEEK
from priorstream.inputs.types import Floats

_CYCLE = "_ _ _ _ _ centre reference visited visits _ _ _ _ _ _ gain"
_EXTREMES = "_ _ _ _ _ _ _ _ _"
# Each part's numbers, of which `_` has no counterpart today, and the length of its table.
PARTS = {
    "judge": ("_ _ _", 0),
    "stream": ("seen real_valued spread _ _ previous _ _ exposure clock interval _", 0),
    "level": ("mean _ _ _ recent jolt on_recent on_jolt _ _ _ _ _ _", 0),
    "hours": (_CYCLE, 48),
    "minutes": (_CYCLE, 576),
    "week": (_CYCLE, 336),
    "spread_by_hour": ("_ _ gain", 48),
    "spread_by_day": ("_ _ gain", 14),
    "spikes": ("_", 0),
    "highs": (_EXTREMES, 58),
    "lows": (_EXTREMES, 58),
    "pattern": ("_ _ _", 0),
    "values": ("_ young old lowest highest _ _", 34),
    "other_novelty": ("", 90),
    "drift": ("_ mean bias _ inflation", 0),
    "silence": ("_ run evidence outage extra_first extra_next seen_next", 48),
    "incidents": ("opened remaining worst", 0),
}
SIZE = sum(len(names.split()) + table for names, table in PARTS.values())


def named(saved: Any) -> SimpleNamespace:
    """The array's numbers under the names of `PARTS`."""
    cells = floats(saved, "the monitor's state")
    if len(cells) != SIZE:
        raise ValueError(f"the monitor's state has {len(cells)} numbers, not {SIZE}")
    parts = {}
    for part, (text, table) in PARTS.items():
        names = text.split()
        numbers, rest, cells = np.split(cells, [len(names), len(names) + table])
        parts[part] = SimpleNamespace(**dict(zip(names, numbers.tolist(), strict=True)), table=rest)
    return SimpleNamespace(**parts)


def _shape(cycle: SimpleNamespace, period: float, times: Floats, smooth: bool) -> Floats:
    shapes, latest = cycle.table.reshape(2, -1)
    shapes = np.where(np.isnan(shapes), latest - cycle.reference, shapes)
    positions = times % period / period * len(shapes) + 1e-5
    shape: Floats = shapes[positions.astype(int) % len(shapes)]
    if not smooth:
        return shape
    slots = np.arange(len(shapes))
    between = np.interp(positions - cycle.centre, slots, shapes, period=len(shapes))
    return np.where(np.isnan(between), shape, between)


def seasons(old: SimpleNamespace, times: Floats) -> Floats:
    """What its seasons added at these local times."""
    daily = np.nan_to_num(old.hours.gain * _shape(old.hours, DAY, times, True))
    finer = old.minutes.gain * (_shape(old.minutes, DAY, times, False) - daily)
    weekly = old.week.gain * (_shape(old.week, WEEK, times, True) - daily)
    total: Floats = daily + np.nan_to_num(finer) + np.nan_to_num(weekly)
    return total


def scheduled_silence(old: SimpleNamespace, times: Floats) -> Any:
    """Whether each time's hour was silent on the last three days, or in the last two weeks."""
    today, hours = old.stream.clock // DAY, (times % DAY // HOUR).astype(int) % 24
    last, bits = old.silence.table.reshape(2, 24)[:, hours]

    def silent(day: Any) -> Any:
        ago = last - day
        return (ago >= 0) & (bits // 2.0 ** ago.clip(0, 16) % 2 == 1)

    coming = today + (times // DAY - today) % 7
    daily = silent(today - 1) & silent(today - 2) & silent(today - 3)
    return daily | (silent(coming - 7) & silent(coming - 14))
