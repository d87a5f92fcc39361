import narwhals as nw
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import priorstream as ps

COLUMNS = [
    "time",
    "key",
    "value",
    "expected",
    "lower",
    "upper",
    "p_value",
    "score",
    "alert",
    "reason",
    "incident",
]


@pytest.fixture(scope="module")
def log():
    rng = np.random.default_rng(0)
    seconds = np.append(rng.uniform(0, 36_000, 30_000), rng.uniform(30_000, 30_060, 200))
    services = np.append(rng.choice(["api", "web"], 30_000), ["web"] * 200)
    return pd.DataFrame(
        {"ts": pd.Timestamp("2024-05-01") + pd.to_timedelta(seconds, "s"), "service": services}
    )


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.from_pandas, pa.table])
def test_it_returns_the_callers_kind_of_frame(log, convert):
    table = ps.watch(convert(log), key="service", every="1m")
    assert type(table) is type(convert(log))
    rows = nw.from_native(table).to_pandas()
    assert list(rows.columns) == COLUMNS
    assert rows[rows.alert][["time", "key"]].to_numpy().tolist() == [
        [pd.Timestamp("2024-05-01 08:20"), "web"]
    ]
    expected = log.groupby([log.ts.dt.floor("1min"), "service"]).size()
    assert rows.set_index(["time", "key"]).value.to_dict() == expected.to_dict()


@pytest.mark.parametrize(
    "respell",
    [
        lambda ts: ts.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
        lambda ts: ts.dt.strftime("%Y-%m-%dT%H:%M:%S"),
        lambda ts: ts.dt.as_unit("ms").astype("int64"),
    ],
)
def test_times_may_be_aware_or_text_or_numbers(log, respell):
    respelled = log.assign(ts=respell(log.ts), service=log.service.astype("category"))
    found, plain = (
        ps.watch(frame, key="service", every="1m").sort_values(["time", "key"])
        for frame in (respelled, log)
    )
    assert found.score.tolist() == plain.score.tolist()


def test_a_regular_series_is_judged_row_by_row():
    series = pd.DataFrame({"ts": pd.date_range("2024-01-01 00:02:53", periods=500, freq="5min")})
    series["v"] = np.random.default_rng(0).normal(size=500)
    table = ps.watch(series[::-1], value="v")
    assert table.time.tolist() == series.ts.tolist()
    assert table.score.tolist() == ps.Monitor().scan(series.v, t=series.ts).score.tolist()


def test_stray_timestamps_are_reported(log):
    strays = pd.DataFrame(
        {"ts": pd.to_datetime(["1970-01-01", "2099-01-01", "2099-01-01"]), "service": "api"}
    )
    with pytest.warns(UserWarning, match="3 event.* far from all others"):
        assert len(ps.watch(pd.concat([log, strays]), every="1m")) == 600


def test_an_empty_frame_gives_an_empty_frame(log):
    assert list(ps.watch(log[:0], key="service").columns) == COLUMNS


def test_mistakes_are_named(log):
    with pytest.raises(ValueError, match=r"no column 'when'.*'ts'"):
        ps.watch(log, time="when")
    with pytest.raises(
        ValueError, match=r"row 0: '...' in column 'service' is not a finite number"
    ):
        ps.watch(log, value="service")
    with pytest.raises(ValueError, match="budget must be like"):
        ps.watch(log, budget="weekly")


def test_a_jittered_series_of_sums_gains_no_empty_buckets():
    rng = np.random.default_rng(0)
    times = 1_772_323_200 + 60 * np.arange(2000) + rng.normal(0, 1, 2000)
    frame = pd.DataFrame({"ts": times, "v": rng.poisson(100, 2000)})
    assert ps.watch(frame, value="v", agg="sum").value.tolist() == frame.v.tolist()
