import numpy as np
import pandas as pd
import pytest
from scipy import stats

import priorstream.river as psr


def rows(features):
    return [dict(enumerate(row)) for row in features.tolist()]


def coverage(model, xs, ys):
    metric = psr.IntervalCoverage()
    for x, y in zip(xs, ys, strict=True):
        metric.update(y, model.predict_dist_one(x))
        model.learn_one(x, y)
    return metric.get()


def test_it_gives_the_classical_prediction_interval():
    rng, model = np.random.default_rng(0), psr.LinearRegression()
    features, w = rng.normal(size=(20, 3)), rng.integers(1, 4, 20)
    targets = features @ [1, 2, 0] + rng.normal(size=20)
    model.learn_many(pd.DataFrame(features), targets, w)
    design = np.repeat(np.c_[np.ones(20), features], w, axis=0)
    beta, [squares], *_ = np.linalg.lstsq(design, np.repeat(targets, w))
    x, dof = np.array([1, 0.5, -1, 2]), w.sum() - 4
    scale = np.sqrt(squares / dof * (1 + x @ np.linalg.solve(design.T @ design, x)))
    interval = model.predict_dist_one(dict(enumerate(x[1:]))).interval(0.9)
    assert interval == pytest.approx(stats.t.interval(0.9, dof, x @ beta, scale), rel=1e-4)
    assert [model.intercept, *model.weights.values()] == pytest.approx(beta, abs=1e-5)


@pytest.mark.parametrize("noise", [1e-3, 1, 1e3])
def test_intervals_cover_at_any_noise_with_awkward_features(noise):
    rng = np.random.default_rng(1)
    features = rng.normal(size=(4000, 5)) * [1, 1e-6, 1e6, 1, 1]
    features[:1500, 3], features[2500:, 4] = 0, 0
    targets = 1e6 + features @ [3, 1e6, 1e-6, 2, -1] + rng.normal(0, noise, 4000)
    awkward = np.c_[features, features[:, 0] * 2, 1.7e9 + np.arange(4000), np.ones(4000)]
    xs = [{name: value for name, value in x.items() if value} for x in rows(awkward)]
    assert 0.93 < coverage(psr.LinearRegression(), xs, targets) < 0.97


def test_forgetting_follows_a_moving_coefficient():
    rng, model = np.random.default_rng(2), psr.LinearRegression(half_life="1m", time="t")
    for t, x in enumerate(rng.normal(size=2000)):
        model.learn_one({"x": x, "t": t}, x * (1 if t < 1000 else 5) + rng.normal(0, 0.1))
    assert model.weights == pytest.approx({"x": 5}, abs=0.05)


@pytest.mark.parametrize("overdispersion", [1e-9, 0.3])
def test_poisson_regression_recovers_effects_and_dispersion(overdispersion):
    rng, model = np.random.default_rng(3), psr.PoissonRegression(exposure="hours")
    features, hours = rng.normal(size=(6000, 2)), rng.uniform(1, 5, 6000)
    counts = rng.poisson(
        hours
        * 10
        * np.exp(features @ [0.5, -0.3])
        * rng.gamma(1 / overdispersion, overdispersion, 6000)
    )
    xs = [x | {"hours": h} for x, h in zip(rows(features), hours, strict=True)]
    assert 0.94 < coverage(model, xs, counts) < 0.98
    assert model.weights == pytest.approx({0: 0.5, 1: -0.3}, abs=0.03)
    assert model.overdispersion == pytest.approx(overdispersion, abs=0.07)
    assert model.predict_one({}, exposure=2) == pytest.approx(20, rel=0.1)


def test_bike_rentals(shared):
    model, errors = psr.PoissonRegression(), []
    for row in pd.read_csv(shared / "data/events/bike_hourly.csv").itertuples():
        x = {
            (row.hr, row.workingday): 1,
            f"weather {row.weathersit}": 1,
            "temp": row.temp,
            "hum": row.hum,
        }
        errors.append(abs(model.predict_one(x) - row.cnt))
        model.learn_one(x, row.cnt)
    assert np.mean(errors) <= 27


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ({"a": "red"}, 1, "feature 'a' is the text 'red'"),
        ({"a": np.inf}, 1, "feature 'a'"),
        ({"a": 1}, -1, "count"),
        (dict.fromkeys("abcd", 1), 1, "max_features is 3"),
    ],
)
def test_bad_rows_are_named_and_change_nothing(x, y, message):
    model = psr.PoissonRegression(max_features=3)
    with pytest.raises((ValueError, TypeError), match=message):
        model.learn_one(x, y)
    assert (model.weights, model.predict_one({})) == ({}, 0)


def test_a_wild_feature_is_forgotten():
    rng = np.random.default_rng(0)
    model = psr.LinearRegression(half_life=50)
    for row, a in enumerate(rng.normal(size=5000)):
        model.learn_one({"a": 1e6 if row == 50 else a}, 2 * a + rng.normal(0, 0.1))
    assert model.predict_one({"a": 1.0}) == pytest.approx(2, abs=0.1)


def test_a_strong_ridge_still_learns_the_noise():
    rng = np.random.default_rng(0)
    model = psr.LinearRegression(ridge=100)
    for a in rng.normal(size=500):
        model.learn_one({"a": a}, rng.normal(0, 3))
    assert model.noise == pytest.approx(3, rel=0.15)
