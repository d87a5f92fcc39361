from math import exp, lgamma, log, pi

import numpy as np
import pytest
from scipy import stats

import priorstream as ps

POISSON = {
    "T": lambda x: x,
    "log_h": lambda x: -lgamma(x + 1),
    "log_f": lambda chi, nu: chi * log(nu) - lgamma(chi),
    "log_g": lambda eta: -exp(eta),
}


def normal_log_f(chi, nu):
    alpha, beta = (nu + 3) / 2, (chi[1] - chi[0] ** 2 / nu) / 2
    return alpha * log(beta) - lgamma(alpha) + log(nu / (2 * pi)) / 2


NORMAL = {"T": lambda x: (x, x * x), "log_h": lambda x: -log(2 * pi) / 2, "log_f": normal_log_f}


@pytest.mark.parametrize("forgetting", [{}, {"half_life": 6}, {"window": 9}])
@pytest.mark.parametrize(
    ("general", "built_in"),
    [
        ({**POISSON, "chi": 4, "nu": 2}, ps.GammaPoisson(4, 2)),
        ({**POISSON, "chi": 0.5, "nu": 0}, ps.GammaPoisson()),
        ({**NORMAL, "chi": [2, 10], "nu": 2}, ps.NormalGamma(1, 2, 2.5, 4)),
    ],
)
def test_it_agrees_with_the_built_in_pairs(general, built_in, forgetting):
    values = np.random.default_rng(0).poisson(4, 30)
    model, shard = (ps.ExponentialFamily(**general, **forgetting) for _ in range(2))
    model.update_many(values[:20])
    shard.update_many(values[20:])
    model.merge(shard)
    built_in = type(built_in)(**built_in._settings(), **forgetting)
    built_in.update_many(values)
    assert model.log_evidence == pytest.approx(built_in.log_evidence)
    assert model.predictive().pdf([0, 3, 11]) == pytest.approx(
        built_in.predictive().pdf([0, 3, 11])
    )


def test_densities_of_the_natural_parameter():
    model = ps.ExponentialFamily(**POISSON, chi=4, nu=2)
    model.update(3)
    assert model.log_likelihood(3, log(1.5)) == pytest.approx(stats.poisson.logpmf(3, 1.5))
    assert model.prior.pdf(log(1.5)) == pytest.approx(1.5 * stats.gamma.pdf(1.5, 4, scale=1 / 2))
    assert model.posterior.pdf(log(1.5)) == pytest.approx(
        1.5 * stats.gamma.pdf(1.5, 7, scale=1 / 3)
    )


def test_a_value_outside_the_support_spoils_no_batch():
    model = ps.ExponentialFamily(**POISSON, chi=4, nu=2)
    with pytest.raises(ValueError, match=r"-1\.0 in row 1"):
        model.update_many([2, -1])
    assert model.n == 0


def test_loading_asks_for_the_functions_again():
    model = ps.ExponentialFamily(**NORMAL, chi=[2, 10], nu=2)
    model.update(3.5)
    with pytest.raises(ValueError, match="pass the function T="):
        ps.loads(ps.dumps(model))
    assert ps.loads(ps.dumps(model), **NORMAL).log_evidence == model.log_evidence
