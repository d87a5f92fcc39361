import numpy as np
import pytest

import priorstream as ps
from tests.monitor.tools import DAY, HOUR, MINUTE, alerts, between, cycle, scan, times, usually


@pytest.mark.parametrize("later", [15, 300])
@pytest.mark.parametrize("giant", [1e3, 1e12, -1e300])
@usually
def test_a_giant_value_does_not_blind_it(rng, giant, later):
    values = rng.normal(size=3000)
    values[[2000, 2000 + later]] = giant, 10
    assert alerts(scan(values), 1000) == [2000, 2000 + later]


@pytest.mark.parametrize("shift", [12, -1e6])
@pytest.mark.parametrize("swing", [0, 10])
@usually
def test_a_lasting_shift_alerts_and_becomes_normal(rng, shift, swing):
    values = swing * cycle(times(8000)) + rng.normal(size=8000)
    values[3000:] += shift
    values[[3100, 7000]] += np.sign(shift) * 20, 10
    run = scan(values)
    assert alerts(run, 1000) == [3000, 3100, 7000]
    assert run.incident[3000] == run.incident[3280] > 0 == run.incident[3300]
    assert abs(run.expected - values)[3010:].mean() < 1.1


@pytest.mark.parametrize("factor", [0.01, 0.5, 10])
@pytest.mark.parametrize(("step", "rows"), [(MINUTE, 600), (HOUR, 12)])
@usually
def test_an_incident_lasts_until_recovery_and_leaves_no_trace(rng, factor, step, rows):
    t, start = times(20 * DAY // step, step), (16 * DAY + 3 * HOUR) // step
    rate = 1000 + 700 * cycle(t)
    run = scan(
        rng.poisson(
            rate * np.where(abs(t - t[start] - (rows - 1) * step / 2) < rows * step / 2, factor, 1)
        ),
        step,
    )
    assert alerts(run, start - 50) == [start]
    assert run.reason[start].startswith("spike" if factor > 1 else "drop")
    assert run.incident[start : start + rows].all()
    assert not run.incident[start + rows + 12]
    assert abs(run.expected / rate - 1)[start + rows + 1 :].max() < 0.15


@usually
def test_a_slow_recovery_is_quiet(rng):
    level = np.interp(np.arange(4000), [2999, 3000, 3040, 3140], [100, 40, 40, 100])
    run = scan(rng.normal(level, 2))
    assert alerts(run, 2000) == [3000]
    assert run.incident[3000:3125].all()
    assert not run.incident[3220]


@pytest.mark.parametrize("apart", [100, 288, 2016])
@usually
def test_an_incident_does_not_blunt_the_next(rng, apart):
    values, starts = (
        50 + 9 * cycle(times(10_000)) + rng.normal(size=10_000),
        4100 + apart * np.arange(3),
    )
    for start in starts:
        values[start : start + 20] += 12
    found = np.array(alerts(scan(values), 4000))
    assert len(found) == 3
    assert ((found >= starts) & (found <= starts + 2)).all()


@usually
def test_a_noisier_stream_is_one_incident_and_then_normal(rng):
    run = scan(rng.normal(size=9000) * np.repeat([1, 20, 20], 3000))
    assert run.alert[3000:3003].any()
    assert len(alerts(run, 3000)) <= 7  # three weeks allow three by chance
    assert np.mean(run.incident[3600:] > 0) < 0.01


@pytest.mark.parametrize("rate", [3, 500])
@pytest.mark.parametrize("unit", [1, 0.37])
@pytest.mark.parametrize("strays", [0, 0.01])
@usually
def test_an_outage_is_never_accepted(rng, rate, unit, strays):
    counts = rng.poisson(rate * (1 + 0.3 * cycle(times(9000))))
    counts[3000:7000] = rng.poisson(strays, 4000) * (np.arange(4000) > 20)
    run = scan(unit * counts)
    [row] = [row for row in alerts(run, 3000) if row < 7300]
    assert 3000 <= row < 3012
    assert run.reason[row + 1].startswith("silence")
    assert run.incident[row:7000].all()
    assert not run.incident[7040]
    assert run.expected[6700:6988].mean() == pytest.approx(unit * rate, rel=0.2)


def test_an_incident_alerts_again_only_when_clearly_worse(rng):
    values = rng.normal(size=2100)
    values[2000:2006] = [10, 11, 9, 12, 200, 190]
    run = scan(values)
    assert alerts(run) == [2000, 2004]
    assert set(run.incident[2000:2006]) == {1}


@usually
def test_a_ramp_that_starts_late_stops_alerting(rng):
    values = 20 + 0.05 * np.arange(-5000, 10_000).clip(0) + rng.normal(size=15_000)
    run = scan(values)
    assert run.alert[5000:5150].any()
    assert len(alerts(run, 5000)) <= 6  # five weeks allow five by chance
    assert np.mean(run.incident[7000:] > 0) < 0.05


@pytest.mark.parametrize("constant", [0.0, 100.0, 3.7])
def test_a_new_constant_settles(rng, constant):
    run = scan(np.append(rng.normal(-40, 3, 3000), np.full(20_000, constant)))
    assert alerts(run, 2000) == [3000]
    assert not run.incident[3400:].any()


def test_a_strict_rate_still_sees_a_moderate_step(rng):
    values = rng.normal(np.repeat([0, 4.5], [3000, 200]))
    assert alerts(ps.Monitor(1e-9).scan(values, times(3200)))[0] in range(3000, 3060)


@pytest.mark.parametrize("spike", [130, 1000])
@usually
def test_a_crash_just_after_a_spike_alerts_too(rng, spike):
    values = rng.normal(100, 2, 2200)
    values[2000], values[2005:] = spike, 0
    first, second = alerts(scan(values), 2000)
    assert first == 2000
    assert second in (2005, 2006)


@usually
def test_an_outage_on_the_unwatched_side_becomes_normal_and_a_relapse_alerts(rng):
    counts = rng.poisson(20, 4000)
    counts[1000:3800] = 0
    run = scan(counts, side="up")
    assert run.expected[2000:3800].mean() < 1
    assert alerts(run, 1000)[0] in (3800, 3801)


@pytest.mark.parametrize("counts", [False, True])
@usually
def test_a_slow_fade_to_zero_is_an_outage(rng, counts):
    level = np.interp(np.arange(5000), [2000, 2500], [100, 0])
    run = scan(rng.poisson(level) if counts else abs(rng.normal(level, 2)) * (level > 0))
    assert 1 <= len(alerts(run, 2000)) <= 4
    assert run.incident[2530:].all()


def test_zeros_after_a_burst_among_zeros_are_no_lasting_outage(rng):
    values = np.zeros(8000)
    values[3000:3400] = rng.normal(50, 5, 400)
    run = scan(values)
    assert run.alert[3000]
    assert not run.incident[5000:].any()


@usually
def test_a_loss_at_a_quiet_hour_is_held_as_one_incident(rng):
    t = times(16 * 288)
    rate = 1000 + 600 * cycle(t)
    lost = (np.arange(len(t)) >= 14 * 288 + 216) & (np.arange(len(t)) < 15 * 288 + 150)
    run = scan(rng.poisson(rate * np.where(lost, 0.6, 1) * rng.normal(1, 0.03, len(t))))
    assert len(alerts(run, 14 * 288)) == 1
    assert run.incident[lost][3:].all()


@usually
def test_total_failure_is_never_accepted(rng):
    trials, failing = rng.poisson(200, 3000), abs(np.arange(3000) - 2000) < 400
    run = ps.Monitor().scan(
        rng.binomial(trials, np.where(failing, 1, 0.01)), times(3000), trials=trials
    )
    assert run.incident[failing].all()
    assert alerts(run, 1600)[0] == 1601
    assert not run.alert[1602:2700].any()


@usually
def test_the_end_of_a_nightly_job_is_no_drop(rng):
    t = times(7 * 144, 600)
    assert not alerts(scan(rng.normal(20 + 60 * between(t, 2, 3), 2), 600), 2 * 144)
