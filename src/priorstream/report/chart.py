"""One key's values, expected range and incidents as SVG."""

from __future__ import annotations

import math
from datetime import tzinfo
from html import escape

import numpy as np

from priorstream.inputs.times import DAY
from priorstream.inputs.types import Floats
from priorstream.monitor.results import Run
from priorstream.report.wording import plain_time, short_number
from priorstream.streams.events import Rows

WIDTH, HEIGHT, LEFT, BOTTOM = 960, 190, 64, 22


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


def chart(rows: Rows, local: tzinfo) -> str:
    """`rows` are in time order. Each pixel column keeps its extremes, so no spike is lost."""
    low, high = value_range(rows)
    start, span = rows.time[0], rows.time[-1] - rows.time[0] or 1.0
    x = LEFT + (rows.time - start) / span * (WIDTH - LEFT - 8)

    def y(values: Floats) -> Floats:
        return (HEIGHT - BOTTOM) * (1 - np.clip((values - low) / (high - low), 0, 1))

    firsts = np.flatnonzero(np.diff(np.floor(x), prepend=-1))
    columns = x[firsts]

    def extremes(lows: Floats, highs: Floats) -> tuple[Floats, Floats]:
        return y(np.fmin.reduceat(lows, firsts)), y(np.fmax.reduceat(highs, firsts))

    parts = []
    for tick in _ticks(low, high):
        at = y(np.array(tick))
        parts.append(f'<path class="grid" d="M{LEFT} {at:.1f}H{WIDTH - 8}"/>')
        parts.append(
            f'<text x="{LEFT - 6}" y="{max(at + 4, 10):.1f}" text-anchor="end">{short_number(tick)}</text>'
        )
    for share, anchor in zip(np.linspace(0, 1, 5), ["start", *["middle"] * 3, "end"], strict=True):
        label = plain_time(start + share * span, local)[
            : 10 if span > 20 * DAY else 16 if span > 1200 else 19
        ]
        at = LEFT + share * (WIDTH - LEFT - 8)
        parts.append(f'<text x="{at:.0f}" y="{HEIGHT - 5}" text-anchor="{anchor}">{label}</text>')

    bottom, top = extremes(rows.lower, rows.upper)
    parts.append(
        f'<polygon class="band" points="{_points(columns, top)} {_points(columns[::-1], bottom[::-1])}"/>'
    )
    inside = np.diff(np.maximum.reduceat(rows.incident, firsts) > 0, prepend=False, append=False)
    for first, after in np.flatnonzero(inside).reshape(-1, 2):
        width = max(columns[after - 1] - columns[first], 2)
        parts.append(
            f'<rect class="incident" x="{columns[first]:.1f}" width="{width:.1f}" height="{HEIGHT - BOTTOM}"/>'
        )
    zigzag = np.column_stack(extremes(rows.value, rows.value)).ravel()
    parts.append(f'<polyline class="value" points="{_points(np.repeat(columns, 2), zigzag)}"/>')
    for row in np.flatnonzero(rows.alert)[:500]:
        tip = escape(
            f"{plain_time(rows.time[row], local)}: {short_number(rows.value[row])}, {rows.reason[row]}"
        )
        parts.append(
            f'<circle cx="{x[row]:.1f}" cy="{y(rows.value[row]):.1f}" r="4"><title>{tip}</title></circle>'
        )
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img">{"".join(parts)}</svg>'
