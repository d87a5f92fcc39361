"""Each view has a situation that no other catches."""

import numpy as np
import pytest

from priorstream.monitor import records
from priorstream.monitor.tuning import retuned
from tests.monitor.tools import MINUTE, alerts, cycle, scan, times, usually


def large_for_the_stream(rng):
    values = 40 * cycle(times(3889)) + rng.normal(size=3889)
    values[-13:-1] += 2.8 * (-1) ** np.arange(12)  # the local spread has just grown
    values[-1] += 10
    return values, 3888, "spike"


def large_for_the_hour(rng):
    t = times(4320 - 72)
    values = rng.normal(0, np.where(cycle(t) > -0.5, 10, 0.3))
    values[-1] = 8
    return values, len(t) - 1, "spike"


def between_two_modes(rng):
    values = rng.normal(100.0 * (rng.random(6000) < 0.03))
    values[-1] = 55
    return values, 5999, "unseen"


def several_large(rng):
    values = rng.normal(size=4000)
    values[2000::400] = rng.choice([-5.5, 5.5], 5)
    values[3990:3994] = [5, -5, 5, -5]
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
    (records.NOVELTY, between_two_modes),
    (records.RUN, several_large),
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


@pytest.mark.parametrize(("situation", "least"), [(small_shift, 10), (slow_leak, 18)])
def test_what_only_adds_up_is_mostly_found(rng, situation, least):
    streams = [situation(child) for child in rng.spawn(20)]
    runs = [(scan(values), start, reason) for values, start, reason in streams]
    found = [
        any(reason in run.reason[at] for at in alerts(run, start)) for run, start, reason in runs
    ]
    assert sum(found) >= least


@pytest.mark.parametrize("share", [0.005, 0.02, 0.1])
def test_lone_zeros_among_large_counts_become_normal(rng, share):
    counts = rng.poisson(50, 30_000) * (rng.random(30_000) > share)
    assert scan(counts, None).alert.sum() <= 5


@pytest.mark.parametrize("healthy", [0, 1])
def test_a_check_alerts_for_each_failure_that_lasts(healthy):
    failed = np.zeros(30_000, bool)
    failed[2500] = failed[8000:8015] = failed[16_000:16_200] = failed[25_000:25_008] = True
    run = scan(failed ^ healthy, MINUTE)
    assert [row // 4 * 4 for row in alerts(run, 3000)] == [8000, 16_000, 25_000]
    assert run.incident[16_004:16_200].all()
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
