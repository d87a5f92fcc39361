"""The views together: what each is shown of a row, and the range that they leave."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, fabs, inf, log

    from priorstream.monitor.forecast.deviates import deviate, rate_at
    from priorstream.monitor.parts import Part, clip
    from priorstream.monitor.records import (
        LOCAL,
        LONG_RUN,
        NEW_RESIDUAL,
        NEW_VALUE,
        ORDINARY,
        RUN,
        SHIFT,
        SILENCE,
        STUCK,
        VIEWS,
        Evidence,
        Prediction,
        Range,
        Residual,
        TailPrior,
        Verdict,
    )
    from priorstream.monitor.tuning import TUNING
    from priorstream.monitor.views.echo import Echo
    from priorstream.monitor.views.frozen import Frozen
    from priorstream.monitor.views.novelty import Novelty
    from priorstream.monitor.views.outlier import Outlier
    from priorstream.monitor.views.run import Run
    from priorstream.monitor.views.shift import Shift
    from priorstream.monitor.views.silence import Silence


def residual_of(prediction: Prediction, value: float, rows: float) -> Residual:
    family = cython.address(prediction.family)
    centre = min(max(value, prediction.low), prediction.high)
    size = value - centre
    if prediction.constant:  # the longer it has been, the odder is more than a lone event
        z = copysign(rows, size) if fabs(size) > 1.5 * family.step else 0.0
        return Residual(value, size, z, 0.0, 0.0)
    # Half a step is rounding.
    z = copysign(max(fabs(size) - 0.5 * family.step, 0.0), size) / prediction.scale
    local = deviate(family, value, centre) / prediction.deviate_scale
    # Where events are few, each moves the forecast by more than a scale. A real 0 is a silence.
    fewest = min(prediction.expected, prediction.level - prediction.recent)
    sparse = fewest < TUNING.outlier * family.step if family.step else value == 0.0
    drift = local + prediction.recent / prediction.local_scale
    if prediction.moment.holiday or prediction.seasonal.precedent:
        drift = 0.0
    elif prediction.departure:
        centre = prediction.baseline + clip(value - prediction.baseline, prediction.wander)
        drift = deviate(family, value, centre) / prediction.deviate_scale
    elif prediction.closed or (family.bounded and sparse):
        drift = 0.0
    return Residual(value, size, z, local, drift)


def _noise(prediction: Prediction) -> float:
    """How far from the forecast a value may be and not be new. A trend sets records all day."""
    return prediction.scale * (TUNING.outlier if prediction.trending else 1.0)


class Panel(Part):
    long_run: Outlier  # people ask what is large for this stream
    local: Outlier  # but at a quiet time, less is
    values: Novelty
    residuals: Novelty
    run: Run
    shift: Shift
    silence: Silence
    frozen: Frozen
    echo: Echo
    level: float  # the surprise at which the range is drawn

    def __init__(self) -> None:
        peaks = TUNING.tail_peaks
        heavy = TailPrior(TUNING.tail_start, TUNING.tail_index, peaks, peaks / TUNING.tail_share)
        peaks = TUNING.prior_rows
        light = TailPrior(TUNING.local_start, TUNING.local_index, peaks, peaks / TUNING.local_share)
        self.long_run, self.local = Outlier(heavy, 0.0), Outlier(light, TUNING.margin)
        self.values, self.residuals, self.run, self.shift = Novelty(), Novelty(), Run(), Shift()
        self.silence, self.frozen, self.echo = Silence(), Frozen(), Echo()

    def derive(self) -> None:
        self.level = 0.0

    def set_level(self, level: float) -> None:
        self.level = level
        self.long_run.set_level(level)
        self.local.set_level(level)
        self.values.set_level(level)
        self.residuals.set_level(level)

    def bounds(self, prediction: Prediction, rows: float) -> Range:
        """The single values that are no spike and no drop."""
        family, low, high = cython.address(prediction.family), prediction.low, prediction.high
        if prediction.constant:
            reach = family.step if log(rows) <= self.level else 0.0
            reach = reach if rows > self.long_run.above else inf
            return Range(low - reach, high + reach)
        scale, below, above = prediction.scale, self.long_run.below, self.long_run.above
        lower = rate_at(family, -self.local.below * prediction.deviate_scale, low)
        upper = rate_at(family, self.local.above * prediction.deviate_scale, high)
        if not prediction.settled:
            noise = _noise(prediction)
            margin = self.values.margin(noise, family.step)
            lower = max(lower, min(low - noise, self.values.lowest) - margin)
            upper = min(upper, max(high + noise, self.values.highest) + margin)
            margin = self.residuals.margin(TUNING.local_start, family.step / scale)
            below = min(below, max(TUNING.local_start, -self.residuals.lowest) + margin)
            above = min(above, max(TUNING.local_start, self.residuals.highest) + margin)
        lower = max(lower, low - 0.5 * family.step - below * scale)
        upper = min(upper, high + 0.5 * family.step + above * scale)
        if lower <= 0.0 < family.step and self.silence.score(prediction, 0.0).surprise > self.level:
            lower = family.step
        return Range(lower, upper)

    def score(self, verdict: Verdict, x: float, side: int, level: float, rows: float) -> None:
        prediction, residual = cython.address(verdict.prediction), cython.address(verdict.residual)
        evidence, least = cython.address(verdict.evidence[0]), min(level, self.level)
        evidence[LONG_RUN] = self.long_run.score(residual.z, residual.size)
        if prediction.constant and residual.size and not residual.z:  # Laplace's rule of succession
            evidence[LONG_RUN].surprise = log(rows)
        evidence[LOCAL] = self.local.score(residual.deviate, residual.size)
        self._score_novelty(verdict)
        evidence[SHIFT] = self.shift.score(residual.drift, prediction)
        evidence[SILENCE] = self.silence.score(prediction, residual.value)
        evidence[STUCK] = self.frozen.score(prediction, x)
        for view in range(VIEWS if TUNING.muted else 0):
            if TUNING.muted >> view & 1:
                evidence[view].surprise = 0.0
        single = max(
            evidence[LONG_RUN].surprise,
            evidence[LOCAL].surprise,
            evidence[NEW_VALUE].surprise,
            evidence[NEW_RESIDUAL].surprise,
        )
        ignored = residual.size * side < 0.0 or TUNING.muted >> RUN & 1
        verdict.single = Evidence(0.0 if ignored else single, residual.size, ORDINARY)
        evidence[RUN] = self.run.score(verdict.single)
        if prediction.seasonal.precedent and not prediction.constant:
            # An outlier with a precedent never alarms, but it is still rare.
            size = residual.value - prediction.expected
            rare = min(self.long_run.score(size / prediction.scale, size).surprise, least - 0.5)
            if rare > evidence[LONG_RUN].surprise:
                evidence[LONG_RUN].surprise, evidence[LONG_RUN].size = rare, size
        verdict.strongest = max(single, evidence[LONG_RUN].surprise, evidence[RUN].surprise, 0.0)
        # Evidence that piles up would mark row after row, so it waits until it alarms.
        piled = max(evidence[SHIFT].surprise, evidence[SILENCE].surprise, evidence[STUCK].surprise)
        if piled > least:
            verdict.strongest = max(verdict.strongest, piled)

    def _score_novelty(self, verdict: Verdict) -> None:
        prediction, residual = cython.address(verdict.prediction), cython.address(verdict.residual)
        evidence = cython.address(verdict.evidence[0])
        scale, step, z = prediction.scale, prediction.family.step, residual.z
        # Away from the baseline, every value is new.
        if prediction.settled or prediction.constant or fabs(residual.size) <= scale:
            evidence[NEW_VALUE] = evidence[NEW_RESIDUAL] = Evidence(0.0, residual.size, ORDINARY)
            return
        evidence[NEW_VALUE] = self.values.score(
            residual.value, residual.size, _noise(prediction), step
        )
        evidence[NEW_RESIDUAL] = self.residuals.score(z, z, TUNING.local_start, step / scale)
        evidence[NEW_RESIDUAL].size = residual.size

    def learn(self, verdict: Verdict, x: float, level: float, steady: bool) -> int:
        """Only a `steady` row teaches what is normal. `level` is where a streak stops being so."""
        prediction, residual = cython.address(verdict.prediction), cython.address(verdict.residual)
        if steady:
            self.long_run.learn(residual.z)
            self.local.learn(residual.deviate)
        repeated = x == self.frozen.reading
        if not (prediction.outage or (prediction.closed and repeated)):
            self.values.learn(residual.value)
            self.residuals.learn(0.0 if prediction.constant else residual.z)
        self.run.learn(verdict.single)
        self.echo.learn(verdict.strongest, level)
        if prediction.seasonal.precedent:  # the level follows some of what was excused
            self.shift.excuse(residual.value - prediction.baseline)
        elif residual.drift and not repeated:
            alarmed = verdict.evidence[SHIFT].surprise > max(level, self.level)
            self.shift.learn(
                residual, prediction.seasonal.size, steady and not prediction.departure, alarmed
            )
        self.silence.learn(prediction, residual.value, level)
        self.frozen.learn(x, level)
        return 0

    def accept(self, departure: float) -> None:
        """What has been going on is the new normal, and so is any more of it that follows."""
        self.frozen.accepted = True
        self.shift.excuse(departure)
        self.silence.events.evidence = self.silence.zeros.evidence = 0.0
