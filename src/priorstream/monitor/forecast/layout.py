"""Which calendar cycles a stream can show, and how finely its memory lets it keep each."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from priorstream.inputs.times import DAY, HOUR, WEEK, YEAR


class Grid(NamedTuple):
    slots: int
    types: int
    rows_a_slot: float
    prior: float
    smooth: bool


@lru_cache(64)
def grids(interval: float) -> dict[str, Grid]:
    """A grid for each cycle that has at least two rows, `interval` seconds apart."""

    def grid(period: float, most: int, types: int = 1, prior: float = 0.0) -> Grid:
        slots = min(round(period / interval), most)
        rows = period / interval / slots
        return Grid(slots, types, rows, prior, rows > 1.5)

    found, rows = {}, round(DAY / interval)
    if rows >= 2:
        found["daily"], found["day_type"] = grid(DAY, 24), grid(DAY, 24, 2)
    if interval < HOUR / 1.5:
        # By the minute if the rows are; otherwise a whole number of rows to each of 288 slots.
        # Only the second leaves room to tell Saturday from Sunday.
        most, types = (1440, 2) if interval < 90 else (rows // -(-rows // 288), 3)
        found["fine"] = grid(DAY, most, types)._replace(smooth=False)
    if WEEK / interval >= 1.5:
        found["weekly"] = grid(WEEK, 168, prior=float(rows >= 2))
    if interval < 1.5 * DAY:
        hours = found["daily"].slots if rows >= 2 else 0
        found["monthly"] = Grid(31 + 2 * hours, 1, DAY / interval, 2.0, False)
    if YEAR / interval >= 1.5:
        yearly = grid(YEAR, 52)
        found["yearly"] = yearly._replace(prior=2.0, smooth=True) if yearly.slots > 12 else yearly
    return found
