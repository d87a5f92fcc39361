import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from river import anomaly, compose, datasets, evaluate, metrics, preprocessing, tree

import priorstream as ps
import priorstream.river as psr


def test_each_key_has_its_own_model_and_the_stalest_goes():
    prior = ps.GammaPoisson(1, 1)
    model = psr.Regressor(prior, by="k", exposure="hours", max_keys=2)
    for key, count in [("a", 5), ("b", 8), ("a", 4), ("c", 2)]:
        model.learn_one({"k": key, "hours": 2}, count)
    assert [model.predict_one({"k": key, "hours": 1}) for key in "abc"] == [2, 1, 1]
    assert model.predict_dist_one({"k": "a"}, exposure=10).mean() == 20
    assert prior.n == 0


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_mini_batches_of_any_library(frame):
    X = frame({"k": ["a", "b", "a", None], "t": [0.0, 0.0, 3600.0, 0.0]})
    model = psr.Regressor(ps.GammaPoisson(0, 0, half_life="1h"), by="k", time="t")
    with pytest.raises(ValueError, match="row 3"):
        model.learn_many(X, [1, 2, 3, -1])
    model.learn_many(X, [6, 2, 3, 9])
    assert np.asarray(model.predict_many(X)).tolist() == [4, 2, 4, 9]


def test_under_progressive_validation_and_as_a_tree_leaf():
    def error(model, rows):
        return evaluate.progressive_val_score(rows, model, metrics.MAE()).get()

    pipeline = preprocessing.StandardScaler() | psr.Regressor(ps.NormalGamma(half_life=2))
    assert error(pipeline, datasets.TrumpApproval()) < 0.5
    rng = np.random.default_rng(0)
    step = [({"x": x}, 10 * (x > 0) + rng.normal()) for x in rng.normal(size=3000).tolist()]
    leaf = psr.Regressor(ps.NormalGamma(window=50))
    assert error(tree.HoeffdingTreeRegressor(leaf_prediction="model", leaf_model=leaf), step) < 2


def test_labels_are_scored_by_their_own_keys_model():
    scorer = psr.Scorer(ps.OpenCategorical(), by="user")
    for _ in range(500):
        scorer.learn_one({"user": 1}, "home")
        scorer.learn_one({"user": 2}, "away")
    assert scorer.score_one({"user": 1}, "away") > 0.9 > scorer.score_one({"user": 2}, "away") == 0


def test_a_pipeline_passes_the_target_on():
    pipeline, model = compose.Select("k") | psr.Scorer(by="k"), ps.NormalGamma()
    for value in (1.0, 2.0, 1.5):
        pipeline.learn_one({"k": 1, "other": 2}, value)
        model.update(value)
    assert pipeline.score_one({"k": 1}, y=50) == pytest.approx(
        model.score(50) / (model.score(50) + 0.2)
    )


@pytest.mark.parametrize("model", [ps.NormalGamma(half_life=100), ps.Monitor()])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda scorer: anomaly.ThresholdFilter(
            scorer, psr.threshold(1e-4), protect_anomaly_detector=False
        ),
        lambda scorer: anomaly.QuantileFilter(scorer, 0.999, protect_anomaly_detector=False),
    ],
)
def test_behind_a_filter_it_flags_a_shift_and_then_accepts_it(model, wrap):
    guard, flags = wrap(psr.Scorer(model)), []
    for value in np.random.default_rng(0).normal(size=3000) + np.repeat([0, 0, 30], 1000):
        flags.append(guard.classify(guard.score_one({}, value)))
        guard.learn_one({}, value)
    assert flags[2000]
    assert sum(flags[1000:2000]) + sum(flags[2200:]) <= 4


def test_scores_keep_rising_far_out():
    scorer = psr.Scorer(ps.NormalKnownVariance(1, 0, 1000))
    scores = [scorer.score_one({}, y) for y in (0, 3, 9, 100, 1e4, 1e300)]
    assert scores == sorted(set(scores))
    assert scores[0] == 0 < scores[-1] < 1


def test_numpy_times_as_keys_survive_saving():
    model, x = psr.Regressor(by="day"), {"day": np.datetime64("2024-05-13", "ns")}
    for y in (1, 2, 3):
        model.learn_one(x, y)
    assert ps.loads(ps.dumps(model)).predict_one(x) == 2


def test_a_missing_target_evicts_no_key():
    model = psr.Regressor(by="k", max_keys=2)
    for key, y in [("a", 1), ("a", 3), ("b", None), ("c", np.nan)]:
        model.learn_one({"k": key}, y)
    assert model.predict_one({"k": "a"}) == 2
