"""Times, numbers and users' text, as they are shown."""

from __future__ import annotations

import math
from datetime import datetime, tzinfo
from functools import lru_cache


def printable(text: str) -> str:
    """With control characters spelled out, so that they cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


@lru_cache(64)
def iso_time(t: float, local: tzinfo) -> str:
    return datetime.fromtimestamp(t, local).isoformat()


def plain_time(t: float, local: tzinfo) -> str:
    return iso_time(t, local)[:19].replace("T", " ")


def short_number(x: float, digits: int = 4) -> str:
    if not math.isfinite(x):
        return "-"
    return f"{x:,.0f}" if 10 ** (digits - 1) <= abs(x) < 1e13 else f"{x:.{digits}g}"


def short_range(lower: float, upper: float) -> str:
    if not math.isfinite(lower):
        return f"up to {short_number(upper)}" if math.isfinite(upper) else "-"
    if not math.isfinite(upper):
        return f"from {short_number(lower)}"
    return f"{short_number(lower)} to {short_number(upper)}"
