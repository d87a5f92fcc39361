import pickle
from dataclasses import fields
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

import priorstream as ps

START, STEP, DAY = 1.7e9 // 86400 * 86400, 300.0, 288


@pytest.fixture
def rng():
    return np.random.default_rng(11)


def scan(values, step=STEP, **settings):
    return ps.Monitor(**settings).scan(values, t=START + step * np.arange(len(values)))


def alerts(run, start=0):
    return (np.flatnonzero(run.alert[start:]) + start).tolist()


def daily(size):
    return np.sin(2 * np.pi * np.arange(size) / DAY)


def eventful(rng):
    counts = rng.poisson(40 + 30 * daily(3000)).astype(float)
    counts[[900, 1500]], counts[2000:2050], counts[2500:] = [400, np.nan], 0, counts[2500:] + 60
    return counts


def test_scan_equals_the_loop_and_assess_changes_nothing(rng):
    counts, monitor = eventful(rng), ps.Monitor(timezone="America/New_York")
    run = scan(counts, timezone="America/New_York")
    for row, count in enumerate(counts):
        monitor.assess(1e6, t=START + 1e7)
        looked, found = (
            verb(count, t=START + STEP * row) for verb in (monitor.assess, monitor.update)
        )
        np.testing.assert_equal(tuple(looked), tuple(found))
        expected = [getattr(run, name)[row] for name in found._fields]
        np.testing.assert_equal(list(found._replace(p_value=0)), [expected[0], 0, *expected[2:]])
        assert found.p_value == pytest.approx(expected[1], rel=1e-12)
    assert run.score.clip(max=300) == pytest.approx(-np.log10(run.p_value.clip(1e-300)), rel=1e-9)


@pytest.mark.parametrize("cut", [1, 700, 2020])
def test_it_is_causal_and_resumes_bit_for_bit(rng, cut):
    counts, times, monitor = eventful(rng), START + STEP * np.arange(3000), ps.Monitor()
    first = monitor.scan(counts[:cut], t=times[:cut])
    second = ps.loads(ps.dumps(monitor)).scan(counts[cut:], t=times[cut:])
    whole = scan(counts)
    for field in fields(whole):
        parts = [getattr(run, field.name) for run in (first, second)]
        np.testing.assert_equal(np.concatenate(parts), getattr(whole, field.name))
    assert max(len(ps.dumps(monitor)), len(pickle.dumps(monitor))) < 16_000


@pytest.mark.parametrize("unit", [2.0**-900, 2.0**-20, 2.0**900])
def test_the_unit_changes_no_score(rng, unit):
    values = 5 * daily(2000) + rng.standard_t(4, 2000)
    assert scan(values * unit).score == pytest.approx(scan(values).score, abs=1e-6)


@pytest.mark.parametrize("draw", ["normal", "lognormal", "poisson", "standard_cauchy"])
@pytest.mark.parametrize("rate", [1e-4, 1e-7])
def test_the_range_is_that_of_single_values_that_would_not_alert(rng, draw, rate):
    values = rng.poisson(200, 3000) if draw == "poisson" else getattr(rng, draw)(size=3000)
    monitor = ps.Monitor(rate)
    monitor.scan(
        np.append(values, np.full(15, np.median(values).round(0 if draw == "poisson" else 9)))
    )
    calm = monitor.assess(None)
    nudge = 1 if draw == "poisson" else 1e-6 * (calm.upper - calm.lower)
    inside = [calm.lower + nudge * (nudge != 1), calm.upper - nudge * (nudge != 1)]
    assert [monitor.assess(x).alert for x in inside] == [False, False]
    assert [monitor.assess(x).alert for x in (calm.lower - nudge, calm.upper + nudge)] == [
        True,
        True,
    ]


@pytest.mark.parametrize("later", [15, 300])
@pytest.mark.parametrize("giant", [1e3, 1e12, -1e300])
def test_a_giant_value_does_not_blind_it(rng, giant, later):
    values = rng.normal(size=3000)
    values[[2000, 2000 + later]] = giant, 8
    assert alerts(scan(values)) == [2000, 2000 + later]


@pytest.mark.parametrize("shift", [8, -1e6])
@pytest.mark.parametrize("swing", [0, 10])
def test_a_lasting_shift_alerts_and_becomes_normal(rng, shift, swing):
    values = swing * daily(8000) + rng.normal(size=8000)
    values[3000:] += shift
    values[7000] += 9
    run = scan(values)
    assert alerts(run, 1000) == [3000, 7000]
    assert run.incident[3000] > 0 == run.incident[3100]


def test_a_small_shift_adds_up(rng):
    values = rng.normal(size=2200)
    values[2000:] += 1
    run = scan(values)
    [row] = alerts(run)
    assert 2005 < row < 2080
    assert run.lower[row] < values[row] < run.upper[row]
    assert run.reason[row].startswith("rising")


def test_a_noisier_stream_becomes_normal_too(rng):
    run = scan(rng.normal(size=9000) * np.repeat([1, 20, 20], 3000))
    assert run.alert[3000:3003].any()
    assert np.mean(run.incident[4500:] > 0) < 0.01


def test_noon_at_midnight_is_odd(rng):
    counts = rng.poisson(60 + 55 * daily(3100))
    counts[10 * DAY + 216] = 100
    assert alerts(scan(counts)) == [10 * DAY + 216]


def test_a_weekday_on_a_sunday_is_odd(rng):
    days = (START // 86400 + 3 + np.arange(24 * 63) // 24) % 7
    values = 100 - 30 * (days >= 5) + rng.normal(size=len(days))
    row = np.flatnonzero(days == 6)[-12]
    values[row] = 100
    assert alerts(scan(values, step=3600.0), 24 * 30) == [row]


def test_a_period_stands_in_for_times(rng):
    values = np.tile(rng.normal(0, 20, 50), 60) + rng.normal(size=3000)
    values[2900] += 15
    assert alerts(ps.Monitor(period=50).scan(values), 500) == [2900]


def test_seasons_follow_local_time_through_a_clock_change(rng):
    berlin = ZoneInfo("Europe/Berlin")
    times = datetime(2024, 2, 20, tzinfo=UTC).timestamp() + 900 * np.arange(96 * 50)
    values = [20 * (9 <= datetime.fromtimestamp(t, berlin).hour < 17) for t in times] + rng.normal(
        size=len(times)
    )
    assert alerts(ps.Monitor(timezone="Europe/Berlin").scan(values, t=times), 96 * 20) == []
    assert alerts(ps.Monitor().scan(values, t=times), 96 * 20) != []


@pytest.mark.parametrize("rate", [3, 500])
def test_an_outage_stays_open_until_events_return(rng, rate):
    counts = rng.poisson(rate, 9000)
    counts[2000:7000] = 0
    run = scan(counts)
    [row] = alerts(run)
    assert 2000 <= row < 2008
    assert run.reason[row].startswith("silence")
    assert set(run.incident[row:7000]) == {1}
    assert not run.incident[7020:].any()
    assert run.expected[6999] == pytest.approx(rate, rel=0.2)


def test_a_nightly_silence_is_learned_but_one_by_day_still_alerts(rng):
    hours = np.arange(20 * DAY) // 12 % 24
    counts = rng.poisson(80, len(hours)) * ((hours >= 8) & (hours < 18))
    counts[18 * DAY + 150 : 18 * DAY + 160] = 0
    assert alerts(scan(counts), 7 * DAY) == [18 * DAY + 150]


def test_an_incident_alerts_again_only_when_clearly_worse(rng):
    values = rng.normal(size=2100)
    values[2000:2006] = [10, 11, 9, 12, 200, 190]
    run = scan(values)
    assert alerts(run) == [2000, 2004]
    assert set(run.incident[2000:2006]) == {1}


@pytest.mark.parametrize(("side", "sign"), [("up", 1), ("down", -1)])
def test_one_side_ignores_the_other(rng, side, sign):
    values = rng.normal(size=5000)
    values[1000] -= 50
    values[1500:1505] -= 50
    values[2000:] -= 30
    values[4500] += 10
    assert alerts(scan(sign * values, side=side)) == [4500]


def test_exposure_scales_a_count(rng):
    exposure = rng.uniform(0.5, 20, 3000)
    monitor = ps.Monitor()
    assert not monitor.scan(rng.poisson(10 * exposure), exposure=exposure).alert.any()
    assert monitor.assess(200, exposure=20).expected == pytest.approx(200, rel=0.02)
    assert (monitor.assess(200, exposure=20).alert, monitor.assess(200, exposure=1).alert) == (
        False,
        True,
    )


def test_gaps_and_disorder_and_missing_values_raise_no_alarm(rng):
    times = (
        START + np.cumsum(rng.exponential(300, 6000).round(-2)) + rng.normal(0, 200, 6000).round(-2)
    )
    times[3000:] += 400 * 86400 + 30_000
    times[4000] = 4e9
    counts = rng.poisson(200 + 80 * np.sin(2 * np.pi * times / 86400)).astype(float)
    counts[5000:5100] = np.nan
    run = ps.Monitor().scan(counts, t=times)
    assert alerts(run) == []
    assert not run.score[5000:5100].any()
    assert np.nanmean(abs(run.expected - counts)[5100:]) < 14


@pytest.mark.parametrize("level", [0, 7, 0.25])
def test_a_constant_history(level):
    monitor = ps.Monitor()
    assert not monitor.scan([level] * 3).score.any()
    assert monitor.assess(level + 5).score < 1
    assert not monitor.scan([level] * 500).score.any()
    odd = monitor.assess(level + 5)
    assert odd.alert
    assert 6 < odd.score < np.inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.scan([1, np.inf]), "inf in row 1"),
        (lambda m: m.scan([1, 2], t=[0]), "t has 1 rows"),
        (lambda m: m.update(1, exposure=-1), "exposure"),
        (lambda m: m.update("1"), "'1'"),
        (lambda m: ps.Monitor(timezone="Mars/Olympus"), "Mars/Olympus"),
        (lambda m: ps.Monitor(0), "false_alarm_rate"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, message):
    monitor = ps.Monitor()
    with pytest.raises((ValueError, TypeError), match=message):
        call(monitor)
    assert ps.dumps(monitor) == ps.dumps(ps.Monitor())
