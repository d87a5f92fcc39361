import math

import numpy as np
import pytest
from scipy import stats

import priorstream as ps


@pytest.mark.parametrize(("first", "second"), [((12, 3), (7, 2.5)), ((0.5, 1), (4e5, 1e6))])
def test_rates_against_the_beta_prime(first, second):
    comparison = ps.compare(ps.GammaPoisson(*first), ps.GammaPoisson(*second))
    ratio = stats.betaprime(first[0], second[0], scale=second[1] / first[1])
    assert comparison.probability == pytest.approx(ratio.sf(1), abs=1e-6)
    assert comparison.ratio(0.9) == pytest.approx(ratio.interval(0.9), rel=1e-6)


def test_means_against_the_normal():
    comparison = ps.compare(ps.StudentT(math.inf, 5, 3), ps.StudentT(math.inf, 1, 4))
    assert comparison.probability == pytest.approx(stats.norm.cdf(0.8))
    assert comparison.difference() == pytest.approx(stats.norm(4, 5).interval(0.95))
    with pytest.raises(ValueError, match="difference"):
        comparison.ratio()


def test_proportions_against_simulation():
    rng = np.random.default_rng(0)
    gaps = rng.beta(30, 70, 400_000) - rng.beta(3, 9, 400_000)
    interval = ps.compare(ps.BetaBinomial(30, 70), ps.BetaBinomial(3, 9)).difference()
    assert interval == pytest.approx(np.quantile(gaps, [0.025, 0.975]), abs=0.003)


def test_a_model_without_data_is_refused():
    with pytest.raises(ValueError, match="improper"):
        ps.compare(ps.GammaPoisson(), ps.GammaPoisson(1, 1))
