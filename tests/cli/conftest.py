import json
import subprocess
import sys
from datetime import UTC, datetime

import numpy as np
import pytest

COMMAND = [sys.executable, "-m", "priorstream"]


@pytest.fixture
def command(tmp_path):
    """Runs the command in a scratch folder. `.rows` holds what it printed as JSON Lines."""

    def run(*arguments, code=0, **options):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,
            **options,
        )
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        if "jsonl" in arguments:
            done.rows = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return run


@pytest.fixture
def start(tmp_path):
    """Starts the command with pipes, and ends it after the test."""
    started = []

    def begin(*arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(
            subprocess.Popen([*COMMAND, *map(str, arguments)], cwd=tmp_path, text=True, **pipes)
        )
        return started[-1]

    yield begin
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def events():
    """Five hours of (time, service) in order, with a burst of Zürich at 04:00."""
    rng = np.random.default_rng(0)
    seconds = np.append(rng.integers(0, 18_000, 6000), rng.integers(14_400, 14_460, 80))
    services = np.append(rng.choice(["api", "Zürich"], 6000), ["Zürich"] * 80)
    day = datetime(2024, 5, 13, tzinfo=UTC).timestamp()
    return sorted(
        (datetime.fromtimestamp(day + s, UTC), str(k))
        for s, k in zip(seconds.tolist(), services, strict=True)
    )
