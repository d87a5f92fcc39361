"""The views together: what each is shown of a row, and the range that they leave."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import copysign, fabs, inf

    from priorstream.monitor.forecast.deviates import deviate, rate_at
    from priorstream.monitor.parts import Part, clip
    from priorstream.monitor.records import (
        LOCAL,
        LONG_RUN,
        NOVELTY,
        RUN,
        SHIFT,
        SILENCE,
        STUCK,
        VIEWS,
        Prediction,
        Range,
        Residual,
        Verdict,
    )
    from priorstream.monitor.tuning import TUNING
    from priorstream.monitor.views.frozen import Frozen
    from priorstream.monitor.views.leak import Leak
    from priorstream.monitor.views.novelty import Novelty
    from priorstream.monitor.views.outlier import Outlier
    from priorstream.monitor.views.run import Run
    from priorstream.monitor.views.shift import Shift
    from priorstream.monitor.views.silence import Silence


def residual_of(prediction: Prediction, value: float, rows: float) -> Residual:
    family, centre = (
        cython.address(prediction.family),
        min(max(value, prediction.low), prediction.high),
    )
    size = value - centre
    if prediction.constant:  # the longer it has been, the odder is more than a lone event
        z = copysign(rows, size) if fabs(size) > 1.5 * family.step else 0.0
        return Residual(value, size, z, 0.0, 0.0, 0.0)
    # Half a step is rounding.
    z = (size - min(max(size, -0.5 * family.step), 0.5 * family.step)) / prediction.scale
    local = drift = deviate(family, value, centre) / prediction.deviate_scale
    if prediction.departure:
        leeway = prediction.wander + prediction.seasonal.precedent
        centre = prediction.baseline + clip(value - prediction.baseline, leeway)
        drift = deviate(family, value, centre) / prediction.deviate_scale
    # A real value of 0 is for the test of silence.
    if prediction.moment.holiday or (value == 0.0 and family.bounded and not family.step):
        return Residual(value, size, z, local, 0.0, 0.0)
    # Where events are few, each one moves the forecast by more than a scale.
    fewest = min(prediction.expected, prediction.level - prediction.recent)
    if prediction.closed or (family.step and fewest < TUNING.outlier * family.step):
        return Residual(value, size, z, local, drift, 0.0)
    leak = drift + prediction.recent / prediction.local_scale
    return Residual(value, size, z, local, drift, leak)


class Panel(Part):
    long_run: Outlier  # people ask what is large for this stream
    local: Outlier  # but at a quiet time, less is
    novelty: Novelty
    run: Run
    shift: Shift
    leak: Leak
    silence: Silence
    frozen: Frozen
    level: float  # the surprise at which the range is drawn

    def __init__(self) -> None:
        self.long_run, self.local = Outlier(0.0), Outlier(TUNING.margin)
        self.novelty, self.run, self.shift = Novelty(), Run(), Shift()
        self.leak, self.silence, self.frozen = Leak(), Silence(), Frozen()

    def derive(self) -> None:
        self.level = 0.0

    def set_level(self, level: float) -> None:
        self.level = level
        self.long_run.set_level(level)
        self.local.set_level(level)
        self.novelty.set_level(level)

    def bounds(self, prediction: Prediction, rows: float) -> Range:
        """The single values that are no spike and no drop."""
        family, low, high = cython.address(prediction.family), prediction.low, prediction.high
        if prediction.constant:
            reach = family.step if rows > self.long_run.above else inf
            return Range(low - reach, high + reach)
        margin, half_step = self.novelty.margin(prediction), 0.5 * family.step
        lower = max(
            low - half_step - self.long_run.below * prediction.scale,
            rate_at(family, -self.local.below * prediction.deviate_scale, low),
            min(low - prediction.scale, self.novelty.lowest) - margin,
        )
        upper = min(
            high + half_step + self.long_run.above * prediction.scale,
            rate_at(family, self.local.above * prediction.deviate_scale, high),
            max(high + prediction.scale, self.novelty.highest) + margin,
        )
        if lower <= 0.0 < family.step and self.silence.score(prediction, 0.0).surprise > self.level:
            lower = family.step
        return Range(lower, upper)

    def score(self, verdict: Verdict, x: float, side: int, level: float) -> None:
        prediction, residual = cython.address(verdict.prediction), cython.address(verdict.residual)
        evidence = cython.address(verdict.evidence[0])
        evidence[LONG_RUN] = self.long_run.score(residual.z, residual.size)
        evidence[LOCAL] = self.local.score(residual.deviate, residual.size)
        evidence[NOVELTY] = self.novelty.score(residual, prediction)
        evidence[SHIFT] = self.shift.score(
            residual.drift, prediction.local_scale, prediction.seasonal.size
        )
        leak = self.leak.score(residual.leak, prediction)
        verdict.leaking = leak.surprise > evidence[SHIFT].surprise
        if verdict.leaking:
            evidence[SHIFT] = leak
        evidence[SILENCE] = self.silence.score(prediction, residual.value)
        evidence[STUCK] = self.frozen.score(prediction, x)
        if TUNING.muted:
            for view in range(VIEWS):
                if TUNING.muted >> view & 1:
                    evidence[view].surprise = 0.0
        verdict.single = evidence[LONG_RUN]
        verdict.single.surprise = max(
            evidence[LONG_RUN].surprise, evidence[LOCAL].surprise, evidence[NOVELTY].surprise
        )
        if residual.size * side < 0.0 or TUNING.muted >> RUN & 1:
            verdict.single.surprise = 0.0
        evidence[RUN] = self.run.score(verdict.single)
        if prediction.seasonal.precedent and not prediction.constant:
            # An outlier with a precedent never alarms, but it is still rare.
            size = residual.value - prediction.expected
            rare = min(
                self.long_run.score(size / prediction.scale, size).surprise,
                min(level, self.level) - 0.5 * TUNING.margin,
            )
            if rare > evidence[LONG_RUN].surprise:
                evidence[LONG_RUN].surprise, evidence[LONG_RUN].size = rare, size
        verdict.strongest = 0.0
        for view in range(VIEWS):
            # Evidence that piles up would mark row after row, so it waits until it alarms.
            if view >= SHIFT and evidence[view].surprise <= min(level, self.level):
                continue
            verdict.strongest = max(verdict.strongest, evidence[view].surprise)

    def learn(self, verdict: Verdict, x: float, level: float, steady: bool) -> int:
        """Only a `steady` row teaches what is normal. `level` is where a streak stops being so."""
        residual = cython.address(verdict.residual)
        if (
            steady and TUNING.run_weight * self.run.odds < 1.0
        ):  # a run is not what the tails are for
            self.long_run.learn(residual.z)
            self.local.learn(residual.deviate)
        if not verdict.prediction.outage:
            self.novelty.learn(residual.value)
        self.run.learn(verdict.single)
        self.shift.learn(residual.drift, steady and not verdict.prediction.departure)
        alarmed = verdict.evidence[SHIFT].surprise > self.level
        self.leak.learn(
            residual.leak,
            verdict.prediction.moment.row,
            steady and not verdict.prediction.departure,
            alarmed,
        )
        self.silence.learn(cython.address(verdict.prediction), residual.value, level)
        self.frozen.learn(x, level)
        return 0

    def accept(self) -> None:
        """What has been going on is the new normal."""
        self.frozen.accepted = self.leak.told = True
        self.shift.mean = self.silence.events.evidence = 0.0
