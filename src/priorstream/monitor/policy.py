"""What the user has asked of a monitor. The monitors of a fleet share one."""

from __future__ import annotations

import re

import cython

from priorstream.inputs.times import WEEK, duration, seconds_between, span

if not cython.compiled:
    from math import fabs, inf, log
    from typing import Any

    from priorstream.distributions.base import side_code
    from priorstream.inputs.numbers import number
    from priorstream.inputs.types import Side, Span
    from priorstream.monitor.forecast.clock import Clock
    from priorstream.monitor.holidays import Holidays

# A level is the surprise, -log p, above which a row alarms.
LOG_WEEK = log(WEEK)
LEAST_LEVEL = log(200.0)  # a rate by time allows at most one row in 200
UNTIMED_LEVEL = log(1e4)  # without times, a week is this many rows


def level_by_time(log_seconds: float, clock: Clock) -> float:
    log_row = clock.log_interval if clock.interval > 0.0 else LOG_WEEK - UNTIMED_LEVEL
    return max(log_seconds - log_row, LEAST_LEVEL)


class Policy:
    settings: dict[str, Any]  # as they were given, in a form that can be saved
    holidays: Holidays | None
    side: int
    row_level: float  # of a rate for each row, or 0
    log_seconds: float  # between the false alarms of a rate by time
    least_level: float  # what a fleet's budget asks
    absolute: float  # the least change that matters
    relative: float
    period: float
    interval: float  # between rows, if it is known beforehand
    accept_rows: float
    accept_seconds: float

    def __init__(
        self,
        false_alarm_rate: float | str,
        side: Side,
        period: float | None = None,
        holidays: Any = None,
        min_change: float | str | None = None,
        new_normal_after: Span = "1d",
    ) -> None:
        if period is not None:
            self.period = number(period, "period")
            if not 2.0 <= self.period <= 1e9:
                raise ValueError(f"period must be a number of rows from 2 to 1e9, not {period!r}")
        if holidays is not None:
            self.holidays = holidays if isinstance(holidays, Holidays) else Holidays(holidays)
        after = span(new_normal_after, "new_normal_after")
        if isinstance(after, str):
            self.accept_seconds = duration(after, "new_normal_after")
        else:
            self.accept_rows = after
        self.settings = {
            "period": self.period or None,
            "holidays": self.holidays,
            "new_normal_after": after,
        }
        self.set_false_alarm_rate(false_alarm_rate)
        self.set_side(side)
        self.set_min_change(min_change)

    def set_false_alarm_rate(self, rate: float | str) -> None:
        if isinstance(rate, str):
            self.row_level, self.log_seconds = 0.0, log(seconds_between(rate, "false_alarm_rate"))
        else:
            rate = number(rate, "false_alarm_rate")
            if not 0.0 < rate < 1.0:
                raise ValueError(
                    f"false_alarm_rate must be between 0 and 1, or like '1/week', not {rate!r}"
                )
            self.row_level = -log(rate)
        self.settings["false_alarm_rate"] = rate

    def set_side(self, side: Side) -> None:
        self.side, self.settings["side"] = side_code(side), side

    def set_min_change(self, change: float | str | None) -> None:
        absolute = relative = 0.0
        if isinstance(change, str):
            found = re.fullmatch(r"\s*(\d*\.?\d+)\s*%\s*", change)
            relative = float(found[1]) / 100.0 if found else -1.0
        elif change is not None:
            change = absolute = number(change, "min_change")
        if not (0.0 <= absolute < inf and 0.0 <= relative < inf):
            raise ValueError(f"min_change must be a size such as 5 or '10%', not {change!r:.80}")
        self.absolute, self.relative, self.settings["min_change"] = absolute, relative, change

    def level(self, clock: Clock) -> float:
        return max(self.row_level or level_by_time(self.log_seconds, clock), self.least_level)

    def learning_level(self, clock: Clock) -> float:
        """What is too odd to learn from. It is the default level, whatever level alerts."""
        return level_by_time(LOG_WEEK, clock)

    def least_change(self, expected: float, unit: float) -> float:
        return self.absolute / unit if self.absolute else self.relative * fabs(expected)

    def patience(self, clock: Clock) -> float:
        """The rows until a change is the new normal: at least ten. An untimed day is 1,440."""
        interval = clock.interval or 86400.0 / (self.period or 1440.0)
        return max(self.accept_rows or self.accept_seconds / interval, 10.0)
