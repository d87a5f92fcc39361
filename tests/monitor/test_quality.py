"""A quick cut of `benchmarks/calibration.py`, and the public data if it is at hand."""

import numpy as np
import pytest

import priorstream as ps
from benchmarks import calibration, corpora, forecast
from benchmarks.streams import KINDS


@pytest.mark.parametrize("kind", KINDS)
def test_false_alarms_keep_to_the_promise(kind):
    shares = calibration.false_alarms(KINDS[kind], streams=8, size=10_000)
    # 80,000 values give eight alarms at 1e-4, so that level has room for chance.
    heavy = 2 / 1.5 if kind in calibration.HEAVY else 1
    assert np.all(shares <= heavy * np.array(calibration.LEVELS) * [1.5, 1.5, 2.5])


@pytest.mark.parametrize(
    "kind", ["normal", "log-normal", "Student t3", "AR 0.9", "Poisson 6", "overdispersed", "weekly"]
)
def test_a_one_in_a_trillion_value_alerts(kind):
    assert calibration.power(KINDS[kind], streams=30) >= 0.9


def test_the_labelled_corpora(shared):
    least = {"NAB": (66, 63), "KPI": (80, 55), "Cloud": (58, 45)}
    for name, corpus in corpora.labelled(shared / "data").items():
        *scores, width = corpus.judge([ps.Monitor().scan(s.values, s.times) for s in corpus.series])
        assert np.all(np.greater_equal(scores, least[name])), name
        assert width <= 3, name


def test_the_forecasts(shared):
    tasks = map(forecast.Task.read, sorted(shared.glob("data/series/*.csv.gz")))
    table = np.array([forecast.scores(task, forecast.monitor)[0] for task in tasks])
    assert table[:, 0].max() <= 1
    assert table[:, 1].max() <= 1.03  # electricity is a little worse than the naive forecast
    assert np.all(forecast.overall(table) <= [0.66, 0.76, 0.94, 0.94])
    assert forecast.overall(table)[2:].min() >= 0.86
