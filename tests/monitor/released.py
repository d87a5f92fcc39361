"""The streams behind `format-1.json.gz`, which release 0.1.0 wrote by running this module."""

import gzip
import json
import pickle
from pathlib import Path

import numpy as np

import priorstream as ps
import priorstream.river as psr
from tests.monitor.tools import DAY, between, cycle, times, weekend

PATH = Path(__file__).with_name("format-1.json.gz")
LEARNED = 30 * 96 + 40
TIMES = times(38 * 96, 900)
TRAFFIC = (600 + 400 * cycle(TIMES)) * np.where(weekend(TIMES), 0.7, 1)
# For each: the mean, the noise's standard deviation (None for counts), the times and the settings.
STREAMS = {
    "counts": (TRAFFIC, None, TIMES, {"side": "up", "false_alarm_rate": 1e-5}),
    "gauge": (TRAFFIC / 10 - 50, 1.0, TIMES - 3600, {"timezone": "Africa/Lagos"}),
    "closed at night": (80.0 * between(TIMES, 6, 22), None, TIMES, {}),
    "by the day": (100 - 40.0 * weekend(times(len(TIMES), DAY)), 2.0, times(len(TIMES), DAY), {}),
    "no times": (50 + 20 * cycle(TIMES, 900 * 36), 1.0, None, {"period": 36}),
}


def values(name):
    mean, deviation, *_ = STREAMS[name]
    rng = np.random.default_rng(3)
    drawn = rng.poisson(mean) * 1.0 if deviation is None else rng.normal(mean, deviation)
    drawn[LEARNED - 700] += 3 * abs(mean).max()
    return drawn


def learned():
    """By name, objects that have seen the first `LEARNED` rows."""
    found, past = {}, slice(LEARNED)
    for name, (_, _, t, settings) in STREAMS.items():
        found[name] = ps.Monitor(**settings)
        found[name].scan(values(name)[past], None if t is None else t[past])
    found["outage"] = ps.Monitor()
    found["outage"].scan(np.append(values("counts")[: LEARNED - 30], [0] * 30), TIMES[past])
    found["watcher"] = ps.Watcher("15m", None)
    found["watcher"].add(TIMES[past], ["a"] * LEARNED, values("counts")[past])
    found["forecaster"] = psr.Forecaster(time="t")
    for t, x in zip(TIMES[past], values("counts"), strict=False):
        found["forecaster"].learn_one(x, {"t": t})
    return found


if __name__ == "__main__":
    assert ps.__version__ == "0.1.0"
    objects = learned()
    saved = {name: ps.dumps(thing) for name, thing in objects.items()}
    saved["pickle"] = pickle.dumps(objects["counts"]).hex()
    saved["incidents"] = {
        name: int(objects[name].assess(1e9, None if t is None else t[LEARNED]).incident)
        for name, (_, _, t, _) in STREAMS.items()
    }
    PATH.write_bytes(gzip.compress(json.dumps(saved).encode(), mtime=0))
