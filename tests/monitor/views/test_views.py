"""Each view has a situation that no other catches."""

import numpy as np
import pytest

from priorstream.monitor import records
from priorstream.monitor.tuning import retuned
from tests.monitor.tools import MINUTE, alerts, cycle, scan, times, usually


def large_for_the_stream(rng):
    values = rng.normal(size=6000)
    values[-31:-1] = 2.8 * (-1) ** np.arange(30)  # the local spread has just grown
    values[[2000, 3000, 4000, -1]] = 8.6, 11, 9.3, 11  # and it is nothing new
    return values, 5999, "spike"


def large_for_the_hour(rng):
    t = times(4320 - 72)
    values = rng.normal(0, np.where(cycle(t) > -0.5, 10, 0.3))
    values[-1] = 8
    return values, len(t) - 1, "spike"


def between_two_modes(rng):
    values = rng.normal(100.0 * (rng.random(6000) < 0.03))
    values[-1] = 55
    return values, 5999, "unseen"


def a_new_jolt(rng):
    noise = rng.normal(size=5905)
    noise[-13:-1] += 2.2 * (-1) ** np.arange(12)
    noise[-1] = 6
    return 20 * cycle(times(5905)) + noise, 5904, "spike"


def several_large(rng):
    values = rng.normal(size=4000)
    values[2000::250] = np.linspace(3.5, 6, 8)
    values[3990:3992] = 5
    return values, 3990, "erratic"


def small_shift(rng):
    return rng.normal(np.repeat([0, -1.0], [5000, 200])), 5000, "falling"


def slow_leak(rng):
    return rng.normal(np.r_[np.zeros(5000), np.linspace(0, 2.5, 600)]), 5000, "rising"


def few_events_stop(rng):
    return rng.poisson(np.repeat([1.5, 0], [3000, 16])), 2996, "silence"


def a_check_keeps_failing(rng):
    values = np.zeros(4000)
    values[[1000, 3997, 3998, 3999]] = 1
    return values, 3997, "erratic"


def stuck_sensor(rng):
    values = rng.normal(20, 0.5, 3030)
    values[3000:] = 20.1
    return values, 3000, "frozen"


SITUATIONS = [
    (records.LONG_RUN, large_for_the_stream),
    (records.LOCAL, large_for_the_hour),
    (records.NEW_VALUE, between_two_modes),
    (records.NEW_RESIDUAL, a_new_jolt),
    (records.RUN, several_large),
    (records.SHIFT, small_shift),
    (records.SILENCE, few_events_stop),
    (records.SILENCE, a_check_keeps_failing),
    (records.STUCK, stuck_sensor),
]


@pytest.mark.parametrize(("view", "situation"), SITUATIONS)
@usually
def test_a_view_is_needed(rng, view, situation):
    values, start, reason = situation(rng)
    run = scan(values)
    assert [run.reason[row].partition(":")[0] for row in alerts(run, start)] == [reason]
    with retuned(muted=[view]):
        assert not alerts(scan(values), start)


@usually
def test_a_slow_leak_is_found(rng):
    values, start, _ = slow_leak(rng)
    assert alerts(scan(values), start)


@pytest.mark.parametrize(("quiet", "alert"), [(100, False), (5000, True)])
def test_a_first_event_alerts_once_it_is_rarer_than_the_rate(quiet, alert):
    run = scan(np.append(np.zeros(quiet), 1))
    assert run.alert[-1] == alert
    assert run.p_value[-1] == pytest.approx(1 / quiet, rel=0.02)


def test_an_outlier_just_after_another_is_less_news(rng):
    values = rng.normal(size=3000)
    values[[2000, 2002]] = 12, -12
    run = scan(values)
    assert run.score[2002] < run.score[2000] - 0.5
    assert run.reason[2002].startswith("drop")


@pytest.mark.parametrize("share", [0.005, 0.02, 0.1])
def test_lone_zeros_among_large_counts_become_normal(rng, share):
    counts = rng.poisson(50, 30_000) * (rng.random(30_000) > share)
    assert scan(counts, None).alert.sum() <= 5


@pytest.mark.parametrize("healthy", [0, 1])
def test_a_check_alerts_for_each_failure_that_lasts(healthy):
    failed = np.zeros(30_000, bool)
    failed[2500] = failed[8000:8015] = failed[16_000:16_200] = failed[25_000:25_008] = True
    run = scan(failed ^ healthy, MINUTE)
    assert [row // 8 * 8 for row in alerts(run, 3000)] == [8000, 16_000, 25_000]
    assert run.incident[16_008:16_200].all()
    assert not run.incident[16_230]


@usually
def test_a_slowly_refreshed_reading_is_not_frozen_until_it_is(rng):
    values = np.repeat(rng.normal(size=600), rng.integers(5, 15, 600))
    run = scan(np.append(values, np.full(200, 0.1)))
    assert [run.reason[row][:6] for row in alerts(run, 1000)].count("frozen") == 1
    assert run.alert[len(values) :].any()


@pytest.mark.parametrize("rows", [12, 25, 49])
@pytest.mark.parametrize("step", [None, MINUTE, 3600])
@usually
def test_a_gross_anomaly_alerts_early(rng, rows, step):
    assert alerts(scan(np.append(rng.normal(50, 1, rows), 50 + 4000 / rows), step)) == [rows]


@pytest.mark.parametrize("first", [[1e9], [3.0, -1e300], [0] * 30 + [1e12]])
@usually
def test_a_giant_at_the_start_is_forgotten(rng, first):
    values = np.concatenate([first, rng.normal(size=400), [12]])
    assert scan(values).alert[-1]
