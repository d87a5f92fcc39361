import math
import pickle

import numpy as np
import pytest
from scipy import stats

import priorstream as ps

TWINS = [
    (ps.StudentT(4.5, 2, 3), stats.t(4.5, 2, 3)),
    (ps.StudentT(math.inf, -1, 0.5), stats.norm(-1, 0.5)),
    (ps.Gamma(0.5, 4), stats.gamma(0.5, scale=1 / 4)),
    (ps.Gamma(900, 2), stats.gamma(900, scale=1 / 2)),
    (ps.Beta(0.7, 3), stats.beta(0.7, 3)),
    (ps.Beta(400, 9e4), stats.beta(400, 9e4)),
    (ps.BetaBinomialCounts(50, 2.5, 7), stats.betabinom(50, 2.5, 7)),
    (ps.BetaBinomialCounts(20_000, 300, 500), stats.betabinom(20_000, 300, 500)),
    (ps.BetaFailureCounts(3, 40, 90), stats.betanbinom(3, 40, 90)),
    (ps.CompoundGamma(2.5, 6, 3), stats.betaprime(2.5, 6, scale=3)),
    (ps.CompoundGamma(1, 6, 4, power=2), stats.burr12(2, 6, scale=2)),
    (ps.Pareto(3.5, 2), stats.pareto(3.5, scale=2)),
    (ps.NegativeBinomial(4, 5), stats.nbinom(4, 1 / 6)),
    (ps.NegativeBinomial(3e4, 0.01), stats.nbinom(3e4, 1 / 1.01)),
]
LEVELS = np.array([[1e-9, 0.01, 0.3], [0.5, 0.9, 1 - 1e-6]])
twins = pytest.mark.parametrize(("ours", "scipys"), TWINS, ids=[repr(ours) for ours, _ in TWINS])


@twins
def test_functions_of_a_point(ours, scipys):
    # SciPy gets some upper tails by subtraction, so far ones are checked against mpmath instead.
    points = np.append(scipys.ppf(np.minimum(LEVELS, 0.99)), [-3.0, 0.0])
    density = ["pmf", "logpmf"] if ours.discrete else ["pdf", "logpdf"]
    for name in [*density, "cdf", "sf", "logcdf", "logsf"]:
        expected, found = getattr(scipys, name)(points), getattr(ours, name)(points)
        found[(found < -745) & (expected == -np.inf)] = -np.inf  # where SciPy underflows
        assert found == pytest.approx(expected, rel=1e-7, abs=1e-15), name
        assert getattr(ours, name)(points[2]) == pytest.approx(expected[2], rel=1e-8)
    assert ours.cdf([-math.inf, points[3] + 0.5, math.inf]) == pytest.approx(
        [0, scipys.cdf(points[3] + 0.5), 1]
    )


@twins
def test_quantiles_and_moments(ours, scipys):
    assert ours.ppf(LEVELS) == pytest.approx(scipys.ppf(LEVELS), rel=1e-8)
    assert ours.interval(0.9) == pytest.approx(scipys.interval(0.9), rel=1e-9)
    for name in ("mean", "var", "std", "median"):
        assert getattr(ours, name)() == pytest.approx(getattr(scipys, name)())
    assert ours.to_scipy().cdf(ours.median()) == pytest.approx(scipys.cdf(ours.median()))
    points = scipys.ppf(np.linspace(0.001, 0.999, 999))
    assert ours.pdf(ours.mode()) >= ours.pdf(points).max() * (1 - 1e-12)


@twins
def test_draws(ours, scipys):
    assert stats.ks_2samp(ours.rvs(3000, 1), scipys.rvs(3000, random_state=2)).pvalue > 0.001


@twins
def test_they_are_values(ours, scipys):
    assert {pickle.loads(pickle.dumps(ours)), ps.loads(ps.dumps(ours))} == {ours}
    with pytest.raises(AttributeError):
        setattr(ours, next(iter(ours._settings())), 1.0)


def test_an_improper_distribution_answers_nan():
    flat = ps.Gamma(1, 0)
    assert np.isnan([flat.mean(), flat.pdf(1), *flat.interval(0.9)]).all()


def test_a_family_that_scipy_lacks_still_converts():
    ours = ps.OverdispersedCounts(200, 0.1, 3, 20)
    assert ours.to_scipy().expect(lambda x: x, maxcount=5000) == pytest.approx(20, rel=1e-6)
