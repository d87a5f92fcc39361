"""Restores a series from any released format. Pickles have no version, so the shape tells it."""

from __future__ import annotations

import math

import cython
import numpy as np

from priorstream.inputs.times import DAY
from priorstream.monitor import format_1

if not cython.compiled:
    from typing import Any

    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.monitor.forecast.forecaster import Forecaster
    from priorstream.monitor.forecast.history import History
    from priorstream.monitor.forecast.opening import Opening
    from priorstream.monitor.forecast.precedents import Precedents
    from priorstream.monitor.forecast.profile import Profile
    from priorstream.monitor.forecast.spread import PER_DEVIATION
    from priorstream.monitor.forecast.weighting import follow
    from priorstream.monitor.judge import Judge
    from priorstream.monitor.panel import Panel
    from priorstream.monitor.records import Moment, Seasonal
    from priorstream.monitor.tuning import SMOOTHERS, TUNING

MONDAY = 4 * DAY  # the first after the epoch


def from_format_1(fresh: Judge, saved: Any) -> None:
    """A lone monitor saved its array with a count of rows; a watcher saved the arrays alone."""
    judge = cython.cast(Judge, fresh)
    old = format_1.named(saved["judge"] if isinstance(saved, dict) else saved)
    stream = old.stream
    rows = saved["rows"] if isinstance(saved, dict) else stream.seen
    if not stream.seen >= 1.0:
        cython.cast(Opening, judge.opening).passed = rows
        return
    judge.begin()
    forecaster, judge.incidents.opened = judge.forecaster, old.incidents.opened
    forecaster.history, forecaster.clock.rows = History(), rows
    interval = 0.0 if judge.policy.period else judge.policy.interval or stream.interval
    if 0.0 < interval < math.inf and math.isfinite(stream.clock):
        forecaster.clock.last = stream.clock
        forecaster.clock.set_interval(interval)
    with np.errstate(all="ignore"):
        _level(forecaster, old)
        _seasons(forecaster, old, judge.policy.period)
        _spread(forecaster, old)
        _views(judge.panel, old, forecaster.support.unit or 1.0)
    if old.incidents.remaining > 0.0:
        judge.incidents.age = judge.disturbances.age = 1.0
        judge.incidents.quiet = TUNING.calm - old.incidents.remaining
        judge.incidents.worst = old.incidents.worst / (forecaster.support.unit or 1.0)
    if old.silence.outage:
        judge.incidents.worst = -abs(judge.incidents.worst)
        forecaster.excursion.jump(-forecaster.usual(), 1.0)
        forecaster.excursion.zeros = TUNING.calm


def _level(forecaster: Forecaster, old: Any) -> int:
    support, level, stream = forecaster.support, forecaster.level, old.stream
    size = abs(old.level.mean) or stream.spread
    support.unit = 2.0 ** math.frexp(size)[1] if size else 0.0
    support.mean_size, support.previous = stream.exposure, stream.previous
    support.fractional = TUNING.memory * bool(stream.real_valued)
    support.negative = TUNING.memory * (min(old.values.lowest, stream.previous) < 0.0)
    support.highest = max(old.values.highest * stream.exposure, 0.0)
    if support.highest == 1.0 and not stream.real_valued:
        support.at_highest = old.level.mean * stream.seen
    # Its two autoregressive terms were the last value and a short mean: the same forecast.
    slow, recent = old.level.mean, old.level.mean + old.level.recent
    means = np.array([recent + old.level.jolt, recent, recent, slow, slow, slow])
    level.means, level.seen = means / (support.unit or 1.0), stream.seen
    forecaster.mean = level.means[SMOOTHERS - 1]
    belief = level.autoregression.triangle()
    for k in range(belief.size):
        belief.theta[k] = old.level.on_recent if k else old.level.on_jolt
        belief.precisions[k] += min(stream.seen, TUNING.memory) * TUNING.rates[k + 1]
    level.derive()
    return 0


def _fill(profile: Profile, means: Floats, visits: float, reference: float) -> int:
    profile.reference, profile.joined = reference, True
    profile.means.restore(means.astype("<f4").tobytes())
    profile.visits.restore(bytes([int(min(max(visits, 1.0), TUNING.cycles))]) * means.size)
    return 0


def _by_slot(values: Floats, slots: int) -> Floats:
    """Means over the equal parts of the last axis."""
    edges = np.arange(slots) * values.shape[-1] // slots
    means: Floats = np.add.reduceat(values, edges, -1) / np.diff([*edges, values.shape[-1]]).clip(1)
    return means


def _seasons(forecaster: Forecaster, old: Any, period: float) -> int:
    seasons, interval = forecaster.seasons, forecaster.clock.interval
    unit, seen, level = forecaster.support.unit or 1.0, old.stream.seen, forecaster.mean
    learned = old.hours.gain or old.minutes.gain or old.week.gain
    if period:  # which it stretched to a day
        seasons.adopt(period, False, 0.0)
        profile, seasons.given = cython.cast(Profile, seasons.found), True
        phases = (np.arange(profile.slots, dtype=float) + 1e-3) / profile.slots
        week = format_1.seasons(old, DAY * (np.arange(7)[:, None] + phases)) / unit
        if learned:
            shape = week.mean(axis=0)
            _fill(profile, shape, seen / period, level)
            profile.last = shape[
                int((forecaster.clock.rows - 1.0) / profile.rows_a_slot) % len(shape)
            ]
        return 0
    if not interval:
        return 0
    seasons.lay_out(interval, forecaster.clock.rows >= 100.0)
    rows = min(max(round(DAY / interval), 1), 1440)
    start = MONDAY + old.stream.clock % min(interval, DAY)
    times = start + DAY * (np.arange(7)[:, None] + np.arange(rows) / rows)
    silent = format_1.scheduled_silence(old, times)
    if not (learned or silent.any()):
        return 0
    week = np.where(silent, -level, format_1.seasons(old, times) / unit)
    typed, days = np.stack([week[:5].mean(axis=0), week[5:].mean(axis=0)]), seen * interval / DAY
    rest = week - typed[[0, 0, 0, 0, 0, 1, 1]] if seasons.day_type is not None else week
    shapes = {
        "daily": week.mean(axis=0),
        "day_type": typed,
        "fine": typed[[0, 1, 1][: seasons.fine.types if seasons.fine is not None else 2]],
        "weekly": rest.ravel(),
    }
    for name, shape in shapes.items():
        profile = getattr(seasons, name)
        if profile is not None:
            _fill(
                profile,
                _by_slot(shape, profile.slots),
                days / (7 if name == "weekly" else 1),
                level,
            )
            seasons.regression.triangle().theta[profile.column] = 1.0
    if silent.any() and seasons.weekly is not None:  # an hour may have been silent only in part
        profile = seasons.weekly
        profile.precedents = Precedents(profile.slots)
        for slot in np.flatnonzero(_by_slot(silent.ravel() * 1.0, profile.slots)).tolist():
            profile.precedents.note(2.0 * level, 1.0)
            profile.precedents.close(slot, 1.0, TUNING.patience)
    seasons.derive()
    # The quick running means start where the seasons were at the last row.
    moment = cython.declare(Moment)
    now = cython.declare(Seasonal)
    forecaster.clock.locate(old.stream.clock, 0.0, None, cython.address(moment))
    seasons.read(cython.address(moment), cython.address(now))
    for cycle, name in enumerate(("daily", "day_type", "fine", "weekly")):
        profile = getattr(seasons, name)
        if profile is not None:
            profile.last, profile.slot = now.readings[cycle].effect, now.readings[cycle].slot
    rates = np.array([1.0, 1.0, 1.0, 0.0, 0.0, 0.0])
    follow(seasons, cython.address(now), address(rates))
    forecaster.level.seasons = [now.total] * 3 + [week.mean()] * 3  # type: ignore[assignment]
    forecaster.mean += week.mean()
    return 0


def _spread(forecaster: Forecaster, old: Any) -> int:
    spread, unit = forecaster.spread, forecaster.support.unit or 1.0
    spread.start(PER_DEVIATION * old.stream.spread / unit, old.stream.seen)
    if forecaster.clock.interval and forecaster.clock.rows >= 100.0:
        spread.lay_out(forecaster.clock.interval)
    if spread.profile is None:
        return 0
    rhythm, slots = old.spread_by_day if spread.weekly else old.spread_by_hour, spread.profile.slots
    sizes = np.roll(rhythm.table.reshape(2, -1)[0], 3 * spread.weekly)
    sizes = _by_slot((1.0 + rhythm.gain * sizes).clip(0.02), slots)
    shape = forecaster.seasons.weekly if spread.weekly else forecaster.seasons.daily
    if old.stream.real_valued and not forecaster.support.negative and shape is not None:
        # Only counts had a spread that grew with the mean. Now all positive values have.
        relative = np.nan_to_num(_by_slot(shape.means.array(), slots) / forecaster.mean)
        sizes /= np.sqrt(((1.0 + relative).clip(0) + TUNING.floor) / (1.0 + TUNING.floor))
    return _fill(
        spread.profile, sizes - 1.0, old.stream.seen / slots / spread.profile.rows_a_slot, 1.0
    )


def _views(panel: Panel, old: Any, unit: float) -> int:
    seen = min(old.stream.seen, 2.0 * TUNING.memory)
    for outlier in (panel.long_run, panel.local):
        outlier.rows = seen
        for sign, extremes in ((1.0, old.highs), (-1.0, old.lows)):
            for log_peak in extremes.table[:29].tolist():
                outlier.learn(sign * math.exp(min(log_peak, 700.0)) / PER_DEVIATION)
    values = old.values
    if values.lowest <= values.highest:
        panel.values.lowest, panel.values.highest = values.lowest / unit, values.highest / unit
        panel.values.young = 1
        for first, count in ((0, values.old), (8, values.young)):
            for low, high in values.table.reshape(-1, 2)[first : first + int(count)].tolist():
                for value in np.linspace(low, high, 128).tolist():
                    panel.values.age = 0.0
                    panel.values.learn(value / unit)
        panel.values.rows = panel.values.age = min(seen, TUNING.memory - 1.0)
    panel.shift.rows, panel.shift.inflation = seen, old.drift.inflation
    zeros, silence = panel.silence.zeros, old.silence
    zeros.length, zeros.evidence = max(silence.run, silence.outage), silence.evidence
    zeros.openings, zeros.continuations = seen, silence.seen_next
    zeros.opened = silence.extra_first * seen
    zeros.continued = silence.extra_next * silence.seen_next
    panel.derive()
    return 0


def from_format_2(fresh: Judge, saved: Any) -> None:
    fresh.restore(saved)


MIGRATIONS = {1: from_format_1, 2: from_format_2}


def restore(fresh: Judge, saved: Any) -> None:
    MIGRATIONS[2 if isinstance(saved, dict) and "judge" not in saved else 1](fresh, saved)
