"""Days that may look like a weekend."""

from __future__ import annotations

import zlib
from collections.abc import Container, Iterable, Mapping
from datetime import date, datetime

import cython

if not cython.compiled:
    from typing import Any

    from priorstream.monitor.parts import Table
    from priorstream.state.saved import Saved

EPOCH = date(1970, 1, 1).toordinal()
ASKED = range(EPOCH, date(2100, 1, 1).toordinal())


def _day(item: Any) -> int:
    """Days since 1970."""
    try:
        if not isinstance(item, date):
            item = datetime.fromisoformat(str(item).strip())
        return int(item.toordinal()) - EPOCH
    except ValueError:
        raise ValueError(f"holidays must be dates such as '2026-12-25', not {item!r:.80}") from None


def _days(dates: Any) -> set[int]:
    if isinstance(dates, (str, bytes)) or not isinstance(dates, (Container, Iterable)):
        raise TypeError(f"holidays must be a container of dates, not {dates!r:.80}")
    days = set(map(_day, dates)) if isinstance(dates, Iterable) else set()
    # A calendar of rules, such as the holidays package's, lists only the years it was asked about.
    if isinstance(dates, Mapping) or not isinstance(dates, Iterable):
        days.update([day - EPOCH for day in ASKED if date.fromordinal(day) in dates])
    return days


class Holidays(Saved):
    """A fixed set of dates, which is what a monitor keeps of its `holidays`.

    `dates` holds dates or ISO text. A calendar that works out its dates when asked, such as the
    `holidays` package's, is asked about each day from 1970 to 2099.

    >>> "2026-12-25" in ps.Holidays(["2026-12-25", "2027-01-01"])
    True
    """

    _first: int
    _days: Table  # 1 for each holiday, from the first to the last

    def __cinit__(self) -> None:
        self._days = Table(1, 1)

    def __init__(self, dates: Container[Any] | Iterable[Any] = ()) -> None:
        if self._days.octets[0]:
            raise TypeError("holidays can be initialised only once")
        if days := _days(dates):
            self._first, self._days = min(days), Table(max(days) - min(days) + 1, 1)
            for day in days:
                self._days.octets[day - self._first] = 1

    def has(self, day: int) -> bool:
        at = cython.cast(cython.size_t, day) - cython.cast(cython.size_t, self._first)
        return at < cython.cast(cython.size_t, self._days.size) and self._days.octets[at] != 0

    def __contains__(self, day: object) -> bool:
        return self.has(_day(day))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Holidays) and self._state() == other._state()

    def __hash__(self) -> int:
        return hash(self._days.dump())

    def __repr__(self) -> str:
        return f"Holidays(<{self._days.dump().count(1):,} dates>)"

    def _state(self) -> Any:
        return {"first": self._first, "days": zlib.compress(self._days.dump(), 9)}

    def _restore(self, state: Any) -> None:
        try:
            days = zlib.decompressobj().decompress(state["days"], date.max.toordinal())
        except zlib.error as error:
            raise ValueError("the saved holidays are damaged") from error
        self._first, self._days = state["first"], Table(len(days), 1)
        self._days.restore(days)
