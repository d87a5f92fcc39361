"""What the monitor returns."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from priorstream.inputs.types import Floats, Ints
from priorstream.models.results import p_values
from priorstream.monitor.records import REASONS

# The rows of the array that compiled loops fill.
FINDINGS = ("score", "expected", "lower", "upper", "alert", "reason", "incident")


class Assessment(NamedTuple):
    """The monitor's opinion of one value."""

    score: float
    """-log10 of the p-value."""
    p_value: float
    """At most this share of a steady stream's values look as odd."""
    expected: float
    lower: float
    """With `upper`, the range of single values that would not alert."""
    upper: float
    alert: bool
    """Whether to tell someone: an incident has opened, or has become clearly worse."""
    reason: str
    """What was odd, if the p-value is below the false-alarm rate; otherwise empty."""
    incident: int
    """The number of the incident that the value belongs to, from 1; otherwise 0."""


@dataclass(frozen=True, eq=False)
class Run:
    """The fields of `Assessment` for a whole stream, with the stream itself."""

    value: Floats
    time: Floats | None
    score: Floats
    p_value: Floats
    expected: Floats
    lower: Floats
    upper: Floats
    alert: NDArray[np.bool_]
    reason: NDArray[np.object_]
    incident: Ints

    @classmethod
    def of(cls, value: Floats, time: Floats | None, findings: Floats) -> Run:
        score, expected, lower, upper, alert, reason, incident = findings
        reasons = np.array(REASONS, object)[reason.astype(np.intp)]
        numbers = incident.astype(np.int64)
        return cls(
            value, time, score, p_values(score), expected, lower, upper, alert > 0, reasons, numbers
        )

    def to_frame(self) -> Any:
        """The rows as a pandas frame, with times in UTC."""
        import pandas as pd

        times = {} if self.time is None else {"time": pd.to_datetime(self.time, unit="s", utc=True)}
        names = [field.name for field in fields(self) if field.name != "time"]
        return pd.DataFrame(times | {name: getattr(self, name) for name in names})

    def plot(self, ax: Any = None) -> Any:
        """Draw the values, the expected band and the alerts, and return the axes."""
        from priorstream.plots import plot_run

        return plot_run(self, ax)
