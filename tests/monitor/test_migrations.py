import gzip
import json
import pickle

import numpy as np
import pytest

import priorstream as ps
from tests.monitor.released import LEARNED, PATH, STREAMS, TIMES, TRAFFIC, values

SAVED = json.loads(gzip.decompress(PATH.read_bytes()))
LATER = slice(LEARNED, None)


@pytest.mark.parametrize("name", STREAMS)
def test_a_monitor_goes_on_without_a_warm_up(name):
    mean, deviation, t, settings = STREAMS[name]
    monitor, spread = ps.loads(SAVED[name]), deviation or np.sqrt(mean[LATER] + 1)
    assert {setting: getattr(monitor, setting) for setting in settings} == settings
    first = monitor.assess(
        mean[LEARNED] + 40 * np.ravel(spread)[0], None if t is None else t[LEARNED]
    )
    assert (first.alert, first.incident) == (True, SAVED["incidents"][name])

    run = ps.loads(ps.dumps(monitor)).scan(values(name)[LATER], None if t is None else t[LATER])
    assert run.alert.sum() <= 1
    assert np.mean(abs(run.expected - mean[LATER]) / spread) < 0.8
    assert np.median((run.upper - run.expected) / spread) < 25


def test_an_open_outage_stays_the_same_incident_until_it_ends():
    counts = values("counts")[LATER]
    counts[:300] = 0
    run = ps.loads(SAVED["outage"]).scan(counts, TIMES[LATER])
    assert not run.alert[:350].any()
    assert set(run.incident[:300]) == {run.incident[0]} != {0}
    assert not run.incident[320]


def test_inside_a_watcher_an_adapter_and_a_pickle():
    t, truth = TIMES[LATER][:96], TRAFFIC[LATER][:96]
    rows = ps.loads(SAVED["watcher"]).add(t, ["a"] * 96, values("counts")[LATER][:96])
    adapter = ps.loads(SAVED["forecaster"]).forecast(96, [{"t": at} for at in t])
    pickled = pickle.loads(bytes.fromhex(SAVED["pickle"])).forecast(96)
    for expected in (rows.expected, adapter, pickled):
        assert abs(expected / truth - 1).mean() < 0.05
