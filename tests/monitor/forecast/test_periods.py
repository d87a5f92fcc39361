import numpy as np
import pytest

from tests.monitor.tools import HOUR, MINUTE, alerts, cycle, scan, times, trained, usually

SHAPES = {
    "wave": lambda phase: 8 * np.sin(2 * np.pi * phase),
    "pulse": lambda phase: 30.0 * (phase < 0.02),
    "sawtooth": lambda phase: 25 * phase,
}


@pytest.mark.parametrize("shape", ["wave", "pulse", "sawtooth"])
@pytest.mark.parametrize(
    ("period", "step"),
    [
        (7, None),
        (24, None),
        (288, None),
        (53, MINUTE),
        (31, HOUR),
        (130, 10),
        (1440, None),
    ],
)
@usually
def test_a_period_is_found_and_used(rng, shape, period, step):
    if (shape, step) == ("sawtooth", 10):
        pytest.xfail("a multiple of the period may be taken first, and has then to be relearned")
    rows = max(40 * period, 3000)
    values = 50 + SHAPES[shape](np.arange(rows + period) % period / period)
    monitor = trained(rng.normal(values[:rows]), step)
    assert monitor.summary().period == period
    slow = (shape, period) == ("wave", 1440)  # which the level follows, and so partly hides
    assert abs(monitor.forecast(period) - values[rows:]).mean() < (3 if slow else 0.8)


@usually
def test_a_period_that_is_no_whole_number_of_rows(rng):
    values = 50 + 8 * cycle(times(4020), 47 * MINUTE) + 10 * cycle(times(4020))
    monitor = trained(rng.normal(values[:4000]))
    assert abs(monitor.forecast(20) - values[4000:]).mean() < 1
    assert monitor.summary().seasons.keys() == {"day", "period"}


@pytest.mark.parametrize("draw", [lambda x: x, np.cumsum, np.exp, lambda x: x > 2.5])
@pytest.mark.parametrize("step", [None, 300])
@usually
def test_noise_has_no_season_and_no_trend(rng, draw, step):
    summary = trained(draw(rng.normal(size=10_000)), step).summary()
    assert (summary.seasons, summary.trend) == ({}, 0)


@pytest.mark.parametrize("period", [2, 4, 50])
@usually
def test_a_given_period_stands_in_for_times(rng, period):
    values = np.tile(rng.normal(0, 20, period), 3000 // period) + rng.normal(size=3000)
    values[2900] += 15
    assert alerts(scan(values, None, period=period), 500) == [2900]


@usually
def test_a_given_period_grows_into_its_multiple(rng):
    t = times(24 * 7 * 21, HOUR)
    values = 100 + 20 * cycle(t) - 30 * (np.arange(len(t)) // 24 % 7 > 4)
    monitor = trained(rng.normal(values[:-168]), None, period=24)
    assert abs(monitor.forecast(168) - values[-168:]).mean() < 1.5
