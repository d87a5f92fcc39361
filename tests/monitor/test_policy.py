import numpy as np
import pytest

import priorstream as ps
from tests.monitor.tools import DAY, HOUR, MINUTE, alerts, scan, times, trained, usually


@pytest.mark.parametrize(
    ("rate", "step", "share"),
    [
        ("1/week", MINUTE, 1 / 10_080),
        ("3/day", 10, 1 / 2880),
        ("1/month", HOUR, 12 / (24 * 365.2425)),
        ("1/week", HOUR, 1 / 200),
        ("1/week", DAY, 1 / 200),
        ("1/week", None, 1e-4),
        (0.02, DAY, 0.02),
    ],
)
def test_a_rate_by_time_is_a_share_of_the_rows(rng, rate, step, share):
    values = rng.standard_t(3, 1000)
    by_time, by_row = (scan(values, step, false_alarm_rate=given) for given in (rate, share))
    assert by_time.upper[10:] == pytest.approx(by_row.upper[10:], rel=1e-9)


def test_changed_settings_are_as_if_they_had_always_been(rng):
    values, settings = rng.normal(100, 1, 3000), {"false_alarm_rate": "1/year", "min_change": 0.5}
    changed, always = trained(values), trained(values, **settings)
    for name, value in settings.items():
        setattr(changed, name, value)
    assert changed.assess(130)[:5] == always.assess(130)[:5]
    changed.side = "down"
    assert (changed.assess(130).alert, changed.assess(70).alert) == (False, True)
    assert ps.loads(ps.dumps(changed)).side == "down"


@pytest.mark.parametrize("change", [100, "10%"])
@usually
def test_small_changes_are_ignored_whatever_their_kind(rng, change):
    values = rng.normal(1000, 1, 4000)
    values[1000] += 50
    values[1500:1700] += 2
    values[2000:] -= 40
    values[3500] += 200
    run = scan(values, min_change=change)
    assert alerts(run) == [3500]
    assert not run.incident[:3500].any()
    assert run.upper[900] >= 1099


@pytest.mark.parametrize(("side", "sign"), [("up", 1), ("down", -1)])
@usually
def test_one_side_ignores_the_other(rng, side, sign):
    values = rng.normal(size=6000)
    values[2100] -= 50
    values[2300:2305] -= 50
    values[2500:2600] -= 50
    values[2800:] -= 30
    values[5500] += 10
    assert alerts(scan(sign * values, side=side)) == [5500]


@pytest.mark.parametrize(
    ("after", "step", "rows"),
    [("1d", 300, 288), ("2h", MINUTE, 120), ("1d", DAY, 10), (50, 300, 50), ("1d", None, 1440)],
)
def test_a_new_level_is_accepted_on_time(rng, after, step, rows):
    values = rng.normal(np.repeat([10, 30], [2000, 1600]))
    run = scan(values, step, new_normal_after=after)
    quiet = 8 if rows > 10 else 0  # which end a long incident
    assert np.sum(run.incident == run.incident[2000]) == pytest.approx(rows + quiet, abs=2)


def test_the_rate_follows_a_change_of_sampling(rng):
    t = np.append(times(1000, MINUTE), times(1000, HOUR, times(1001, MINUTE)[-1]))
    monitor = ps.Monitor()
    monitor.scan(rng.normal(size=2000), t)
    assert monitor.summary().interval == HOUR
