from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

import priorstream as ps
from tests.monitor.tools import (
    DAY,
    HOUR,
    MINUTE,
    START,
    WEEK,
    alerts,
    between,
    cycle,
    scan,
    times,
    trained,
    usually,
    weekend,
)


@usually
def test_noon_at_midnight_is_odd(rng):
    counts = rng.poisson(60 + 55 * cycle(times(3100)))
    counts[10 * 288 + 216] = 60
    assert alerts(scan(counts), 600) == [10 * 288 + 216]


@usually
def test_a_weekday_on_a_sunday_is_odd(rng):
    values = 100 - 30 * weekend(times(24 * 63, HOUR)) + rng.normal(size=24 * 63)
    values[-12] = 100
    run = scan(values, HOUR)
    assert run.alert[-12]
    assert len(alerts(run, 24 * 21)) <= 2


SCHEDULES = {
    "office hours": lambda t: between(t, 8.75, 17.25) & ~weekend(t),
    "a nightly job": lambda t: between(t, 2.5, 2.501),
    "a job on working days": lambda t: between(t, 23, 23.3) & ~weekend(t),
    "a weekly job": lambda t: between(t, 3, 3.5) & ((t - START) // DAY % 7 == 6),
    "open on Saturdays too": lambda t: between(t, 10, 19) & ((t - START) // DAY % 7 < 6),
}


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("step", [MINUTE, 300, 1800])
@pytest.mark.parametrize("counts", [False, True])
@usually
def test_sharp_edges_go_quiet(rng, schedule, step, counts):
    if (schedule, step) == ("open on Saturdays too", MINUTE):
        pytest.xfail("by the minute, Saturday and Sunday share their edges")
    t = times(7 * WEEK // step, step, START + 2 * DAY + 13 * HOUR)
    on = SCHEDULES[schedule](t)
    values = rng.poisson(80 * on) if counts else rng.normal(10 + 40 * on)
    run = ps.Monitor().scan(values, t)
    assert len(alerts(run)) <= 10
    assert len(alerts(run, 3 * WEEK // step)) <= 5  # about the stated rate


@pytest.mark.parametrize("step", [MINUTE, 900])
@usually
def test_a_nightly_job_that_is_missing_or_new(rng, step):
    t = times(30 * DAY // step, step)
    job = between(t, 4, 4.001) & (t > START + 10 * DAY)
    job[np.flatnonzero(job)[-1]] = False
    run = scan(rng.normal(10 + 50 * job), step)
    days = [row * step // DAY for row in alerts(run) if between(t[row], 3.9, 4.2)]
    assert (days[0], days[-1]) == (10, 29)
    assert len(days) <= 6


@pytest.mark.parametrize("day", ["is_month_start", "is_month_end"])
@pytest.mark.parametrize("step", [DAY, HOUR])
@usually
def test_the_ends_of_a_month(rng, day, step):
    t = times(420 * DAY // step, step)
    special = np.asarray(getattr(pd.to_datetime(t, unit="s"), day))
    run = scan(rng.normal(100 + 100 * special, 4), step)
    late = t > START + 180 * DAY
    near = late & np.convolve(special, np.ones(3), "same").astype(bool)
    assert np.sum(run.alert & near) <= 1 + near.sum() / 100  # twice the stated rate
    assert run.expected[late & special][-24 * HOUR // step :].mean() > 185


@pytest.mark.parametrize("frequency", ["MS", "ME", "W", "QS"])
@usually
def test_the_year(rng, frequency):
    stamps = pd.date_range("2000-01-01", "2013-01-01", freq=frequency)
    truth = 100 + 20 * np.cos(stamps.day_of_year.to_numpy() * 2 * np.pi / 365)
    ahead, monitor = len(stamps) // 13, ps.Monitor()
    monitor.scan(rng.normal(truth[:-ahead], 1.5), stamps[:-ahead])
    assert abs(monitor.forecast(ahead) - truth[-ahead:]).mean() < 2.2
    assert "year" in monitor.summary().seasons


@pytest.mark.parametrize("proportional", [False, True])
@usually
def test_seasons_grow_with_the_level_only_if_they_have(rng, proportional):
    t = times(24 * 61, HOUR)
    level = 100 + 0.15 * np.arange(len(t))
    truth = level + 0.4 * (level if proportional else 100) * cycle(t)
    monitor = trained(rng.normal(truth[:-24], 1), HOUR)
    assert abs(monitor.forecast(24) - truth[-24:]).mean() < 3


def test_seasons_follow_local_time_through_a_clock_change(rng):
    berlin = ZoneInfo("Europe/Berlin")
    t = datetime(2024, 2, 20, tzinfo=UTC).timestamp() + 900 * np.arange(96 * 50)
    values = rng.normal([20 * (9 <= datetime.fromtimestamp(s, berlin).hour < 17) for s in t])
    assert alerts(ps.Monitor(timezone="Europe/Berlin").scan(values, t=t), 96 * 20) == []
    assert alerts(ps.Monitor().scan(values, t=t), 96 * 20) != []


@usually
def test_jitter_in_the_times_does_not_blur_a_job(rng):
    t = times(20 * 288)
    run = ps.Monitor().scan(
        rng.normal(10 + 50 * between(t, 6, 6.01)), t + rng.uniform(-5, 5, len(t))
    )
    assert abs(run.expected - run.value)[17 * 288 :].max() < 15


@pytest.mark.parametrize("like_a_weekend", [True, False])
@pytest.mark.parametrize("step", [900, DAY])
@usually
def test_a_holiday_may_be_like_a_weekend_or_not_and_teaches_nothing(rng, like_a_weekend, step):
    t = times(70 * DAY // step, step)
    day = (t - START) // DAY
    named = np.isin(day, [44, 51, 58])
    truth = (1000 + 500 * cycle(t)) * np.where(weekend(t) | named & like_a_weekend, 0.4, 1)
    run = scan(
        rng.normal(truth, 15),
        step,
        holidays=pd.to_datetime(t[named], unit="s").normalize().unique(),
    )
    assert not run.alert[np.isin(day, [44, 45, 51, 52, 58, 59])].any()
    assert abs(run.expected / truth - 1)[day == 65].mean() < 0.03
