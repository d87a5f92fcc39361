"""The monitor's public face."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import floats
from priorstream.inputs.times import many_seconds, to_wall_clock, utc_offset, zone
from priorstream.monitor.judge import REASONS
from priorstream.monitor.results import FINDINGS, Assessment, Run

if not cython.compiled:
    from datetime import tzinfo
    from math import exp, fabs, floor, inf, isnan, log, nan
    from typing import Any
    from zoneinfo import ZoneInfo

    from priorstream.distributions.base import side_code
    from priorstream.inputs.instants import moment
    from priorstream.inputs.numbers import address, beside, filled, number, wrapped
    from priorstream.inputs.types import Floats, Side, Time, Value, Values
    from priorstream.monitor.judge import Judge
    from priorstream.monitor.tuning import Tuning
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.special import LN10
    from priorstream.state.saved import Saved

TUNING = Tuning()
_new_tuple = tuple.__new__


def alarm_level(false_alarm_rate: object) -> float:
    rate = number(false_alarm_rate, "false_alarm_rate")
    if not 0.0 < rate < 1.0:
        raise ValueError(f"false_alarm_rate must be between 0 and 1, not {false_alarm_rate!r}")
    return -log(rate)


def check(x: float, exposure: float, row: int) -> int:
    if isnan(x) or x == exposure == 0.0:
        return 0
    if 1e-100 <= exposure <= 1e100 and fabs(x) <= 1e302 * min(exposure, 1.0):
        return 0
    where = f" in row {row}" if row >= 0 else ""
    if not 1e-100 <= exposure <= 1e100:
        raise ValueError(f"the exposure{where} must be positive and finite, not {exposure!r}")
    raise ValueError(f"Monitor needs a number between -1e302 and 1e302, but got {x!r}{where}")


def record(judge: Judge, findings: Doubles, stride: int) -> None:
    """Write a column of the array whose rows are `FINDINGS`."""
    findings[0] = judge.surprise / LN10
    findings[stride] = judge.expected
    findings[2 * stride] = judge.lower
    findings[3 * stride] = judge.upper
    findings[4 * stride] = judge.incidents.alert
    findings[5 * stride] = judge.reason
    findings[6 * stride] = judge.incidents.number


class Monitor(Saved):
    """Watches one metric or count stream, with nothing to tune.

    On a steady stream at most `false_alarm_rate` of the values alert. `side` limits alerts to
    rises or to falls. Given times, it finds daily and weekly seasons, in the local time of
    `timezone`; without them, `period` names the number of rows in a season.

    >>> monitor = ps.Monitor()
    >>> run = monitor.scan(np.random.default_rng(0).poisson(40, 1000))
    >>> int(run.alert.sum())
    0
    >>> monitor.update(120).reason
    'spike: far above the expected range'
    """

    false_alarm_rate: float
    side: Side
    timezone: str | None
    period: float | None
    _judge: Judge
    _zone: tzinfo
    _period: float
    _rows: float
    _quarter: float  # the quarter of an hour in which the zone is `_offset` ahead of UTC
    _offset: float

    def __init__(
        self,
        false_alarm_rate: float = 1e-4,
        side: Side = "both",
        timezone: str | ZoneInfo | None = None,
        *,
        period: float | None = None,
    ) -> None:
        if self._judge is not None:
            raise TypeError("a monitor can be initialised only once")
        self._zone, self._quarter = zone(timezone), nan
        if period is not None:
            self._period = number(period, "period")
            if not 2.0 <= self._period <= 1e9:
                raise ValueError(f"period must be a number of rows from 2 to 1e9, not {period!r}")
        self._judge = Judge(TUNING, side_code(side), alarm_level(false_alarm_rate))
        self.false_alarm_rate, self.side = false_alarm_rate, side
        self.timezone = None if timezone is None else str(timezone)
        self.period = self._period or None

    def _tuned(self, **changes: float) -> Monitor:
        """A new monitor with other constants, for measuring what each is worth."""
        monitor = cython.cast(Monitor, self.fresh())
        monitor._judge = Judge(Tuning(**changes), self._judge.side, self._judge.level)
        return monitor

    def _local(self, t: Time) -> float:
        if t is None:
            return nan
        seconds = moment(t, self._zone)
        if self.timezone is not None and floor(seconds / 900.0) != self._quarter:
            self._offset, self._quarter = utc_offset(seconds, self._zone), floor(seconds / 900.0)
        return seconds + self._offset

    def _phase(self, t: float) -> float:
        """The time that the seasons go by: with a period, one in which it lasts a day."""
        return (self._rows + 1e-3) * (86400.0 / self._period) if self._period else t

    def _assess(self, x: float, t: float, exposure: float) -> None:
        # A count over no exposure says as little as a missing one.
        self._judge.assess(
            x if exposure > 0.0 else nan, self._phase(t), exposure if exposure > 0.0 else 1.0
        )

    def _learn(self, x: float, exposure: float) -> None:
        self._judge.learn(x if exposure > 0.0 else nan)
        self._rows += 1.0

    def _step(self, x: Value, t: Time, exposure: Value, learn: bool) -> int:
        value = number(x, "x")
        given = 1.0 if exposure is None else number(exposure, "exposure")
        check(value, given, -1)
        self._assess(value, self._local(t), given)
        if learn:
            self._learn(value, given)
        return 0

    def _assessment(self) -> Assessment:
        judge = self._judge
        fields = (
            judge.surprise / LN10,
            exp(-judge.surprise),
            judge.expected,
            judge.lower,
            judge.upper,
            judge.incidents.alert,
            REASONS[judge.reason],
            cython.cast(cython.Py_ssize_t, judge.incidents.number),
        )
        return _new_tuple(Assessment, fields)

    def assess(self, x: Value, t: Time = None, *, exposure: Value = None) -> Assessment:
        """What `update` would say, with nothing learned."""
        self._step(x, t, exposure, False)
        return self._assessment()

    def update(self, x: Value, t: Time = None, *, exposure: Value = None) -> Assessment:
        """Assess a value and then learn it. A count may come with the `exposure` that it covers."""
        self._step(x, t, exposure, True)
        return self._assessment()

    def scan(self, xs: Values, t: Values = None, *, exposure: Values = None) -> Run:
        """`update` for every row, as arrays. A bad row is refused before anything is learned."""
        x = wrapped(floats(xs, "x").copy())
        given = beside(x.rows, exposure, "exposure", 1.0)
        times, local = None, filled(nan)
        if t is not None:
            times = many_seconds(t, "t", self._zone).copy()
            local = beside(x.rows, to_wall_clock(times, self._zone), "t", nan)
        for row in range(x.rows):
            check(x.data[row], given.at(row), row)
        findings = np.empty((len(FINDINGS), x.rows))
        cells = address(findings)
        with cython.nogil:
            for row in range(x.rows):
                self._assess(x.data[row], local.at(row), given.at(row))
                record(self._judge, cells + row, x.rows)
                self._learn(x.data[row], given.at(row))
        return Run.of(x.array, times, findings)

    def forecast(self, horizon: int, t: Values = None) -> Floats:
        """The next expected values per unit of exposure: at times `t`, or at the usual interval."""
        forecast = self._judge.forecast
        first, interval, local = forecast.clock + forecast.interval, forecast.interval, None
        if self._period:
            first, interval = self._phase(nan), 86400.0 / self._period
        elif t is not None:
            local = to_wall_clock(many_seconds(t, "t", self._zone), self._zone)
        if horizon < 0 or (local is not None and len(local) != horizon):
            raise ValueError(f"a horizon of {horizon} must be positive, with a time for each step")
        expected = np.empty(horizon)
        cells = address(expected)
        forecast.baseline.ahead(horizon, cells)
        for step in range(cython.cast(cython.Py_ssize_t, horizon)):
            at = first + step * interval if local is None else number(local[step], "t")
            value = cells[step] + (forecast.seasons.read(at) if at > -inf else 0.0)
            value += forecast.baseline.level if forecast.seen else nan
            cells[step] = 0.0 if value < 0.0 and not forecast.real_valued else value
        return expected

    def _settings(self) -> dict[str, Any]:
        names = ("false_alarm_rate", "side", "timezone", "period")
        return {name: getattr(self, name) for name in names}

    def _state(self) -> Any:
        return {"rows": self._rows, "judge": self._judge.dump()}

    def _restore(self, state: Any) -> None:
        self._rows = state["rows"]
        self._judge.restore(state["judge"])
        self._judge.set_level(self._judge.level)
