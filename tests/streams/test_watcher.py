import numpy as np
import pytest

import priorstream as ps
from priorstream.streams.events import Rows


def log(counts, seed=0):
    """Events from counts by minute and key."""
    minutes, keys = (np.repeat(axis.ravel(), counts.ravel()) for axis in np.indices(counts.shape))
    times = 1_700_000_040 + 60 * (minutes + np.random.default_rng(seed).random(len(minutes)))
    order = np.argsort(times)
    return times[order], keys[order]


def watched(counts, **options):
    watcher = ps.Watcher("1m", **options)
    return Rows.joined([watcher.add(*log(counts)), watcher.finish()])


def alerts(rows):
    minutes = (rows.time[rows.alert] - 1_700_000_040) // 60
    return list(zip(minutes.tolist(), rows.key[rows.alert], strict=True))


@pytest.fixture
def counts():
    return np.random.default_rng(5).poisson([40, 90, 15, 60], (700, 4))


def test_each_key_is_judged_as_by_its_own_monitor(counts):
    rows = watched(counts, budget=None, peers=False)
    own = rows[rows.key == 2]
    run = ps.Monitor().scan([None, *counts[1:, 2]], t=own.time)
    assert own.value.tolist() == counts[:, 2].tolist()
    assert own.score[:-1].tolist() == run.score[:-1].tolist()


def test_a_partial_bucket_is_never_a_drop_but_can_be_a_spike(counts):
    counts[-1] = [1, 900, 1, 1]
    assert alerts(watched(counts)) == [(699, 1)]


def test_the_budget_quiets_a_large_fleet():
    counts = np.random.default_rng(0).negative_binomial(2, 0.5, (1500, 600))
    counts[1400, 7] = 400
    assert len(alerts(watched(counts, budget=None))) > 2
    assert alerts(watched(counts)) == [(1400, 7)]


def test_a_new_key_starts_from_its_peers(counts):
    counts[:600, 3], counts[606, 3] = 0, 400
    assert alerts(watched(counts)) == [(606, 3)]
    assert alerts(watched(counts, peers=False)) == []


def test_silence_on_all_keys_alerts_once_and_a_straggler_alerts_later(counts):
    counts[500] //= 4
    counts[501:560], counts[560:, 1] = 0, 0
    rows = watched(counts)
    assert [minute for minute, _ in alerts(rows)] == [501, 561]
    assert rows.reason[rows.alert][0] == "silence: no events on any key"
    assert rows.key[rows.alert][1] == 1


def test_a_bad_batch_changes_nothing():
    watcher = ps.Watcher("1m", "sum")
    with pytest.raises(ValueError, match="row 1"):
        watcher.add([0, 1], ["a", "b"], [1, np.inf])
    assert ps.dumps(watcher) == ps.dumps(watcher.fresh())


def test_a_few_lines_from_a_bad_clock_lose_nothing_else():
    times = np.insert(1_700_000_040.0 + np.arange(6000), 100, [4.1e9] * 3)
    watcher = ps.Watcher("1m")
    rows = watcher.add(times)
    assert rows.value.tolist() == [60] * len(rows.value)
    assert len(rows.value) > 95
