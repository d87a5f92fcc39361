"""Forecasts as distributions, one step ahead and further."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.distributions.warped import standard_quantiles
from priorstream.models.normal_gamma import NormalGamma

if not cython.compiled:
    from math import inf, nan

    from priorstream.distributions.base import PPF, Distribution
    from priorstream.distributions.counts import NegativeBinomial
    from priorstream.distributions.real import StudentT
    from priorstream.distributions.trials import BetaBinomialCounts
    from priorstream.distributions.warped import KNOTS, WarpedT
    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.monitor.forecast.deviates import rate_at
    from priorstream.monitor.forecast.forecaster import Forecaster
    from priorstream.monitor.forecast.spread import NORMAL
    from priorstream.monitor.judge import Judge
    from priorstream.monitor.records import Observation, Prediction
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.c_types import Doubles


def _few_events(prediction: Prediction, rows: float) -> Distribution | None:
    """The conjugate predictive, if few events or few failures are expected."""
    unit, step = prediction.unit, prediction.family.step
    mean, variance = prediction.expected * unit, (prediction.local_scale * unit) ** 2
    trials = prediction.ceiling * unit
    rare = min(mean, trials - mean)
    if not (step and prediction.family.bounded and rare < TUNING.calm):
        return None
    dispersion = variance / rare if rare > 0.5 else 1.0  # fewer cannot show theirs
    if dispersion < 0.5:  # whole numbers, but far steadier than counts
        return None
    odds = max(dispersion - 1.0, 1.0 / rows)
    rare += 0.5 * prediction.size / rows  # Jeffreys' prior
    if trials == inf:
        return NegativeBinomial(rare / odds, odds)
    share, size = min(rare / trials, 0.5), max((trials - 1.0) / odds - 1.0, 1.0)
    share = share if mean < 0.5 * trials else 1.0 - share
    return BetaBinomialCounts(round(trials), size * share, size * (1.0 - share))


def distribution(forecaster: Forecaster, prediction: Prediction) -> Distribution:
    family, unit = cython.address(prediction.family), prediction.unit
    scale = prediction.local_scale * unit
    if not scale > 0.0:
        return StudentT(forecaster.level.seen, prediction.expected * unit, 0.0)
    counts = _few_events(prediction, forecaster.level.seen)
    if counts is not None:
        return counts
    knots = cython.declare(cython.double[KNOTS])
    for k in range(KNOTS):
        deviate = (NORMAL[k] + forecaster.spread.skew[k]) * prediction.deviate_scale
        knots[k] = rate_at(family, deviate, prediction.expected) * unit
        if k:
            knots[k] = max(knots[k], knots[k - 1] + 0.01 * scale)
    warped = cython.cast(WarpedT, WarpedT.__new__(WarpedT))
    warped.place(
        knots,
        -inf if forecaster.support.negative else 0.0,
        prediction.ceiling * unit,
        family.step > 0.0,
    )
    return warped


def next_distribution(judge: Judge, row: Observation) -> Distribution:
    if judge.opening is not None:
        model = NormalGamma()
        for number in range(judge.opening.count):
            held = judge.opening._row(number)
            model.update(held.x / held.size * row.size)
        return model.predictive()  # type: ignore[no-any-return]
    prediction = cython.declare(Prediction)
    judge.forecaster.predict(cython.address(row), judge.policy.holidays, cython.address(prediction))
    return distribution(judge.forecaster, cython.address(prediction))


def forecasts(
    judge: Judge, times: Doubles, offsets: Doubles, horizon: int, levels: Floats | None
) -> Floats:
    """Expected rates, or quantiles at `levels`, at the usual exposure. `times` can be null."""
    result = np.empty([horizon] if levels is None else [horizon, len(levels)])
    if judge.opening is not None:
        row = Observation(nan, nan, 0.0, 1.0, False, False)
        result[:] = (
            judge.opening.median() if levels is None else next_distribution(judge, row).ppf(levels)
        )
        return result
    row = judge.forecaster.support.usual_row()
    forecaster, cells = judge.forecaster.fork(), address(result)
    standard = [] if levels is None else standard_quantiles(tuple(levels.tolist()))
    prediction = cython.declare(Prediction)
    for step in range(horizon):
        if times:
            row.t, row.offset = times[step], offsets[step]
        forecaster.predict(cython.address(row), judge.policy.holidays, cython.address(prediction))
        if levels is None:
            cells[step] = prediction.expected * prediction.unit / row.size
        else:
            belief = distribution(forecaster, cython.address(prediction))
            for column in range(len(standard)):
                if isinstance(belief, WarpedT):  # which needs no search
                    x = cython.cast(WarpedT, belief).at(standard[column])
                else:
                    x = belief._evaluate(PPF, levels[column])
                cells[step * len(standard) + column] = x / row.size
        forecaster.pass_unseen(cython.address(prediction))
    return result
