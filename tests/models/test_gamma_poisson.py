import pytest

import priorstream as ps


def test_the_predictive_over_an_exposure():
    predictive = ps.GammaPoisson(4, 2).predictive(exposure=10)
    assert (predictive.mean(), predictive.var()) == (20, 120)
    assert (predictive.n, predictive.p) == pytest.approx((4, 2 / 12))


def test_the_posterior_summaries():
    model = ps.GammaPoisson(4, 2)
    model.update_many([3, 5], exposure=[1, 2])
    posterior = model.posterior
    assert (posterior.mean(), posterior.var(), posterior.mode()) == pytest.approx((2.4, 0.48, 2.2))
    assert posterior.mse(3) == pytest.approx(0.48 + 0.36)
    assert ps.Gamma(0.5, 3).mode() == 0


def test_a_prior_from_a_mean_and_standard_deviation():
    model = ps.GammaPoisson.from_mean_std(2, 1)
    assert (model.prior, model.equivalent_sample_size) == (ps.Gamma(4, 2), 2)


@pytest.mark.parametrize(
    ("model", "alpha"), [(ps.GammaPoisson.flat(), 1), (ps.GammaPoisson.jeffreys(), 0.5)]
)
def test_flat_and_jeffreys_priors_are_proper_after_one_value(model, alpha):
    assert not model.posterior.proper
    model.update(0)
    assert model.posterior == ps.Gamma(alpha, 1)
    assert model.posterior.proper


def test_sides_include_the_value_itself():
    model = ps.GammaPoisson(4, 2)
    exact = model.predictive().to_scipy()
    assert model.p_value(6, "up") == pytest.approx(exact.sf(5))
    assert model.p_value(6, "down") == pytest.approx(exact.cdf(6))
    assert model.p_value(6) == pytest.approx(2 * exact.sf(5))
    assert model.p_value(2) == 1
