import pickle
import tracemalloc
from dataclasses import fields

import numpy as np
import pytest

import priorstream as ps
from tests.monitor.tools import DAY, HOUR, MINUTE, START, alerts, cycle, scan, times, trained


def eventful(rng):
    counts = rng.poisson(40 + 30 * cycle(times(3000)) + 30 * (np.arange(3000) % 13 == 0)) * 1.0
    counts[[900, 1500]], counts[2000:2050], counts[2500:] = [400, np.nan], 0, counts[2500:] + 60
    return counts


def test_scan_equals_the_loop_and_looking_changes_nothing(rng):
    counts, monitor = eventful(rng), ps.Monitor(timezone="America/New_York")
    run = scan(counts, timezone="America/New_York")
    for row, (count, t) in enumerate(zip(counts, times(3000), strict=True)):
        monitor.assess(1e6, t=START + 1e7)
        if row % 50 == 0:
            monitor.forecast(5, quantiles=[0.1]), monitor.predictive(), monitor.summary()
        looked, found = monitor.assess(count, t), monitor.update(count, t)
        np.testing.assert_equal(tuple(looked), tuple(found))
        expected = [getattr(run, name)[row] for name in found._fields]
        np.testing.assert_equal(list(found._replace(p_value=0)), [expected[0], 0, *expected[2:]])
        assert found.p_value == pytest.approx(expected[1], rel=1e-12)
    assert run.score.clip(max=300) == pytest.approx(-np.log10(run.p_value.clip(1e-300)), rel=1e-9)


@pytest.mark.parametrize("step", [300, 3600, None])
def test_it_is_causal_and_resumes_bit_for_bit(rng, step):
    counts, monitor, runs = eventful(rng), ps.Monitor(), []
    for rows in np.split(np.arange(3000), [1, 9, 10, 64, 99, 700, 901, 2020, 2502, 2600]):
        runs.append(monitor.scan(counts[rows], t=step and times(3000, step)[rows]))
        monitor = ps.loads(ps.dumps(monitor))
    whole = scan(counts, step)
    for field in fields(whole):
        if getattr(whole, field.name) is not None:
            parts = [getattr(run, field.name) for run in runs]
            np.testing.assert_equal(np.concatenate(parts), getattr(whole, field.name))


@pytest.mark.parametrize(
    ("step", "rows", "most"),
    [
        *[(step, 9, 2048) for step in (None, MINUTE, HOUR, DAY)],
        *[(step, 99, 6 * 1024) for step in (None, MINUTE, HOUR, DAY)],
        *[(step, 30_000, 16 * 1024) for step in (None, HOUR, DAY)],
        *[(step, 30_000, 18 * 1024) for step in (120, 300)],  # with outliers in every cycle
        *[(step, 100_000, 32 * 1024) for step in (10, MINUTE)],
    ],
)
def test_a_series_is_small(rng, step, rows, most):
    values = 50 + rng.standard_t(3, rows) + 9 * cycle(times(rows, 1), 283) * (rows > 100)
    tracemalloc.start()
    monitors = [trained(values, step) for _ in range(10 if rows > 100 else 100)]
    before = tracemalloc.get_traced_memory()[0]
    monitor, others = monitors[0], len(monitors) - 1
    del monitors
    each = (before - tracemalloc.get_traced_memory()[0]) / others
    tracemalloc.stop()
    assert max(len(ps.dumps(monitor)), len(pickle.dumps(monitor)), each) <= most


@pytest.mark.parametrize("unit", [2.0**-900, 2.0**-20, 2.0**900])
def test_the_unit_changes_no_score(rng, unit):
    values = 5 * cycle(times(2000)) + rng.standard_t(4, 2000)
    scaled = scan(values * unit).score
    assert scaled == pytest.approx(scan(values).score, abs=1e-6)


@pytest.mark.parametrize("draw", ["normal", "lognormal", "poisson", "standard_cauchy"])
@pytest.mark.parametrize("rate", [1e-4, 1e-7, "1/week"])
def test_the_range_is_that_of_single_values_that_would_not_alert(rng, draw, rate):
    values = rng.poisson(200, 3000) if draw == "poisson" else getattr(rng, draw)(size=3000)
    quiet = np.sort(values)[1470:1530]
    monitor = trained(np.append(values, rng.permutation(quiet)[:15]), false_alarm_rate=rate)
    calm = monitor.assess(None)
    nudge = 1 if draw == "poisson" else 1e-5 * (calm.upper - calm.lower)
    for edge, outwards in [(calm.upper, nudge), (calm.lower, -nudge)][: 1 + (calm.lower != 0)]:
        assert not monitor.assess(edge - outwards * (nudge != 1)).alert
        assert monitor.assess(edge + outwards).alert


def test_gaps_and_disorder_and_missing_values_raise_no_alarm(rng):
    t = START + np.cumsum(rng.exponential(300, 6000).round(-2)) + rng.normal(0, 200, 6000).round(-2)
    t[3000:] += 400 * DAY + 30_000
    t[4000] = 4e9
    counts = rng.poisson(200 + 80 * cycle(t)).astype(float)
    counts[5000:5100] = np.nan
    run = ps.Monitor().scan(counts, t=t)
    assert len(alerts(run)) <= 1
    assert not run.score[5000:5100].any()
    assert np.nanmean(abs(run.expected - counts)[5100:]) < 14


@pytest.mark.parametrize("level", [0, 7, 0.25])
def test_a_constant_history(level):
    monitor = ps.Monitor()
    assert not monitor.scan([level] * 3).score.any()
    assert monitor.assess(level + 5).score < 1
    assert not monitor.scan([level] * 500).score.any()
    odd = monitor.assess(level + 5)
    assert (odd.alert, odd.reason[:6]) == (True, "change")
    assert odd.score < np.inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.scan([1, np.inf]), "inf in row 1"),
        (lambda m: m.scan([1, 2], t=[0]), "t has 1 rows"),
        (lambda m: m.update(1, exposure=-1), "exposure"),
        (lambda m: m.scan([1, 5], trials=4), "5.0 of 4.0 in row 1"),
        (lambda m: m.update(0.5, trials=4), "whole number"),
        (lambda m: m.update(1, exposure=1, trials=4), "not both"),
        (lambda m: m.update("1"), "'1'"),
        (lambda m: m.forecast(-1), "horizon"),
        (lambda m: m.forecast(10**9), "horizon"),
        (lambda m: m.forecast(2, t=[0]), "as many times"),
        (lambda m: m.forecast(2, quantiles=[5, 95]), "between 0 and 1"),
        (lambda m: m.predictive(exposure=0), "positive exposure"),
        (lambda m: setattr(m, "false_alarm_rate", "weekly"), "'1/week'"),
        (lambda m: setattr(m, "side", "left"), "'left'"),
        (lambda m: setattr(m, "min_change", "ten"), "'10%'"),
        (lambda m: ps.Monitor(timezone="Mars/Olympus"), "Mars/Olympus"),
        (lambda m: ps.Monitor(0), "false_alarm_rate"),
        (lambda m: ps.Monitor(new_normal_after="soon"), "new_normal_after"),
        (lambda m: ps.Monitor(holidays="2026-12-25"), "container of dates"),
        (lambda m: ps.Monitor(holidays=["Christmas"]), "'Christmas'"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, message):
    monitor = ps.Monitor()
    with pytest.raises((ValueError, TypeError), match=message):
        call(monitor)
    assert ps.dumps(monitor) == ps.dumps(ps.Monitor())


def test_a_run_is_a_frame(rng):
    frame = scan(np.append(rng.normal(size=99), 50)).to_frame()
    assert frame.columns.tolist() == ["time", "value", *ps.Assessment._fields]
    assert frame[frame.alert].time.astype(str).tolist() == ["2026-03-02 08:15:00+00:00"]
