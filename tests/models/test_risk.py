import numpy as np
import pytest

import priorstream as ps


@pytest.mark.parametrize(("alpha", "beta", "mse"), [(4, 2, 0.34375), (2, 1, 19 / 49)])
def test_the_worked_values(alpha, beta, mse):
    errors = ps.risk(ps.GammaPoisson(alpha, beta), truth=3, n=6)
    assert (errors.bayes.mse, errors.maximum_likelihood.mse) == pytest.approx((mse, 0.5))


def test_the_prior_helps_only_near_its_mean():
    errors = ps.risk(ps.GammaPoisson(4, 2), truth=[0.1, 2, 12], n=6)
    assert (errors.bayes.mse < errors.maximum_likelihood.mse).tolist() == [False, True, False]


def test_the_normal_mean_against_simulation():
    estimates = (2 * 1 + np.random.default_rng(0).normal(4, 3, (200_000, 5)).sum(axis=1)) / 7
    errors = ps.risk(ps.NormalGamma(1, 2, 1, 1), truth=4, n=5, std=3).bayes
    assert (errors.bias, errors.variance) == pytest.approx(
        (estimates.mean() - 4, estimates.var()), rel=0.01
    )
