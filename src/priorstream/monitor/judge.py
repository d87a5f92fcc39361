"""One step of the monitor: predict a value, combine the views' evidence on it, and learn it."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import ceil, fabs, floor, inf, isnan, nan
    from typing import Any

    from priorstream.monitor.forecast.forecaster import Forecaster
    from priorstream.monitor.forecast.learning import accept, learn_row
    from priorstream.monitor.forecast.opening import Opening
    from priorstream.monitor.incidents import Incidents
    from priorstream.monitor.panel import Panel, residual_of
    from priorstream.monitor.parts import Part
    from priorstream.monitor.policy import Policy
    from priorstream.monitor.records import (
        CHANGED,
        DROP,
        ORDINARY,
        RUN,
        SHIFT,
        SILENCE,
        SILENT,
        SPIKE,
        STUCK,
        VIEWS,
        Caution,
        Finding,
        Observation,
        Prediction,
        Verdict,
    )
    from priorstream.monitor.tuning import TUNING


def _distance(verdict: Verdict) -> float:
    """From the baseline. A silence is a fall, even where the baseline is at zero."""
    distance = verdict.residual.value - verdict.prediction.baseline
    return -fabs(distance) - 1e-300 if verdict.finding.reason == SILENT else distance


class Judge(Part):
    """All that is known of one stream."""

    opening: Opening | None  # None once the forecaster has started
    forecaster: Forecaster
    panel: Panel
    disturbances: Incidents  # at the default settings: what is not learned from
    incidents: Incidents  # at the user's
    policy: Policy

    def __init__(self, policy: Policy) -> None:
        self.policy, self.opening = policy, Opening()

    def begin(self) -> None:
        """Take up the parts that follow the opening. Most keys of some fleets never need them."""
        self.opening, self.forecaster, self.panel = None, Forecaster(), Panel()
        self.disturbances, self.incidents = Incidents(), Incidents()

    def restore(self, state: dict[str, Any]) -> None:
        if "forecaster" in state:
            self.begin()
        Part.restore(self, state)

    def assess(self, row: Observation, verdict: Verdict) -> None:
        """Fill in the verdict, and learn nothing."""
        verdict.finding = Finding(0.0, nan, -inf, inf, 0.0, ORDINARY, False)
        if self.opening is not None:
            verdict.finding.expected = self.opening.median() * row.size
            if row.trials:
                verdict.finding.lower, verdict.finding.upper = 0.0, row.size * (not row.empty)
            return
        level = self.policy.level(self.forecaster.clock)
        if level != self.panel.level:
            self.panel.set_level(level)
        prediction = cython.address(verdict.prediction)
        self.forecaster.predict(row, self.policy.holidays, prediction)
        self._draw_range(verdict)
        if row.empty:
            verdict.finding.expected = verdict.finding.lower = verdict.finding.upper = 0.0
        verdict.finding.incident = self.incidents.opened if self.incidents.age else 0.0
        if not isnan(row.x):
            verdict.residual = residual_of(
                prediction, self.forecaster.support.rate(row), self.forecaster.level.seen
            )
            self.panel.score(
                verdict,
                row.x,
                self.policy.side,
                self.policy.learning_level(self.forecaster.clock),
                self.forecaster.level.seen,
            )
            if verdict.strongest <= level and not (self.policy.side or self.incidents.age):
                verdict.finding.surprise = self.panel.echo.heard(verdict.strongest, level)
                return
            view = self._combine(verdict)
            if view < VIEWS:
                self._alarm(row, verdict, view)

    def _draw_range(self, verdict: Verdict) -> None:
        prediction, finding = cython.address(verdict.prediction), cython.address(verdict.finding)
        bounds = self.panel.bounds(prediction, self.forecaster.level.seen)
        least = self.policy.least_change(prediction.expected, prediction.unit)
        lower = min(bounds.lower, prediction.low - least) if self.policy.side <= 0 else -inf
        upper = max(bounds.upper, prediction.high + least) if self.policy.side >= 0 else inf
        finding.lower = (
            lower if self.forecaster.support.negative else max(lower, 0.0)
        ) * prediction.unit
        finding.upper = min(upper, prediction.ceiling) * prediction.unit
        if prediction.family.step:
            finding.lower, finding.upper = (
                ceil(finding.lower - 1e-9) + 0.0,
                floor(finding.upper + 1e-9),
            )
        finding.expected = prediction.expected * prediction.unit

    def _combine(self, verdict: Verdict) -> int:
        """Take the strongest evidence on the watched side. Return the first view that alarms."""
        prediction, level, chosen = cython.address(verdict.prediction), self.panel.level, VIEWS
        least = self.policy.least_change(prediction.expected, prediction.unit)
        for view in range(VIEWS):
            surprise, size = verdict.evidence[view].surprise, verdict.evidence[view].size
            if (
                (view != STUCK and size * self.policy.side < 0.0)
                or surprise > verdict.strongest
                or (view >= SHIFT and surprise <= level)
            ):
                continue
            if self.incidents.age:  # evidence that only piles up is no news within an incident
                if view == SHIFT:
                    continue
                if view > SHIFT or (prediction.outage and size < 0.0):
                    surprise = min(surprise, level + 1e-9)
            verdict.finding.surprise = max(
                verdict.finding.surprise, self.panel.echo.heard(surprise, level)
            )
            size = prediction.departure if view == SHIFT and prediction.departure else size
            if surprise > level and fabs(size) >= least:
                chosen = min(chosen, view)
        return chosen

    def _alarm(self, row: Observation, verdict: Verdict, view: int) -> None:
        prediction, finding = cython.address(verdict.prediction), cython.address(verdict.finding)
        family, distance = (
            cython.address(prediction.family),
            verdict.residual.value - prediction.baseline,
        )
        finding.reason = verdict.evidence[view].reason
        if (
            row.x == 0.0
            and family.bounded
            and distance < 0.0
            and (
                family.step
                or prediction.outage
                or verdict.evidence[SILENCE].surprise > self.panel.level
            )
        ):
            finding.reason = SILENT
        elif view < RUN and prediction.constant:
            finding.reason = CHANGED
        elif (
            RUN <= view <= SHIFT
            and prediction.departure * distance > (TUNING.outlier * prediction.scale) ** 2
        ):
            finding.reason = SPIKE if distance > 0.0 else DROP
        # What is left of a stream that has mostly gone cannot fall much further.
        gone = (
            family.bounded and distance < 0.0 and prediction.departure < -0.5 * prediction.baseline
        )
        abrupt = view != STUCK and not gone
        finding.alert = self.incidents.alerts(_distance(verdict), abrupt, finding.reason == SILENT)
        finding.incident = self.incidents.opened + (0.0 if self.incidents.age else 1.0)

    def learn(self, row: Observation, verdict: Verdict) -> int:
        """Learn a row that has just been assessed."""
        if self.opening is not None:
            return self._start() if self.opening.add(row) else 0
        prediction, evidence = (
            cython.address(verdict.prediction),
            cython.address(verdict.evidence[0]),
        )
        caution = Caution(False, self.disturbances.age > 0.0, False, False, 0.0)
        if isnan(row.x):
            return learn_row(self.forecaster, row, prediction, caution)
        level = self.policy.learning_level(self.forecaster.clock)
        if verdict.strongest > level:
            caution.alarming = True
            caution.silent = (
                evidence[SILENCE].reason == SILENT and evidence[SILENCE].surprise > level
            )
            if evidence[SHIFT].surprise > level:
                caution.shift = evidence[SHIFT].size
            if evidence[SILENCE].surprise > level and not caution.silent:  # a streak of events
                caution.shift = verdict.residual.value - prediction.baseline
        caution.suspect = evidence[SILENCE].surprise > 0.0
        lasted = self.forecaster.excursion.lasts()
        self.panel.learn(verdict, row.x, level, not (caution.disturbed or lasted))
        learn_row(self.forecaster, row, prediction, caution)
        away = self.forecaster.excursion.age > 0.0
        if not (
            away or lasted or caution.alarming or caution.disturbed or verdict.finding.incident
        ):
            return 0

        if lasted and not away:
            self.panel.shift.mean = 0.0
        size, departure = _distance(verdict), prediction.departure
        # Time that a precedent or a holiday explains does not count towards a new normal.
        rows, patience = (
            min(prediction.moment.steps, TUNING.outlier),
            self.policy.patience(self.forecaster.clock),
        )
        explained = (
            prediction.seasonal.precedent
            and self.forecaster.excursion.age < TUNING.patience * patience
        )
        if caution.disturbed and (explained or prediction.moment.holiday):
            rows = 0.0
        if self._is_never_normal(row, prediction):
            self.disturbances.age = 1.0
        self.disturbances.learn(
            caution.alarming or self.forecaster.excursion.settled > 0.0, False, away, size, rows
        )
        watched = (
            away
            and departure * self.policy.side >= 0.0
            and fabs(departure) >= self.policy.least_change(prediction.baseline, prediction.unit)
        )
        self.incidents.learn(
            verdict.finding.reason != ORDINARY, verdict.finding.alert, watched, size, 1.0
        )
        if self.disturbances.age > patience:
            accept(self.forecaster, prediction)
            self.panel.accept(departure)
            self.disturbances.close()
            self.incidents.quiet = 0.0  # what is left to get used to belongs to this incident
            if patience < TUNING.outlier * TUNING.calm:  # unless that would prolong it much
                self.incidents.close()
        return 0

    def _is_never_normal(self, row: Observation, prediction: Prediction) -> bool:
        """An outage, or a share at which every trial has failed, on a side that is watched."""
        if prediction.outage:  # unless zeros are the rule
            usual = self.forecaster.support.zeros >= 1.0 - 2.0 * TUNING.rates[2]
            return self.policy.side <= 0 and not usual
        full = row.trials and row.x == row.size
        return full and self.policy.side >= 0 and prediction.departure > 0.5 * prediction.ceiling

    def _start(self) -> int:
        opening, policy = cython.cast(Opening, self.opening), self.policy
        self.begin()
        if opening.peer_spread:  # a borrowed scale is as good as one from so many rows
            self.panel.long_run.rows = self.panel.local.rows = TUNING.spans[3]
        opening.start(self.forecaster, policy.holidays, policy.period, policy.interval)
        return 0
