"""What each part of the forecaster may learn from a row, and in what order."""

from __future__ import annotations

import cython

from priorstream.monitor.forecast.periods import better_period

if not cython.compiled:
    from math import fabs, floor, inf, isnan, sqrt

    from priorstream.monitor.forecast.coefficients import student_weight
    from priorstream.monitor.forecast.deviates import counted, deviate
    from priorstream.monitor.forecast.forecaster import Forecaster
    from priorstream.monitor.forecast.lessons import join, teach
    from priorstream.monitor.forecast.seasons import PROPORTION
    from priorstream.monitor.forecast.smoothers import shift
    from priorstream.monitor.forecast.weighting import follow, regress
    from priorstream.monitor.records import FOUND, Caution, Lesson, Moment, Observation, Prediction
    from priorstream.monitor.tuning import SMOOTHERS, TUNING

    GROWN = 100  # as in the .pxd: the rows until which a stream is kept small


def learn_row(
    forecaster: Forecaster, row: Observation, prediction: Prediction, caution: Caution
) -> int:
    moment, seasonal = cython.address(prediction.moment), cython.address(prediction.seasonal)
    _advance(forecaster, prediction)
    if isnan(row.x):
        forecaster.coast(prediction)
        return _keep_time(forecaster, moment, 0.0)
    ordinary = fabs(row.x) < 1e30 * prediction.unit
    value = row.x / prediction.unit if ordinary else forecaster.support.rate(row)
    _reconsider(forecaster, prediction, value, cython.address(caution))
    lasting = forecaster.excursion.lasts()
    distance = value - prediction.baseline
    limit = TUNING.outlier * max(prediction.scale, prediction.local_scale)
    outlying, unusual = fabs(distance) > limit > 0.0, caution.alarming or lasting
    # A row with little exposure says little.
    winsorised = prediction.baseline + min(max(distance, -limit), limit) * min(prediction.size, 1.0)

    z = 0.0
    if not (prediction.outage or (outlying and (seasonal.precedent or moment.holiday))):
        z = _learn_spread(forecaster, row, prediction, value, not (caution.disturbed or lasting))
    forecaster.support.learn(
        row, forecaster.level.seen + 1.0, not caution.alarming, not caution.disturbed
    )
    outlier = fabs(distance) if unusual or outlying else 0.0
    lesson = Lesson(value, winsorised, outlier, forecaster.excursion.age, not unusual)
    due = teach(forecaster.seasons, prediction, cython.address(lesson))
    unexplained = value - seasonal.total - forecaster.level.means[SMOOTHERS - 1]
    if prediction.closed:
        unexplained = value
    elif forecaster.seasons.found is not None:
        unexplained += forecaster.seasons.weight(FOUND) * seasonal.readings[FOUND].effect
    season = seasonal.total + _regress(forecaster, prediction, distance, z, caution.alarming)

    # Closed hours say nothing of the level. Nor does an outlier that keeps coming, nor a holiday
    # that may be like any of three days.
    if not forecaster.excursion.age and (
        (prediction.closed and not outlying)
        or (outlying and seasonal.precedent > 0.0 and not caution.alarming)
        or (seasonal.above + seasonal.below > prediction.scale and not caution.alarming)
    ):
        forecaster.coast(prediction)
        follow(forecaster.seasons, seasonal, forecaster.level.rates)
        _learn_mean(forecaster, value)
    elif not _set_aside(forecaster, prediction, value, caution):
        _absorb(forecaster, prediction, winsorised, season)
    forecaster.excursion.variance = forecaster.level.variance
    if due:
        join(forecaster.seasons, forecaster.level)
    return _keep_time(forecaster, moment, unexplained)


def _advance(forecaster: Forecaster, prediction: Prediction) -> None:
    """Bring what moves with time up to the row."""
    moment, slope = cython.address(prediction.moment), forecaster.trend.slope
    forecaster.pass_time(moment)
    forecaster.trend.advance(moment.elapsed)
    if forecaster.excursion.age:
        forecaster.excursion.trend.advance(moment.elapsed)
    if not slope:
        return
    if forecaster.excursion.age > forecaster.trend.rows:  # carried on for longer than it was seen
        forecaster.trend.restart()
        return
    forecaster.seasons.follow_trend(slope * moment.elapsed)
    size = prediction.level + forecaster.level.seasons[3] + prediction.family.offset
    if slope > 0.0 and size > 0.0 and prediction.family.bounded:  # noise grows with the stream
        forecaster.spread.rescale(1.0 + min(slope / size, TUNING.rates[3]))


def _reconsider(
    forecaster: Forecaster, prediction: Prediction, value: float, caution: Caution
) -> None:
    """The value may show that the stream is not closed after all, or is back at its baseline."""
    if prediction.closed and value != 0.0:
        prediction.closed = False
        prediction.baseline = max(prediction.level + prediction.seasonal.total, 0.0)
        prediction.expected = prediction.baseline + prediction.departure
    if (
        forecaster.excursion.age
        and not caution.silent
        and forecaster.excursion.has_recovered(prediction, value)
    ):
        if forecaster.excursion.lasts():  # the evidence of a shift is that excursion's
            caution.shift = 0.0
        forecaster.excursion.end()
        prediction.expected = max(prediction.baseline, 0.0 if prediction.family.bounded else -inf)
        prediction.departure, prediction.outage = 0.0, False


def _set_aside(
    forecaster: Forecaster, prediction: Prediction, value: float, caution: Caution
) -> bool:
    """Give the value to the excursion, if there is or should be one, and say if it did."""
    distant = fabs(value - prediction.baseline) > TUNING.outlier * prediction.usual_scale
    if caution.silent and not prediction.outage:
        if prediction.least:  # the baseline has followed a slow fade, and goes back
            forecaster.trend.restart()
            forecaster.level.level_off(forecaster.mean - forecaster.level.seasons[SMOOTHERS - 1])
            prediction.baseline = forecaster.mean
        forecaster.excursion.jump(-prediction.baseline / prediction.response, 1.0)
        forecaster.excursion.zeros = max(forecaster.excursion.zeros, 1.0)
        forecaster.coast(prediction)
    elif caution.shift and not forecaster.excursion.settled:
        if not forecaster.excursion.age:  # the level gives back what it has followed
            forecaster.level.level_off(forecaster.level.means[SMOOTHERS - 1])
            if prediction.recent * caution.shift > caution.shift * caution.shift:
                caution.shift = prediction.recent
        forecaster.excursion.jump(caution.shift, TUNING.calm)
        forecaster.coast(prediction)
    elif forecaster.excursion.age or (caution.alarming and distant) or caution.suspect:
        _follow(forecaster, prediction, value, caution)
    else:
        return False
    return True


def _learn_spread(
    forecaster: Forecaster, row: Observation, prediction: Prediction, value: float, steady: bool
) -> float:
    """Return the deviance residual over its scale."""
    family = cython.address(prediction.family)
    if steady:
        forecaster.spread.learn_long_run(prediction, value - prediction.expected)
    # A real value that repeats has stalled, and a count at its bound cannot show its dispersion.
    telling = row.x != forecaster.support.previous
    if family.step:
        telling = (
            not family.bounded
            or counted(family, prediction.expected) - family.offset > 0.5 * family.step
        )
    if not telling or (row.trials and row.x == row.size and prediction.departure > 0.0):
        return 0.0
    residual = deviate(family, value, prediction.expected)
    forecaster.spread.learn_recent(prediction, residual, steady and not prediction.moment.holiday)
    return residual / prediction.deviate_scale if prediction.deviate_scale > 0.0 else 0.0


def _regress(
    forecaster: Forecaster, prediction: Prediction, residual: float, z: float, alarming: bool
) -> float:
    """Learn the coefficients, and return what that adds to this row's seasons."""
    precedent, seen = prediction.seasonal.precedent, forecaster.level.seen
    # Once they are well known, some of the rows will do. The golden ratio keeps to no period.
    turn, share = (
        0.6180339887498949 * seen,
        max(0.5 * TUNING.rates[1], 1.0 / (1.0 + seen * TUNING.rates[5])),
    )
    edge = (
        prediction.seasonal.leap
        if prediction.seasonal.leap > TUNING.outlier * prediction.scale
        else 0.0
    )
    if turn - floor(turn) >= share and not (precedent or edge):
        return 0.0
    if z:
        forecaster.spread.learn_skew(z, share)
    if not prediction.scale > 0.0 or prediction.moment.holiday or prediction.outage:
        return 0.0
    if (
        prediction.closed
        or (forecaster.level.unseen and not edge)
        or (alarming and edge and not precedent)
    ):
        return 0.0
    keep = 1.0 - 1.0 / min(0.5 * seen + TUNING.prior_rows, TUNING.memory * TUNING.rates[1])
    if not (
        forecaster.level.unseen
        or ((precedent or edge) and fabs(residual) > TUNING.outlier * prediction.scale)
    ):
        level = prediction.level - forecaster.seasons.weights[PROPORTION] * prediction.proportional
        forecaster.level.regress(
            level + residual, student_weight(residual, prediction.scale) / prediction.noise**2, keep
        )
    return regress(forecaster.seasons, prediction, forecaster.level, residual, keep, share)


def _follow(forecaster: Forecaster, prediction: Prediction, value: float, caution: Caution) -> None:
    """The excursion takes in the value, and the baseline does not."""
    forecaster.excursion.learn(prediction, value, forecaster.level)
    forecaster.coast(prediction)
    # What has raised no alarm, and is followed without a jump, is the stream's ordinary course.
    ordinary = not (caution.alarming or caution.disturbed) and forecaster.excursion.is_followed()
    if not caution.suspect and (
        ordinary or forecaster.excursion.has_faded(prediction, forecaster.level)
    ):
        forecaster.excursion.merge(forecaster.level)
        follow(forecaster.seasons, cython.address(prediction.seasonal), forecaster.level.rates)


def _absorb(forecaster: Forecaster, prediction: Prediction, value: float, season: float) -> None:
    if forecaster.level.unseen:
        forecaster.level.set_rates(forecaster.level.unseen + 1.0)
    follow(forecaster.seasons, cython.address(prediction.seasonal), forecaster.level.rates)
    forecaster.level.learn(value - season, season)
    change = forecaster.trend.learn(value - season)
    if change:
        forecaster.level.tilt(change, 2.0 * forecaster.trend.ages[0])
    _learn_mean(forecaster, value)


def _learn_mean(forecaster: Forecaster, value: float) -> None:
    rows = min(0.5 * forecaster.level.seen + 0.5, TUNING.memory)
    forecaster.mean += (value - forecaster.mean) / rows


def _keep_time(forecaster: Forecaster, moment: Moment, unexplained: float) -> int:
    """`unexplained` is what the calendar's seasons leave of the row."""
    forecaster.clock.learn(moment)
    interval, rows = forecaster.clock.interval, forecaster.clock.rows
    if interval and (interval != forecaster.seasons.interval or rows == GROWN):
        forecaster.seasons.lay_out(interval, rows >= GROWN)
        if rows >= GROWN:
            forecaster.spread.lay_out(interval)
    if forecaster.history is not None and forecaster.history.add(unexplained, moment.steps):
        _seek_period(forecaster)
    return 0


def _seek_period(forecaster: Forecaster) -> int:
    if forecaster.history is None:
        return 0
    clock, seasons, known = forecaster.clock, forecaster.seasons, 0.0
    stride, period = forecaster.history.stride, forecaster.history.search()
    if seasons.found is not None and (seasons.given or seasons.weight(FOUND) > 0.5):
        known = seasons.found.slots * seasons.found.rows_a_slot
    period = better_period(period, known, stride, clock.interval, seasons.given)
    if period:
        by_time = clock.interval > 0.0 and not seasons.given
        seasons.adopt(period, by_time, clock.last if by_time else clock.rows)
        forecaster.level.autoregression.fade(0.0)
    return 0


def accept(forecaster: Forecaster, prediction: Prediction) -> None:
    """Take the present level and spread for the new normal, and be quick to learn the rest."""
    if forecaster.excursion.age:
        departure, usual = forecaster.excursion.departure(forecaster.level), forecaster.usual()
        factor, forecaster.mean = 1.0, forecaster.excursion.mean
        if prediction.family.bounded and forecaster.excursion.settled and usual > 0.0:
            factor = max(1.0 + forecaster.share(departure) * departure / usual, 0.0)
            if prediction.outage:  # the old noise has gone with the stream
                forecaster.spread.rescale(sqrt(max(1.0 + departure / usual, TUNING.rates[4])))
        moved = (1.0 - factor) * forecaster.level.seasons[SMOOTHERS - 1]
        forecaster.excursion.hand_over(forecaster.trend, forecaster.level, prediction.scale)
        shift(forecaster.level.means, moved)
        for k in range(SMOOTHERS):
            forecaster.level.seasons[k] = factor * forecaster.level.seasons[k]
        forecaster.seasons.rebase(departure + moved, factor)
    forecaster.spread.accept()
    forecaster.level.autoregression.fade(TUNING.rates[3])
    forecaster.seasons.regression.fade(TUNING.rates[3])
