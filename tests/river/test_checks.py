"""River's own conformance suite, with nothing skipped."""

import pytest
from river import checks, datasets

import priorstream as ps
import priorstream.river as psr

ESTIMATORS = [
    psr.Regressor(),
    psr.Regressor(ps.GammaPoisson(half_life=50), by="gallup"),
    psr.Regressor(ps.OverdispersedPoisson(window=20)),
    psr.Scorer(),
    psr.Scorer(ps.Monitor(), by=("a", "b")),
    psr.FeatureScorer(),
    psr.NaiveBayes(),
    psr.NaiveBayes(ps.NormalGamma(0, 1, 1, 1)),
    psr.LinearRegression(),
    psr.LinearRegression(half_life=30),
    psr.PoissonRegression(),
    psr.Forecaster(),
    psr.Forecaster(ps.Monitor(period=4), time="time"),
]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_check_estimator(estimator, monkeypatch):
    monkeypatch.setattr(datasets, "CreditCard", datasets.Shuttle)  # the bundled stand-in
    assert not estimator._unit_test_skips()
    checks.check_estimator(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS[:-2], ids=str)
def test_a_restored_adapter_continues_bit_for_bit(estimator):
    rows, model = list(datasets.TrumpApproval().take(60)), estimator.clone()

    def learn(adapter, part):
        for x, y in part:
            target = (
                []
                if isinstance(adapter, psr.FeatureScorer)
                else [y > 43 if isinstance(adapter, psr.NaiveBayes) else y]
            )
            adapter.learn_one(x, *target)

    learn(model, rows[:40])
    twin = ps.loads(ps.dumps(model))
    learn(model, rows[40:])
    learn(twin, rows[40:])
    assert ps.dumps(twin) == ps.dumps(model) != ps.dumps(model.clone())
    assert ps.dumps(model.clone()) == ps.dumps(estimator)
