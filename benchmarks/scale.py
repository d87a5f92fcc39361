"""Time and memory as streams, logs and fleets grow, and the state file under kills.

It writes up to 4 GB of logs to a temporary folder, and takes about five minutes.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

import priorstream as ps
from benchmarks.speed import pandas_and_river
from benchmarks.timing import best_times, nanoseconds, print_header, print_row

RNG = np.random.default_rng(0)
WATCH = [sys.executable, "-m", "priorstream", "watch"]
# A child starts with its parent's peak memory, so the measuring is left to a small process.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def log_block(events: int, keys: int, start: int, seconds: int) -> pa.Table:
    times = 1_700_006_400_000 + 1000 * start + np.sort(RNG.integers(0, 1000 * seconds, events))
    names = pa.array([f"service-{key}" for key in range(keys)]).take(
        RNG.integers(keys, size=events)
    )
    return pa.table({"ts": pa.array(times, pa.timestamp("ms")), "service": names})


def write_log(path: Path, millions: int, keys: int, seconds_each: int = 8640) -> None:
    schema, options = log_block(1, 1, 0, 1).schema, pyarrow.csv.WriteOptions(quoting_style="none")
    with pyarrow.csv.CSVWriter(path, schema, write_options=options) as writer:
        for block in range(millions):
            writer.write(log_block(10**6, keys, block * seconds_each, seconds_each))


def measured(*command: object) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    printed = subprocess.check_output([sys.executable, "-c", MEASURE, *map(str, command)])
    seconds, megabytes = map(float, printed.split())
    return seconds, megabytes


def flatness() -> None:
    print_header("Detector", "Rows", "ns a row", "Saved bytes")
    for make in (ps.Monitor, ps.Changepoints):
        for size in (10**4, 10**7):
            detector, started = make(), time.perf_counter()
            for start in range(0, size, 10**4):
                detector.scan(RNG.normal(size=10**4), t=60.0 * np.arange(start, start + 10**4))
            each = nanoseconds((time.perf_counter() - started) / size)
            print_row(make.__name__, f"{size:,}", each, f"{len(ps.dumps(detector)):,}")


def command_line(log: Path) -> None:
    print_header("`priorstream watch`", "Seconds", "Million events a second", "Peak MB")
    for millions, keys, seconds_each in ((100, 1000, 8640), (5, 100_000, 1200), (10, 1000, 8640)):
        write_log(log, millions, keys, seconds_each)
        command = (*WATCH, log, "--key", "service", "--every", "1m")
        seconds, megabytes = min(measured(*command) for _ in range(1 + 2 * (millions == 10)))
        print_row(
            f"{millions} million events, {keys:,} keys",
            f"{seconds:.1f}",
            f"{millions / seconds:.1f}",
            f"{megabytes:,.0f}",
        )
    [theirs] = best_times(
        lambda: pandas_and_river(pd.read_csv(log, parse_dates=["ts"]), "service", "1min")
    )
    print_row(
        "the last by pandas and River, without their import",
        f"{theirs:.1f}",
        f"{10 / theirs:.1f}",
        "",
    )
    pyarrow.csv.write_csv(log_block(2000, 3, 0, 86400), log)
    print_row("2,000 events", f"{min(measured(*WATCH, log) for _ in range(3))[0]:.2f}", "", "")
    ours, numpy = (
        min(measured(sys.executable, "-c", f"import {name}") for _ in range(5))[0]
        for name in ("priorstream", "numpy")
    )
    print(f"\nImporting priorstream takes {ours - numpy:.2f} s longer than importing NumPy.")


def kills(log: Path, state: Path, count: int = 100) -> None:
    """Each run is killed during, or close to, its save."""
    pyarrow.csv.write_csv(log_block(20_000, 1000, 0, 600), log)
    command = [*WATCH, log, "--key", "service", "--every", "1m", "--state", state]
    seconds, interrupted = min(measured(*command) for _ in range(3))[0], 0
    for _ in range(count):
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            time.sleep(RNG.uniform(0.7, 1.0) * seconds)
            process.kill()
        interrupted += any(name.endswith(".tmp") for name in os.listdir(state.parent))
        assert len(ps.load(state).watcher.keys) == 1000
    print(f"The state loaded after each of {count} kills; {interrupted} came in mid-write.")


if __name__ == "__main__":
    flatness()
    with tempfile.TemporaryDirectory() as folder:
        command_line(Path(folder, "log.csv"))
        kills(Path(folder, "log.csv"), Path(folder, "state.json"))
