"""What each profile may learn from a row."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import isnan

    from priorstream.monitor.forecast.level import Level
    from priorstream.monitor.forecast.profile import Profile
    from priorstream.monitor.forecast.seasons import Seasons
    from priorstream.monitor.forecast.weighting import look_back
    from priorstream.monitor.records import (
        CYCLES,
        DAILY,
        DAY_TYPE,
        FINE,
        FOUND,
        MONTHLY,
        Lesson,
        Prediction,
    )
    from priorstream.monitor.tuning import TUNING


def teach(seasons: Seasons, prediction: Prediction, lesson: Lesson) -> bool:
    """Each cycle learns what the shorter ones leave, and the found period what all leave.

    Return whether one has come to the end of its first cycle.
    """
    readings, steps = cython.address(prediction.seasonal.readings[0]), prediction.moment.steps
    # Until the day is known, the longer cycles would learn it too.
    waiting = seasons.daily is not None and not seasons.daily.joined
    found = seasons.weight(FOUND) * readings[FOUND].effect if seasons.found is not None else 0.0
    shorter, due = 0.0, False
    for cycle in range(CYCLES):
        profile = seasons.profiles[cycle]
        if not profile:
            continue
        if readings[cycle].slot != cython.cast(Profile, profile).slot or steps > 1.0:
            cython.cast(Profile, profile).enter(readings[cycle].slot, steps, TUNING.cycles)
            due = due or cython.cast(Profile, profile).due
        cython.cast(Profile, profile).last = readings[cycle].effect
        if not (waiting and FINE < cycle < FOUND):
            others = found if cycle <= FINE else shorter if cycle == FOUND else found + shorter
            _teach_one(seasons, cycle, cython.cast(Profile, profile), prediction, lesson, others)
        shorter += seasons.weights[cython.cast(Profile, profile).column] * readings[cycle].effect
    return due


def _teach_one(
    seasons: Seasons,
    cycle: int,
    profile: Profile,
    prediction: Prediction,
    lesson: Lesson,
    others: float,
) -> int:
    """`others` is the part of the value that other profiles account for."""
    if cycle <= FINE and seasons.day_type is not None:  # which has no weekends to mislead it
        profile.reference = seasons.day_type.reference
    value, confirmed = lesson.winsorised, False
    if (
        lesson.outlier
        or prediction.seasonal.precedent
        or prediction.moment.holiday
        or not lesson.teaches
    ):
        again = lesson.age >= profile.rows_a_slot * profile.slots  # the same excursion, come round
        down = prediction.outage or prediction.departure > 0.5 * prediction.ceiling
        if (prediction.moment.holiday and cycle != FOUND) or (down and again):
            return 0
        confirmed = _has_precedent(seasons, cycle, prediction)
        # What has a precedent in one cycle is no concern of the others.
        ours = confirmed or not prediction.seasonal.precedent
        if lesson.outlier and ours and cycle != FINE:
            _count_outlier(profile, lesson, confirmed)
        if confirmed:
            value = lesson.value
        elif not (lesson.teaches and (ours or not lesson.outlier)):
            return 0
    if isnan(profile.reference):  # so that the shape starts from 0, and not from one row's noise
        coarse = profile.rows_a_slot > 1.5 or cycle == FINE
        profile.reference = (prediction.baseline if coarse else value) - others
    read = prediction.seasonal.readings[cycle].value
    profile.learn(value - others, read, lesson.value == 0.0, confirmed and lesson.outlier > 0.0)
    return 0


def _has_precedent(seasons: Seasons, cycle: int, prediction: Prediction) -> bool:
    """The day's profiles share theirs."""
    readings = cython.address(prediction.seasonal.readings[0])
    if cycle > FINE:
        return readings[cycle].precedent > 0.0  # type: ignore[no-any-return]
    typed = seasons.day_type is not None and readings[DAY_TYPE].precedent > 0.0
    return typed or readings[DAILY].precedent > 0.0  # type: ignore[no-any-return]


def _count_outlier(profile: Profile, lesson: Lesson, confirmed: bool) -> int:
    """One excursion that lasts is no recurrence, unless it was expected and is still young."""
    if lesson.age >= profile.rows_a_slot * profile.slots * (TUNING.patience if confirmed else 1.0):
        return 0
    full = confirmed or not lesson.teaches or profile.prior > 1.0
    return profile.note(lesson.outlier, 1.0 if full else 1.0 / profile.rows_a_slot)


def join(seasons: Seasons, level: Level) -> None:
    """Bring into use the profiles whose first cycle has come round."""
    for cycle in range(CYCLES):
        if seasons.profiles[cycle] and cython.cast(Profile, seasons.profiles[cycle]).due:
            _join_one(seasons, cycle, cython.cast(Profile, seasons.profiles[cycle]), level)


def _join_one(seasons: Seasons, cycle: int, profile: Profile, level: Level) -> None:
    gap = profile.gap
    if cycle == DAILY and seasons.day_type is not None:
        # From a working day to a weekend, the gap is no trend.
        if (seasons.day_type.first < profile.slots) != (seasons.day_type.closed < profile.slots):
            gap = 0.0
        seasons.day_type.join(gap)
        if seasons.fine is not None:
            seasons.fine.join(gap)
    profile.join(gap)
    look_back(seasons, profile, level)
    if (
        profile.prior != 1.0
        and cycle != MONTHLY
        and profile.slots * profile.rows_a_slot < TUNING.memory
    ):
        level.autoregression.fade(TUNING.rates[2])  # it has been standing in for this season
