"""One key's values, expected range and incidents as SVG."""

from __future__ import annotations

import math
from collections.abc import Iterator
from datetime import tzinfo
from typing import Any

import numpy as np

from priorstream.inputs.times import DAY
from priorstream.inputs.types import Floats
from priorstream.monitor.results import Run
from priorstream.report.wording import plain_time, short_number
from priorstream.streams.events import Rows

WIDTH, HEIGHT = 960, 190
LEFT, RIGHT, FLOOR = 64, 952, 168


def value_range(run: Run) -> tuple[float, float]:
    """Limits that hold every value, and the band too unless it is far wider than they are."""
    values = run.value[np.isfinite(run.value)]
    if not len(values):
        return 0.0, 1.0
    low, high = float(values.min()), float(values.max())
    reach = 0.3 * (high - low) or abs(high) or 1.0
    edges = np.concatenate([run.lower, run.upper])
    edges = edges[(edges >= low - reach) & (edges <= high + reach)]
    low, high = float(edges.min(initial=low)), float(edges.max(initial=high))
    margin = 0.05 * (high - low) or reach
    return low - margin, high + margin


def _ticks(low: float, high: float) -> list[float]:
    rough = (high - low) / 4
    step = next(s for m in (1, 2, 5, 10) if (s := m * 10 ** math.floor(math.log10(rough))) >= rough)
    return [step * k for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _points(xs: Floats, ys: Floats) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True) if not math.isnan(y))


def _tag(name: str, content: str = "", **attributes: object) -> str:
    """An element. An underscore in an attribute's name is a hyphen, and `kind` is its class."""
    attributes = {"class" if k == "kind" else k.replace("_", "-"): v for k, v in attributes.items()}
    texts = (
        f'{k}="{v:.1f}"' if isinstance(v, float) else f'{k}="{v}"' for k, v in attributes.items()
    )
    return f"<{name} {' '.join(texts)}>{content}</{name}>"


class _Frame:
    """Where times and values fall on the chart."""

    def __init__(self, rows: Rows) -> None:
        self.low, self.high = value_range(rows)
        self.start, self.span = rows.time[0], rows.time[-1] - rows.time[0] or 1.0

    def x(self, times: Any) -> Any:
        return LEFT + (times - self.start) / self.span * (RIGHT - LEFT)

    def y(self, values: Any) -> Any:
        return FLOOR * (1 - np.clip((values - self.low) / (self.high - self.low), 0, 1))

    def axes(self, local: tzinfo) -> Iterator[str]:
        for tick in _ticks(self.low, self.high):
            y, label = self.y(tick), short_number(tick)
            yield _tag("path", kind="grid", d=f"M{LEFT} {y:.1f}H{RIGHT}")
            yield _tag("text", label, x=LEFT - 6, y=max(y + 4, 10), text_anchor="end")
        digits = 10 if self.span > 20 * DAY else 16 if self.span > 1200 else 19
        for quarter, anchor in enumerate(["start", "middle", "middle", "middle", "end"]):
            t = self.start + self.span * quarter / 4
            yield _tag(
                "text", plain_time(t, local)[:digits], x=self.x(t), y=HEIGHT - 5, text_anchor=anchor
            )


def chart(rows: Rows, local: tzinfo) -> str:
    """`rows` are in time order. Each pixel column keeps its extremes, so no spike is lost."""
    frame = _Frame(rows)
    firsts = np.flatnonzero(np.diff(np.floor(frame.x(rows.time)), prepend=-1))
    columns, parts = frame.x(rows.time[firsts]), list(frame.axes(local))

    def extremes(lows: Floats, highs: Floats) -> tuple[Floats, Floats]:
        return frame.y(np.fmin.reduceat(lows, firsts)), frame.y(np.fmax.reduceat(highs, firsts))

    bottom, top = extremes(rows.lower, rows.upper)
    outline = f"{_points(columns, top)} {_points(columns[::-1], bottom[::-1])}"
    parts.append(_tag("polygon", kind="band", points=outline))
    edges = np.diff(np.maximum.reduceat(rows.incident, firsts) > 0, prepend=False, append=False)
    for first, after in np.flatnonzero(edges).reshape(-1, 2):
        width = max(columns[after - 1] - columns[first], 2)
        parts.append(_tag("rect", kind="incident", x=columns[first], width=width, height=FLOOR))
    zigzag = np.column_stack(extremes(rows.value, rows.value)).ravel()
    parts.append(_tag("polyline", kind="value", points=_points(np.repeat(columns, 2), zigzag)))
    for row in np.flatnonzero(rows.alert)[:500]:
        t, value = rows.time[row], rows.value[row]
        tip = _tag("title", f"{plain_time(t, local)}: {short_number(value)}, {rows.reason[row]}")
        parts.append(_tag("circle", tip, cx=frame.x(t), cy=frame.y(value), r=4))
    return _tag("svg", "".join(parts), viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img")
