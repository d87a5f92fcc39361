import numpy as np
import pandas as pd
import pytest

import priorstream as ps
from tests.monitor.tools import DAY, HOUR, MINUTE, alerts, cycle, scan, times, trained, usually


@pytest.mark.parametrize(
    ("step", "rows", "slope"), [(DAY, 200, 0.3), (None, 2000, -0.02), (10, 9000, 0.01)]
)
@usually
def test_a_trend_is_carried_on(rng, step, rows, slope):
    monitor = trained(500 + slope * np.arange(rows) + rng.normal(size=rows), step)
    low, high = monitor.forecast(rows // 2, quantiles=[0.01, 0.99])[-1]
    assert low < 500 + slope * 1.5 * rows < high < low + 1.5 * abs(slope) * rows / 2
    assert monitor.summary().trend == pytest.approx(slope * (DAY / step if step else 1), rel=0.1)


@pytest.mark.parametrize("weekends", [1, 0.6])
@usually
def test_compound_growth_is_forecast_and_quiet(rng, weekends):
    days = np.arange(430)
    truth = 100 * 1.004**days * np.where(days % 7 > 4, weekends, 1)
    monitor = ps.Monitor()
    run = monitor.scan(truth[:400] * rng.normal(1, 0.02, 400), times(400, DAY))
    assert len(alerts(run, 21)) <= 3
    assert abs(monitor.forecast(30) / truth[400:] - 1).mean() < 0.04
    assert "year" not in monitor.summary().seasons


@pytest.mark.parametrize("swing", [0, 100])
@usually
def test_a_few_years_of_months_tell_a_trend_from_a_season(rng, swing):
    months, monitor = np.arange(72), ps.Monitor()
    truth = 1000 + 10 * months + swing * np.sin(months * np.pi / 6)
    monitor.scan(rng.normal(truth[:60], 15), pd.date_range("2020", periods=60, freq="MS"))
    assert abs(monitor.forecast(12) - truth[60:]).mean() < 40  # a flat one is 65 off
    assert ("year" in monitor.summary().seasons) == bool(swing)


@pytest.mark.parametrize(("step", "days"), [(HOUR, 21), (300, 14)])
@usually
def test_a_trend_under_a_daily_season(rng, step, days):
    t, ahead = times((days + 3) * DAY // step, step), 3 * DAY // step
    truth = 500 + 7 * (t - t[0]) / DAY + 100 * cycle(t)
    monitor = trained(rng.normal(truth[:-ahead], 10), step)
    assert abs(monitor.forecast(ahead) - truth[-ahead:]).mean() < 10


@usually
def test_a_trend_that_stops_is_dropped(rng):
    monitor = trained(rng.normal(40 + 0.003 * np.arange(8000).clip(0, 5000), 0.02), MINUTE)
    assert monitor.forecast(1000)[-1] == pytest.approx(55, abs=0.05)


@usually
def test_a_trend_outlasts_a_jump(rng):
    values = rng.normal(40 + 0.01 * np.arange(6000), 0.1)
    values[4000:] -= 30
    assert alerts(scan(values), 1000) == [4000]
    assert trained(values).forecast(500)[-1] == pytest.approx(75, abs=0.5)
