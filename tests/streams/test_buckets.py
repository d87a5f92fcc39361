from collections import Counter
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import priorstream as ps
from priorstream.streams.buckets import Closed

NOW = 1_700_000_040.0  # on a whole minute


def run(buckets, *batches):
    return Closed.joined([*(buckets.add(*batch) for batch in batches), buckets.finish()])


@given(
    st.lists(
        st.tuples(st.integers(0, 400), st.integers(0, 59), st.sampled_from("abc")), min_size=1
    ),
    st.data(),
)
def test_counts_match_a_counter_however_the_events_are_cut(steps, data):
    times = NOW + np.cumsum([gap for gap, _, _ in steps]) - [late for _, late, _ in steps]
    keys, cut = [key for *_, key in steps], data.draw(st.integers(0, len(steps)))
    buckets = ps.Buckets("1m")
    first = buckets.add(times[:cut], keys[:cut])
    buckets = ps.loads(ps.dumps(buckets))
    closed = Closed.joined([first, run(buckets, (times[cut:], keys[cut:]))])
    counts = Counter(zip(times // 60 * 60, keys, strict=True))
    starts = {key: min(t for t, k in counts if k == key) for key in keys}
    expected = {
        (t, k): counts[t, k] for k in starts for t in np.arange(starts[k], times.max() + 1, 60)
    }
    assert (buckets.late, buckets.wild) == (0, 0)
    assert (
        dict(zip(zip(closed.time, closed.key, strict=True), closed.value, strict=True)) == expected
    )


@pytest.mark.parametrize(
    ("agg", "expected"), [("mean", [2, np.nan, np.nan, 5]), ("sum", [4, 0, np.nan, 5])]
)
def test_an_empty_bucket_is_zero_only_for_a_sum(agg, expected):
    closed = run(ps.Buckets("1m", agg), (NOW + np.array([0, 1, 130, 190]), None, [1, 3, None, 5]))
    np.testing.assert_equal(closed.value, expected)


def test_late_events_are_counted_and_the_edges_are_partial():
    buckets = ps.Buckets("1m", lateness="10s")
    closed = run(buckets, (NOW + np.array([5, 65, 55, 75, 50, 130]),))
    assert (closed.value.tolist(), buckets.late) == ([2, 2, 1], 1)
    assert closed.partial.tolist() == [True, False, True]


@pytest.mark.parametrize("wild", [0.0, 4.07e9])
@pytest.mark.parametrize("place", [0, 1, 50, 100])
def test_one_wild_timestamp_costs_one_event(wild, place):
    times, buckets = NOW + 30 * np.arange(100), ps.Buckets("1m")
    closed = run(buckets, *(([t],) for t in np.insert(times, place, wild)))
    assert closed.value.tolist() == [2] * 50
    assert buckets.late + buckets.wild == 1


def test_a_very_long_hole_is_skipped():
    buckets = ps.Buckets("1s")
    closed = run(buckets, (NOW + np.array([0, 1, 2, 1e9, 1e9 + 1]),))
    assert closed.value.sum() == 5
    assert len(closed.time) < 11_000
    assert len(closed.time) + buckets.skipped == 1e9 + 2


def test_silence_shows_when_only_the_clock_moves():
    buckets = ps.Buckets("1m", lateness="0s")
    buckets.add([NOW])
    assert buckets.advance(NOW + 200).value.tolist() == [1, 0, 0]


def test_days_are_local_and_weeks_start_on_monday():
    hours = np.arange("2024-03-30", "2024-04-02", dtype="M8[h]").astype(float) * 3600 - 3600
    days = run(ps.Buckets("1d", timezone="Europe/Berlin"), (hours,))
    assert days.value.tolist() == [24, 23, 24, 1]
    assert days.exposure[1] == pytest.approx(23 / 24)
    week = run(ps.Buckets("1w"), ([datetime(2024, 7, 4)],))
    assert week.time.astype("M8[s]").tolist() == [datetime(2024, 7, 1)]


def test_idle_keys_make_room_and_busy_ones_do_not():
    buckets = ps.Buckets("1m", max_keys=2)
    buckets.add(NOW + np.array([0, 0, 100, 200, 300]), list("abbbb"))
    assert set(buckets.add([NOW + 400, NOW + 500, NOW + 530], list("cbc")).key) == {"b", "c"}
    with pytest.raises(ValueError, match="more than 2 keys"):
        buckets.add([NOW + 531], ["d"])
