"""A quick cut of `benchmarks/calibration.py`, and the labelled corpora if they are at hand."""

import numpy as np
import pytest

import priorstream as ps
from benchmarks import calibration, corpora
from benchmarks.streams import KINDS


@pytest.mark.parametrize("kind", KINDS)
def test_false_alarms_keep_to_the_promise(kind):
    shares = calibration.false_alarms(KINDS[kind], streams=8, size=10_000)
    # 80,000 values give eight alarms at 1e-4, so that level has room for chance.
    assert np.all(shares <= np.array(calibration.LEVELS) * [1.5, 1.5, 2.5])


@pytest.mark.parametrize(
    "kind", ["normal", "log-normal", "Student t3", "AR 0.9", "Poisson 6", "overdispersed", "weekly"]
)
def test_a_one_in_a_trillion_value_alerts(kind):
    assert calibration.power(KINDS[kind], streams=30) >= 0.9


@pytest.mark.parametrize(("name", "ranking", "alerts"), [("nab", 70, 60), ("kpi", 60, 50)])
def test_the_labelled_corpora(shared, name, ranking, alerts):
    corpus = getattr(corpora, name)(shared / "data")
    found = corpus.judge(
        [ps.Monitor().scan(series.values, t=series.times) for series in corpus.series]
    )
    assert found[0] >= ranking
    assert found[1] >= alerts
