"""What a monitor has found, in the stream's own unit."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from priorstream.inputs.times import DAY, spelled
from priorstream.inputs.types import Floats
from priorstream.monitor.tuning import DEFAULTS


@dataclass(frozen=True)
class Summary:
    """Sizes are for one unit of exposure, or one trial. Printed, it is a few lines of text."""

    rows: int
    interval: float | None = None
    """The usual seconds between rows; None without times."""
    kind: str = "values"
    """"counts", "shares", "checks", "positive values" or "values"."""
    level: float = math.nan
    """Where the stream is now, apart from its seasons."""
    trend: float = 0.0
    """The change in level over a day or, without times, over a row."""
    seasons: dict[str, float] = field(default_factory=dict)
    """From trough to peak, for those of "day", "week", "month", "year" and "period" that it has."""
    period: float | None = None
    """The length of the season "period", in rows."""
    spread: float = math.nan
    """The standard deviation of recent residuals."""
    autocorrelation: float = 0.0
    """How much of a residual carries over to the next row: 0 for noise, 1 for a random walk."""

    def __str__(self) -> str:
        every = f", one every {spelled(float(f'{self.interval:.6g}'))}" if self.interval else ""
        names = {"period": f"every {self.period or 0:.6g} rows"}
        seasons = [f"{names.get(name, name)} ({size:.3g})" for name, size in self.seasons.items()]
        lines = {
            "rows": f"{self.rows:,} {self.kind}{every}",
            "level": f"{self.level:.4g}",
            "trend": f"{self.trend:+.3g} a {'day' if every else 'row'}" if self.trend else "none",
            "seasons": ", ".join(seasons) or "none",
            "spread": f"{self.spread:.3g}, with autocorrelation {self.autocorrelation:.1f}",
        }
        return "\n".join(f"{name + ':':9}{text}" for name, text in lines.items())


def _effects(seasons: Any, spread: float) -> dict[str, Floats]:
    """Each profile's weighted effect, if the data and not the prior have given it that weight."""
    weights, precisions = seasons.posterior()
    effects = {}
    coarser = {"day_type": seasons.daily, "fine": seasons.day_type}
    for name in ("daily", "day_type", "fine", "weekly", "monthly", "yearly", "found"):
        if (profile := getattr(seasons, name)) is None:
            continue
        weight, shape = weights[profile.column], profile.means.array().reshape(profile.types, -1)
        evidence = weight * abs(weight) * (precisions[profile.column] - DEFAULTS["prior_rows"])
        if name in coarser:
            other = coarser[name].means.array().reshape(coarser[name].types, -1)
            shape = (
                shape
                - other[[0, -1, -1][: profile.types]][
                    :, np.arange(profile.slots) * other.shape[1] // profile.slots
                ]
            )
        # A year's weight takes long to learn, but a large shape speaks for itself.
        plain = name == "yearly" and profile.joined and np.nanstd(shape) > spread
        if (
            (evidence > DEFAULTS["outlier"] ** 2 or name == "found" or plain)
            and weight > 0.5
            and np.isfinite(shape).any()
        ):
            effects[name] = weight * shape[np.isfinite(shape)]
    return effects


def summarise(forecaster: Any) -> Summary:
    support, seasons, clock = forecaster.support, forecaster.seasons, forecaster.clock
    level, spread, autocorrelation, kind = forecaster.outline()
    unit, effects = support.unit or 1.0, _effects(seasons, spread)
    cycles = {
        "day": ("daily", "fine"),
        "week": ("day_type", "weekly"),
        "month": ("monthly",),
        "year": ("yearly",),
        "period": ("found",),
    }
    sizes = {
        cycle: unit * float(max(np.ptp(effects[name]) for name in names if name in effects))
        for cycle, names in cycles.items()
        if effects.keys() & names
    }
    trend = unit * forecaster.trend.slope * (DAY / clock.interval if clock.interval else 1.0)
    period = seasons.found.slots * seasons.found.rows_a_slot if "period" in sizes else None
    interval = clock.interval or None
    return Summary(
        int(clock.rows),
        interval,
        kind,
        unit * level,
        trend,
        sizes,
        period,
        unit * spread,
        autocorrelation,
    )
