import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import priorstream as ps
from tests.cli.test_sources import WATCH, text


def next_row(process):
    reading = ThreadPoolExecutor(1).submit(process.stdout.readline)
    return json.loads(reading.result(timeout=30))


def steady(first, seconds):
    """Thirty events a second on each of three keys."""
    ticks = range(30 * first, 30 * (first + seconds))
    return "".join(
        f"{1.7e9 + tick / 30 + 0.01:.3f},{key}\n"
        for tick in ticks
        for key in "abc"
        if (tick * 7 + ord(key)) % 11
    )


@pytest.mark.parametrize("cut", [1, 2345, 4850])
def test_a_log_cut_in_two_gives_the_rows_of_one_run(command, tmp_path, events, cut):
    for name, part in {"whole": events, "first": events[:cut], "second": events[cut:]}.items():
        (tmp_path / name).write_bytes(text(part))
    whole = command("watch", "whole", *WATCH).rows
    rows = [
        row
        for name in ("first", "second")
        for row in command("watch", name, *WATCH, "--state", "s").rows
    ]
    assert rows == whole[:-4]


def test_a_file_that_has_grown_is_not_counted_twice(command, tmp_path, events):
    rows = []
    for part in (events[:3000], events[:3000], events):
        (tmp_path / "log").write_bytes(text(part))
        rows += command("watch", "log", *WATCH, "--state", "s").rows
    assert rows == command("watch", "log", *WATCH).rows[:-4]


def test_refusals_leave_the_state_untouched(command, tmp_path, events):
    (tmp_path / "good").write_bytes(text(events[:3000]))
    (tmp_path / "bad").write_bytes(text(events[3000:]) + b"yesterday,api\n")
    command("watch", "good", *WATCH, "--state", "s")
    saved = (tmp_path / "s").read_bytes()
    assert "line 3082: 'yesterday'" in command("watch", "bad", "--state", "s", code=2).stderr
    assert (
        "--every 1m, not 5m"
        in command("watch", "good", "--every", "5m", "--state", "s", code=2).stderr
    )
    assert (
        "--side both, not up"
        in command("watch", "good", "--side", "up", "--state", "s", code=2).stderr
    )
    assert (tmp_path / "s").read_bytes() == saved


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_open_pipe_notices_silence_once_and_saves_on_a_signal(start, command, tmp_path, stop):
    process = start(
        "watch", "-", "--key", "k", "--every", "1s", "--format", "jsonl", "--state", "s"
    )
    process.stdin.write("ts,k\n" + steady(0, 300))
    process.stdin.flush()
    assert next_row(process)["reason"] == "silence: no events on any key"
    (tmp_path / "log").write_text("ts,k\n1700000000,a\n")
    assert "in use" in command("watch", "log", "--state", "s", code=2).stderr
    process.send_signal(stop)
    assert process.wait(10) == 0
    assert process.stdout.read() == ""
    assert len(ps.load(tmp_path / "s").watcher.keys) == 3


@pytest.mark.parametrize("rotation", ["rename", "truncate"])
def test_following_survives_rotation(start, tmp_path, rotation):
    log = tmp_path / "log"
    log.write_text("ts,k\n" + steady(0, 130))
    process = start(
        "watch",
        "log",
        "--follow",
        "--every",
        "1m",
        "--lateness",
        "0s",
        "--all",
        "--format",
        "jsonl",
    )
    rows = [next_row(process), next_row(process)]
    if rotation == "rename":
        log.rename(tmp_path / "log.1")
        time.sleep(0.5)
    log.write_text("ts,k\n" + steady(130, 200))
    rows += [next_row(process) for _ in range(3)]
    assert [row["value"] for row in rows[1:]] == pytest.approx([5400 * 10 / 11] * 4, abs=3)


def test_a_closed_pipe_ends_it_quietly(start, tmp_path, events):
    (tmp_path / "log").write_bytes(text(events))
    process = start("watch", "log", "--every", "1s", "--all")
    process.stdout.readline()
    process.stdout.close()
    assert process.wait(30) == 0
    assert len(process.stderr.read().splitlines()) == 1
