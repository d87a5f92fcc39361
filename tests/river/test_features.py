import numpy as np
import pytest
from river import datasets, evaluate, metrics, naive_bayes
from sklearn.metrics import roc_auc_score

import priorstream as ps
import priorstream.river as psr


@pytest.mark.parametrize(
    "dataset", [datasets.Phishing(), datasets.ImageSegments()], ids=["Phishing", "ImageSegments"]
)
def test_naive_bayes_matches_rivers(dataset):
    ours, theirs = (
        evaluate.progressive_val_score(dataset, model, metrics.Accuracy()).get()
        for model in (psr.NaiveBayes(), naive_bayes.GaussianNB())
    )
    assert ours >= theirs


def test_naive_bayes_is_bayes_rule_on_its_models():
    model, rows = psr.NaiveBayes(ps.GammaPoisson(1, 1)), [(3, "a"), (5, "a"), (0, "b")]
    for count, label in rows:
        model.learn_one({"n": count}, label)
    odds = (
        2.5
        * ps.GammaPoisson(9, 3).predictive().pmf(2)
        / (1.5 * ps.GammaPoisson(1, 2).predictive().pmf(2))
    )
    assert model.predict_proba_one({"n": 2, "unknown": 1})["a"] == pytest.approx(odds / (1 + odds))


def test_naive_bayes_reads_text():
    model = psr.NaiveBayes()
    for _ in range(20):
        model.learn_one({"word": "win"}, "spam")
        model.learn_one({"word": "agenda"}, "ham")
    assert [model.predict_one({"word": word}) for word in ("win", "agenda")] == ["spam", "ham"]


def test_the_feature_scorer_ranks_shuttle_anomalies():
    model, scores, labels = psr.FeatureScorer(), [], []
    for x, y in datasets.Shuttle():
        scores.append(model.score_one(x))
        labels.append(y)
        model.learn_one(x)
    assert roc_auc_score(labels, scores) > 0.97


def test_many_features_raise_no_more_false_alarms_than_one():
    model, flags = psr.FeatureScorer(), []
    for row in np.random.default_rng(0).normal(size=(20_000, 20)).tolist():
        flags.append(model.score_one(dict(enumerate(row))) >= psr.threshold(1e-3))
        model.learn_one(dict(enumerate(row)))
    assert 0.5e-3 < np.mean(flags) < 1.5e-3


def test_text_and_joint_models_and_explanations():
    apart, joint = psr.FeatureScorer(), psr.FeatureScorer(ps.NormalInverseWishart(["a", "b"]))
    for a, noise in np.random.default_rng(0).normal(size=(500, 2)):
        for model in (apart, joint):
            model.learn_one({"a": a, "b": a + noise / 10, "zone": "eu"})
    x = {"a": 1, "b": -1, "zone": "moon"}
    assert next(iter(apart.explain_one(x))) == "zone"
    assert joint.score_one(x) > psr.threshold(1e-9) > apart.score_one(x)


def test_a_bad_feature_spoils_nothing():
    model = psr.FeatureScorer()
    with pytest.raises(ValueError, match="feature 'b'"):
        model.learn_one({"a": 1, "b": np.inf})
    assert ps.dumps(model) == ps.dumps(model.clone())


def test_a_rare_flag_is_a_label_and_no_outlier():
    scorer = psr.FeatureScorer()
    for row in range(1000):
        scorer.learn_one({"flag": row % 50 == 0})
    assert scorer.explain_one({"flag": True})["flag"] == pytest.approx(1.7, abs=0.35)


def test_classes_keep_their_shares_once_features_are_forgotten():
    model = psr.NaiveBayes(ps.NormalGamma(half_life="1h"), time="t")
    for row in range(200):
        model.learn_one({"a": row % 7, "t": row}, row % 2)
    assert model.predict_proba_one({"a": 3, "t": 86_400}) == pytest.approx({0: 0.5, 1: 0.5})
