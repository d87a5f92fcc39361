import pytest
from river import datasets, evaluate, metrics
from scipy import stats
from sklearn.metrics import mean_poisson_deviance

import priorstream as ps
import priorstream.river as psr


def measured(metric, truths, predictions):
    for truth, prediction in zip(truths, predictions, strict=True):
        metric.update(truth, prediction)
    return metric.get()


def test_against_scipy_and_scikit_learn():
    truths, counts = [0, 3, 19, 20], ps.NegativeBinomial(4, 2)
    assert stats.nbinom(4, 1 / 3).interval(0.95) == (1, 20)
    assert measured(psr.IntervalCoverage(), [*truths, 21], [counts] * 5) == pytest.approx(0.6)
    assert measured(psr.LogScore(), truths, [counts] * 4) == pytest.approx(
        -stats.nbinom.logpmf(truths, 4, 1 / 3).mean()
    )
    assert measured(psr.PoissonDeviance(), truths, [1, 2, 30, 20]) == pytest.approx(
        mean_poisson_deviance(truths, [1, 2, 30, 20])
    )


def test_they_work_beside_rivers_under_progressive_validation():
    both = metrics.MAE() + psr.LogScore()
    evaluate.progressive_val_score(
        datasets.TrumpApproval(), psr.WithDistribution(psr.LinearRegression(half_life=30)), both
    )
    assert max(both.get()) < 0.7
    with pytest.raises(TypeError, match="WithDistribution"):
        evaluate.progressive_val_score(datasets.TrumpApproval(), psr.Regressor(), psr.LogScore())
