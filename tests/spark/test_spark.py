"""Run by `make test-spark`, on real local Spark."""

import gzip
import json
import os
import re
import signal
import subprocess
import sys
import time
import zlib
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

import priorstream as ps
import priorstream.spark
from tests.monitor import released
from tests.spark import job

MINUTES, FILES = 600, 8


@pytest.fixture(scope="module")
def spark():
    session = job.session("local[2]")
    yield session
    session.stop()


@pytest.fixture
def log(tmp_path):
    """Thirty services with a burst and an outage, in files that are shuffled and a little late."""
    rng = np.random.default_rng(0)
    counts = rng.poisson(8, (MINUTES, 30))
    counts[400, 3], counts[450:520, 7] = 90, 0
    minutes, services = (
        np.repeat(axis.ravel(), counts.ravel()) for axis in np.indices(counts.shape)
    )
    seconds = 60 * minutes + rng.integers(60, size=len(minutes))
    frame = pd.DataFrame(
        {
            "ts": pd.to_datetime(1_700_000_040 + seconds, unit="s", utc=True).as_unit("us"),
            "service": services.astype(str),
        }
    )
    arrivals = np.minimum(
        (seconds + rng.integers(100, size=len(seconds))) * FILES // (60 * MINUTES), FILES - 1
    )
    (tmp_path / "in").mkdir()
    for number, part in frame.groupby(arrivals):
        part = part.sample(frac=1, random_state=0)
        if number == 2:
            part = pd.concat([part, part[:1].assign(ts=pd.Timestamp("2099-01-01", tz="UTC"))])
        part.to_parquet(tmp_path / "in" / f"{number}.parquet", index=False)
        os.utime(tmp_path / "in" / f"{number}.parquet", (1.7e9 + number, 1.7e9 + number))
    return frame


def test_a_killed_job_resumes_with_exactly_the_rows_of_watch(spark, tmp_path, log):
    command, commits = (
        [sys.executable, job.__file__, str(tmp_path)],
        tmp_path / "checkpoint" / "commits",
    )
    # The job must start a Spark of its own, not join the one in this process.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYSPARK_GATEWAY")}
    process = subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True)
    try:
        deadline = time.monotonic() + 300
        while not (commits / "2").exists():
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.05)
        time.sleep(0.4)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
    assert not (commits / str(FILES - 1)).exists()
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=600)

    found = spark.read.parquet(str(tmp_path / "out")).toArrow().to_pandas()
    expected = ps.watch(log, peers=False, **job.OPTIONS)
    # A stream never ends, so its last buckets are still open.
    last = expected.time.max() - pd.Timedelta(minutes=4)
    found, expected = (
        rows[rows.time <= last].sort_values(["time", "key"], ignore_index=True)
        for rows in (found, expected)
    )
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, check_exact=True)
    assert {"3", "7"} <= set(found.key[found.alert])


def test_a_shard_without_events_still_sees_its_silence(spark, tmp_path):
    (tmp_path / "in").mkdir()
    times = pd.to_datetime(1_700_000_040 + np.arange(0, 18_000, 2), unit="s", utc=True).as_unit(
        "us"
    )
    both = pd.concat([pd.DataFrame({"ts": times[:6000], "service": name}) for name in ("a", "b")])
    for number, part in enumerate([both, pd.DataFrame({"ts": times[6000:], "service": "a"})]):
        part.to_parquet(tmp_path / "in" / f"{number}.parquet", index=False)
        os.utime(tmp_path / "in" / f"{number}.parquet", (1.7e9 + number, 1.7e9 + number))
    job.run(spark, tmp_path)
    [alert] = spark.read.parquet(str(tmp_path / "out")).where("alert").collect()
    assert (alert.key, alert.value) == ("b", 0)


def test_fitting_by_partitions_equals_fitting_at_once(spark):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "n": rng.poisson(9, 5000),
            "hours": rng.uniform(1, 3, 5000),
            "x": 1e9 + rng.normal(size=5000),
        }
    )
    data = spark.createDataFrame(frame).repartition(7)
    counts = priorstream.spark.fit(ps.GammaPoisson(4, 2), data, "n", exposure="hours").posterior
    assert (counts.alpha, counts.beta) == pytest.approx((4 + frame.n.sum(), 2 + frame.hours.sum()))
    vectors = priorstream.spark.fit(ps.NormalInverseWishart(2), data, ["x", "hours"]).posterior
    assert vectors.psi == pytest.approx(4999 * frame[["x", "hours"]].cov().to_numpy(), rel=1e-5)
    with pytest.raises(ValueError, match="no order"):
        priorstream.spark.fit(ps.NormalGamma(window=5), data, "x")


def test_the_examples_in_the_docs(spark, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "spark.md").read_text()
    streaming, fitting = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "in").mkdir()
    seconds = [*range(0, 18_000, 2), *[15_000] * 300]
    lines = (json.dumps({"ts": 1_700_000_040 + t, "service": "web"}) for t in seconds)
    (tmp_path / "in" / "messages").write_text("\n".join(lines))
    from_files = re.sub(
        r"messages = \(.*?\n\)",
        f"messages = spark.readStream.text('{tmp_path}/in')",
        streaming,
        count=1,
        flags=re.DOTALL,
    )
    names = {"spark": spark}
    exec(re.sub('"(checkpoint|alerts)"', rf'"{tmp_path}/\1"', from_files), names)
    names["query"].processAllAvailable()
    names["query"].stop()
    assert [row.value for row in spark.read.parquet(str(tmp_path / "alerts")).collect()] == [330]
    exec(fitting, names)


def test_a_checkpoint_of_format_1_goes_on_without_a_warm_up():
    saved = json.loads(gzip.decompress(released.PATH.read_bytes()))["watcher"]
    state = Mock(exists=True, get=(1, zlib.compress(saved.encode())))
    later = slice(released.LEARNED, released.LEARNED + 96)
    counts = released.values("counts")[later]
    counts[50] *= 4
    chunk = pd.DataFrame(
        {"time": released.TIMES[later], "key": "a", "value": counts, "tick": False}
    )
    rows = pd.concat(priorstream.spark._judge(ps.Watcher("15m", None), 1, [chunk], state))
    assert abs(rows.expected / released.TRAFFIC[later] - 1).mean() < 0.05
    assert np.flatnonzero(rows.alert).tolist() == [50]
