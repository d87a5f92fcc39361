"""The monitor's public face."""

from __future__ import annotations

import operator

import cython
import numpy as np

from priorstream.inputs.numbers import floats
from priorstream.inputs.times import many_seconds, to_wall_clock, utc_offset, zone
from priorstream.monitor.migrations import restore
from priorstream.monitor.records import REASONS
from priorstream.monitor.results import FINDINGS, Assessment, Run
from priorstream.monitor.summary import Summary, summarise

if not cython.compiled:
    from datetime import tzinfo
    from math import exp, fabs, floor, isnan, nan
    from typing import Any
    from zoneinfo import ZoneInfo

    from priorstream.distributions.base import Distribution
    from priorstream.inputs.instants import moment
    from priorstream.inputs.numbers import address, beside, filled, number, wrapped
    from priorstream.inputs.types import Floats, Side, Span, Time, Value, Values
    from priorstream.monitor.holidays import Holidays
    from priorstream.monitor.judge import Judge
    from priorstream.monitor.policy import Policy
    from priorstream.monitor.predictive import forecasts, next_distribution
    from priorstream.monitor.records import Finding, Observation, Verdict
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.special import LN10
    from priorstream.state.saved import Saved

MOST_STEPS = 10_000_000
_new_tuple = tuple.__new__


def observed(x: float, t: float, offset: float, size: float, trials: bool) -> Observation:
    """A count over no exposure, or of no trials, says as little as a missing one."""
    if size > 0.0:
        return Observation(x, t, offset, size, trials, False)
    return Observation(nan, t, offset, 1.0, trials, trials and size == 0.0)


def check(x: float, size: float, trials: bool, row: int) -> int:
    if x == size == 0.0 or (isnan(x) and not (size < 0.0 or size > 1e100 or 0.0 < size < 1e-100)):
        return 0
    if (
        1e-100 <= size <= 1e100
        and fabs(x) <= 1e302 * min(size, 1.0)
        and (not trials or (0.0 <= x <= size and x == floor(x) and size == floor(size)))
    ):
        return 0
    where = f" in row {row}" if row >= 0 else ""
    if trials:
        raise ValueError(
            f"x must be a whole number from 0 to the trials, not {x!r} of {size!r}{where}"
        )
    if not 1e-100 <= size <= 1e100:
        raise ValueError(f"the exposure{where} must be positive and finite, not {size!r}")
    raise ValueError(f"Monitor needs a number between -1e302 and 1e302, but got {x!r}{where}")


def record(finding: Finding, findings: Doubles, stride: int) -> None:
    """Write a column of the array whose rows are `FINDINGS`."""
    findings[0] = finding.surprise / LN10
    findings[stride] = finding.expected
    findings[2 * stride] = finding.lower
    findings[3 * stride] = finding.upper
    findings[4 * stride] = finding.alert
    findings[5 * stride] = finding.reason
    findings[6 * stride] = finding.incident


def _assessment(finding: Finding) -> Assessment:
    fields = (
        finding.surprise / LN10,
        exp(-finding.surprise),
        finding.expected,
        finding.lower,
        finding.upper,
        finding.alert,
        REASONS[finding.reason],
        cython.cast(cython.Py_ssize_t, finding.incident),
    )
    return _new_tuple(Assessment, fields)


def _size(exposure: Any, trials: Any) -> tuple[Any, str]:
    if trials is not None and exposure is not None:
        raise ValueError("give exposure= or trials=, not both")
    return (exposure, "exposure") if trials is None else (trials, "trials")


class Monitor(Saved):
    """Forecasts one metric or count stream and alerts when it goes wrong, with nothing to tune.

    - `false_alarm_rate`: how often a steady stream may alert, by time or as a share of the rows.
    - `side`: limits alerts to rises ("up") or to falls ("down").
    - `timezone`: that of the seasons, the holidays and naive times.
    - `period`: the rows in a season. Without it, the monitor looks for one by itself.
    - `holidays`: dates that may look like a weekend.
    - `min_change`: the least change worth an alert, such as 5 or "10%".
    - `new_normal_after`: how long a new level stays an incident, as a duration or in rows.

    >>> monitor = ps.Monitor()
    >>> run = monitor.scan(np.random.default_rng(0).poisson(40, 1000))
    >>> int(run.alert.sum())
    0
    >>> monitor.update(120).reason
    'spike: far above the expected range'
    """

    timezone: str | None
    _policy: Policy
    _judge: Judge
    _zone: tzinfo
    _quarter: float  # the quarter of an hour in which the zone is `_offset` ahead of UTC
    _offset: float
    _busy: bool  # in a scan, which other threads must keep out of

    def __init__(
        self,
        false_alarm_rate: float | str = "1/week",
        side: Side = "both",
        timezone: str | ZoneInfo | None = None,
        *,
        period: float | None = None,
        holidays: Any = None,
        min_change: float | str | None = None,
        new_normal_after: Span = "1d",
    ) -> None:
        if self._judge is not None:
            raise TypeError("a monitor can be initialised only once")
        self._zone, self._quarter = zone(timezone), nan
        self.timezone = None if timezone is None else str(timezone)
        self._policy = Policy(
            false_alarm_rate, side, period, holidays, min_change, new_normal_after
        )
        self._judge = Judge(self._policy)

    @property
    def false_alarm_rate(self) -> float | str:
        return self._policy.settings["false_alarm_rate"]  # type: ignore[no-any-return]

    @false_alarm_rate.setter
    def false_alarm_rate(self, rate: float | str) -> None:
        self._policy.set_false_alarm_rate(rate)

    @property
    def side(self) -> Side:
        return self._policy.settings["side"]  # type: ignore[no-any-return]

    @side.setter
    def side(self, side: Side) -> None:
        self._policy.set_side(side)

    @property
    def min_change(self) -> float | str | None:
        return self._policy.settings["min_change"]  # type: ignore[no-any-return]

    @min_change.setter
    def min_change(self, change: float | str | None) -> None:
        self._policy.set_min_change(change)

    @property
    def period(self) -> float | None:
        return self._policy.period or None

    @property
    def holidays(self) -> Holidays | None:
        return self._policy.holidays

    @property
    def new_normal_after(self) -> float | str:
        return self._policy.settings["new_normal_after"]  # type: ignore[no-any-return]

    def _idle(self) -> Judge:
        if self._busy:
            raise RuntimeError("this monitor is in use by another thread")
        return self._judge

    def _row(self, x: Value, t: Time, exposure: Value, trials: Value) -> Observation:
        value, size, seconds = number(x, "x"), 1.0, nan
        if exposure is not None or trials is not None:
            given, name = _size(exposure, trials)
            size = number(given, name)
        check(value, size, trials is not None, -1)
        if t is not None:
            seconds = moment(t, self._zone)
            if self.timezone is not None and floor(seconds / 900.0) != self._quarter:
                self._offset = utc_offset(seconds, self._zone)
                self._quarter = floor(seconds / 900.0)
        return observed(
            value, seconds, self._offset if t is not None else 0.0, size, trials is not None
        )

    def _step(self, x: Value, t: Time, exposure: Value, trials: Value, learn: bool) -> Finding:
        row = self._row(x, t, exposure, trials)
        judge = self._idle()
        verdict = cython.declare(Verdict)
        judge.assess(cython.address(row), cython.address(verdict))
        if learn:
            self._busy = True
            try:
                judge.learn(cython.address(row), cython.address(verdict))
            finally:
                self._busy = False
        return verdict.finding  # type: ignore[no-any-return]

    def assess(
        self, x: Value, t: Time = None, *, exposure: Value = None, trials: Value = None
    ) -> Assessment:
        """What `update` would say, with nothing learned."""
        return _assessment(self._step(x, t, exposure, trials, False))

    def update(
        self, x: Value, t: Time = None, *, exposure: Value = None, trials: Value = None
    ) -> Assessment:
        """Assess a value and then learn it. A count may be over an `exposure`, or of `trials`."""
        return _assessment(self._step(x, t, exposure, trials, True))

    def scan(
        self, xs: Values, t: Values = None, *, exposure: Values = None, trials: Values = None
    ) -> Run:
        """`update` for every row, as arrays. A bad row is refused before anything is learned."""
        x, (given, name) = wrapped(floats(xs, "x").copy()), _size(exposure, trials)
        sizes, of_trials = (
            beside(x.rows, given, name, 1.0),
            cython.cast(cython.bint, trials is not None),
        )
        times, seconds, offsets = None, filled(nan), filled(0.0)
        if t is not None:
            times = many_seconds(t, "t", self._zone).copy()
            seconds = beside(x.rows, times, "t", nan)
            if self.timezone is not None:
                offsets = wrapped(to_wall_clock(times, self._zone) - times)
        for at in range(x.rows):
            check(x.data[at], sizes.at(at), of_trials, at)
        findings = np.empty((len(FINDINGS), x.rows))
        verdict = cython.declare(Verdict)
        cells, judge = address(findings), self._idle()
        self._busy = True
        try:
            with cython.nogil:
                for at in range(x.rows):
                    row = observed(
                        x.data[at], seconds.at(at), offsets.at(at), sizes.at(at), of_trials
                    )
                    judge.assess(cython.address(row), cython.address(verdict))
                    record(cython.address(verdict.finding), cells + at, x.rows)
                    judge.learn(cython.address(row), cython.address(verdict))
        finally:
            self._busy = False
        return Run.of(x.array, times, findings)

    def predictive(
        self, t: Time = None, *, exposure: Value = None, trials: Value = None
    ) -> Distribution:
        """The distribution of the next value: at the time `t`, or after the usual interval.

        For a stream of shares, `trials` is the usual number unless it is given.
        """
        if self._judge.opening is None and exposure is None and trials is None:
            usual = self._judge.forecaster.support.usual_row()
            trials = usual.size if usual.trials else None
        row = self._row(None, t, exposure, trials)
        if row.empty or not (exposure is None or number(exposure, "exposure") > 0.0):
            raise ValueError("a predictive needs a positive exposure or number of trials")
        return next_distribution(self._idle(), row)

    def forecast(self, horizon: int, t: Values = None, quantiles: Values = None) -> Floats:
        """The next expected values: at the times `t`, or at the usual interval.

        With `quantiles`, such as [0.05, 0.95], each row holds those of its predictive instead.
        Values are for one unit of exposure, or one trial.
        """
        if not hasattr(horizon, "__index__"):
            raise TypeError(f"the horizon is a whole number of steps, not {horizon!r:.80}")
        steps = operator.index(horizon)
        if not 0 <= steps <= MOST_STEPS:
            raise ValueError(f"the horizon must be from 0 to {MOST_STEPS:,} steps, not {horizon}")
        levels = None if quantiles is None else floats(quantiles, "quantiles")
        if levels is not None and not ((levels > 0.0) & (levels < 1.0)).all():
            raise ValueError(f"quantiles must be between 0 and 1, not {quantiles!r:.80}")
        if t is None:
            return forecasts(self._idle(), cython.NULL, cython.NULL, steps, levels)
        times = many_seconds(t, "t", self._zone)
        if quantiles is None and ((times > 0.0) & (times < 1.0)).all() and steps:
            raise ValueError(f"t is for times; to ask for quantiles, write quantiles={t!r:.80}")
        if len(times) != steps:
            raise ValueError(f"a horizon of {horizon} needs as many times, not {len(times)}")
        offsets = to_wall_clock(times, self._zone) - times
        return forecasts(self._idle(), address(times), address(offsets), steps, levels)

    def summary(self) -> Summary:
        """The level, trend, seasons and spread that it has found. Print it to read it."""
        judge = self._idle()
        if judge.opening is not None:
            return Summary(int(judge.opening.passed), level=judge.opening.median())
        return summarise(judge.forecaster)

    def _settings(self) -> dict[str, Any]:
        given = self._policy.settings | {"timezone": self.timezone}
        names = (
            "false_alarm_rate",
            "side",
            "timezone",
            "period",
            "holidays",
            "min_change",
            "new_normal_after",
        )
        return {name: given[name] for name in names if given[name] is not None}

    def _state(self) -> Any:
        return self._idle().dump()

    def _restore(self, state: Any) -> None:
        restore(self._idle(), state)
