from collections import Counter

import numpy as np
import pytest
from river import bandit, drift, forest, utils

import priorstream as ps
import priorstream.river as psr


def test_thompson_sampling_settles_on_the_better_arm():
    rng, policy = (
        np.random.default_rng(0),
        bandit.ThompsonSampling(psr.Distribution(ps.GammaPoisson()), seed=1),
    )
    pulls = []
    for _ in range(1500):
        pulls.append(policy.pull([3.0, 4.0]))
        policy.update(pulls[-1], rng.poisson(pulls[-1]))
    assert set(pulls[:2]) == {3.0, 4.0}
    assert Counter(pulls[500:])[4.0] > 750


def test_a_distribution_rolls_and_resumes_its_draws():
    rolling = utils.Rolling(psr.Distribution, window_size=3, model=ps.GammaPoisson(1, 1), seed=0)
    for count in (50, 1, 2, 3):
        rolling.update(count)
    assert (rolling.obj.n_samples, rolling.obj.mode) == (3, 1.5)
    assert rolling.obj(2) == ps.GammaPoisson(7, 4).predictive().pmf(2)
    assert ps.loads(ps.dumps(rolling.obj)).sample() == rolling.obj.sample()


def test_the_forecast_continues_the_season():
    model, hours = psr.Forecaster(time="t"), np.arange(24 * 31)
    truth = 50 + 20 * np.sin(2 * np.pi * hours / 24)
    for hour, y in zip(
        hours[:-24], truth + np.random.default_rng(0).normal(size=len(hours)), strict=False
    ):
        model.learn_one(y, {"t": 3600 * int(hour)})
    assert model.forecast(24) == pytest.approx(truth[-24:], abs=1.5)
    assert model.forecast(1, [{"t": 3600 * (24 * 40 + 6)}]) == pytest.approx([70], abs=1.5)


@pytest.mark.parametrize(
    "model",
    [
        drift.DriftRetrainingClassifier(psr.NaiveBayes(), psr.DriftDetector()),
        drift.DriftRetrainingClassifier(
            psr.NaiveBayes(), psr.DriftDetector(), train_in_background=False
        ),
        forest.ARFClassifier(
            3,
            drift_detector=psr.DriftDetector(),
            warning_detector=psr.DriftDetector(hazard=0.01),
            seed=0,
        ),
    ],
    ids=["background", "restart", "forest"],
)
def test_the_drift_detector_lets_a_classifier_recover(model):
    right = []
    for row, x in enumerate(np.random.default_rng(0).normal(size=3600)):
        label = bool(x > 0) == (row < 3000)
        right.append(model.predict_one({"x": x}) == label)
        model.learn_one({"x": x}, label)
    assert np.mean(right[-300:]) > 0.9


def test_the_drift_detector_takes_real_errors_too():
    detector, found = psr.DriftDetector(), []
    for row, error in enumerate([0.0, *np.random.default_rng(0).normal(np.repeat([5, 8], 300))]):
        detector = ps.loads(ps.dumps(detector)) if row == 200 else detector
        detector.update(error)
        found += [row] * detector.drift_detected
    assert len(found) == 1
    assert 300 < found[0] < 312
