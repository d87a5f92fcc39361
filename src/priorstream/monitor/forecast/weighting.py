"""How far to believe each profile: a regression whose errors follow the level's autoregression."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, sqrt

    from priorstream.monitor.forecast.coefficients import student_weight
    from priorstream.monitor.forecast.level import Level
    from priorstream.monitor.forecast.profile import Profile
    from priorstream.monitor.forecast.seasons import COLUMNS, PROPORTION, Seasons
    from priorstream.monitor.forecast.smoothers import filtered
    from priorstream.monitor.parts import Table
    from priorstream.monitor.records import CYCLES, FOUND, Prediction, Seasonal
    from priorstream.monitor.tuning import SMOOTHERS, TUNING
    from priorstream.numerics.c_types import Doubles

    TURNS = 6  # as in the .pxd


def _past(seasons: Seasons, column: int) -> Doubles:
    return cython.cast(Table, seasons.pasts).doubles + SMOOTHERS * (column - 1)


def _move(level: Level, k: int, amount: float) -> None:
    """From one of the level's running means to that of the seasons."""
    level.means[k] -= amount
    level.seasons[k] += amount


def follow(seasons: Seasons, seasonal: Seasonal, rates: Doubles) -> None:
    """Keep each profile's running means in step with the level's."""
    own = cython.declare(cython.double[SMOOTHERS])  # copies, so that the loops are vectorised
    moved = cython.declare(cython.double[SMOOTHERS])
    for k in range(SMOOTHERS):
        own[k] = rates[k]
    for cycle in range(CYCLES):
        if seasons.profiles[cycle]:
            past = _past(seasons, cython.cast(Profile, seasons.profiles[cycle]).column)
            effect = seasonal.readings[cycle].effect
            for k in range(SMOOTHERS):
                moved[k] = past[k] + own[k] * (effect - past[k])
            for k in range(SMOOTHERS):
                past[k] = moved[k]


def look_back(seasons: Seasons, profile: Profile, level: Level) -> None:
    """Make the slow means what they would be, had a new profile been known all along."""
    past = _past(seasons, profile.column)
    for k in range(2, SMOOTHERS):
        change = profile.recall(TUNING.spans[k] if TUNING.spans[k] < level.seen else 1e9) - past[k]
        past[k] += change
        _move(level, k, seasons.weights[profile.column] * change)


def regress(
    seasons: Seasons,
    prediction: Prediction,
    level: Level,
    residual: float,
    keep: float,
    share: float,
) -> float:
    """Cochrane and Orcutt's step: each column is filtered as the level is, and then regressed.

    It is taken on this `share` of the rows, and returns what the new weights add to this one.
    """
    effects = cython.declare(cython.double[COLUMNS])
    features = cython.declare(cython.double[COLUMNS])
    before = cython.declare(cython.double[COLUMNS])
    if seasons.pasts is None:
        return 0.0
    size, readings = seasons.regression.size, cython.address(prediction.seasonal.readings[0])
    for column in range(COLUMNS):
        effects[column] = 0.0
    for cycle in range(CYCLES):
        if seasons.profiles[cycle]:
            effects[cython.cast(Profile, seasons.profiles[cycle]).column] = readings[cycle].effect
    # Every other time the filter is one of the running means. Otherwise an autoregression that has
    # stood in for a smooth season would hide it for good.
    seasons.turn = seasons.turn + 1 if 0 <= seasons.turn < TURNS - 1 else 0
    rung = 0 if level.unseen or seasons.turn & 1 else 1 + (seasons.turn >> 1)
    for column in range(1, size):
        past = _past(seasons, column)
        features[column] = effects[column] - (past[rung] if rung else filtered(past, level.taps))
    features[PROPORTION] = 0.0 if rung or prediction.seasonal.precedent else prediction.proportional
    scale, variance = prediction.scale, prediction.noise**2 * (1.0 + level.variance)
    if rung:  # whose residuals are larger, and alike for as long as its span
        gap = filtered(level.means, level.taps) - level.means[rung]
        seasons.excess[rung] += (gap * gap - seasons.excess[rung]) * max(
            1.0 - keep, TUNING.rates[2]
        )
        variance += seasons.excess[rung] * max(TUNING.spans[rung] * share / TURNS, 1.0)
        residual, scale = residual + gap, sqrt(scale * scale + seasons.excess[rung])
    # A new period keeps its weight until the autoregression has stopped standing in for it.
    if seasons.found is not None and readings[FOUND].doubt * TUNING.patience > 1.0:
        features[seasons.found.column] = 0.0
    fitted = reach = added = 0.0
    for column in range(size):
        before[column] = seasons.weights[column]
        fitted += before[column] * features[column]
        reach = max(reach, fabs(features[column]))
    # A residual that the columns could explain is no outlier.
    weight = student_weight(residual, scale + reach / TUNING.outlier)
    seasons.regression.fade(keep)
    seasons.regression.learn(features, fitted + residual, weight / variance)
    seasons.set_weights()
    # The level's means become what they would have been under the new weights.
    for column in range(1, size):
        change = seasons.weights[column] - before[column]
        added += change * effects[column]
        for k in range(SMOOTHERS):
            _move(level, k, change * _past(seasons, column)[k])
    return added
