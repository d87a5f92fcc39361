"""Times that are written as text or as bare numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime

ISO, YEARS, SERIAL_DAYS = "iso", "year", "excel"
EPOCH_UNITS = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}

_DAYS = [
    *(f"%Y{gap}%m{gap}%d" for gap in "-/."),
    *(f"%d{gap}%m{gap}{year}" for gap in "/.-" for year in ("%Y", "%y")),
    *(f"%m{gap}%d{gap}{year}" for gap in "/-" for year in ("%Y", "%y")),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"),
    *("%d/%b/%Y", "%a, %d %b %Y"),
]
_HOURS = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]
_FORMATS = [
    *(day + hour for day in _DAYS for hour in _HOURS),
    *("%Y-%m", "%d/%b/%Y:%H:%M:%S %z", "%a, %d %b %Y %H:%M:%S %z", "%Y-%m-%d %H:%M:%S %Z"),
]
_TIME_LIKE = re.compile(
    r"\d{4}-W?\d\d|\d{1,4}([/.-])\w{1,9}\1\d{1,4}|\d{8,19}(\.\d*)?$|\w{3}, \d"
    r"|\d{1,2} [A-Za-z]{3,9} \d{4}|[A-Za-z]{3,9} \d{1,2},? \d{4}"
)


def looks_like_time(text: str) -> bool:
    return _TIME_LIKE.match(text.strip()) is not None


def read_time(text: str, spelling: str) -> datetime | None:
    try:
        return (
            datetime.fromisoformat(text) if spelling == ISO else datetime.strptime(text, spelling)
        )
    except ValueError:
        return None


def epoch_unit(typical: float) -> str:
    """The coarsest unit in which this number falls before the year 5000."""
    return next((name for name, per in EPOCH_UNITS.items() if abs(typical) < 1e11 * per), "ns")


def spelling_of(texts: Sequence[str]) -> str:
    """The one way in which these distinct times are written: ISO, an epoch unit or a format."""
    typical = texts[len(texts) // 2]
    if read_time(typical, ISO) and not (typical.isdigit() and len(typical) != 8):
        return ISO
    if re.fullmatch(r"-?\d+(\.\d*)?([eE]\+?\d+)?", typical):
        return epoch_unit(float(typical))
    readings = {
        spelling: [read_time(text, spelling) for text in texts]
        for spelling in _FORMATS
        if read_time(typical, spelling)
    }
    if not readings:
        return ISO  # reading then names the first row that is no time
    fewest = min(times.count(None) for times in readings.values())
    best, *rivals = (
        spelling for spelling, times in readings.items() if times.count(None) == fewest
    )
    for rival in rivals:
        if readings[rival] != readings[best]:
            raise ValueError(
                f"in times such as {typical!r} the day and the month are ambiguous: "
                f"name the time format, {best!r} or {rival!r}"
            )
    return best
