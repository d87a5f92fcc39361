import math

import numpy as np
import pytest
from scipy import stats

import priorstream as ps

VALUES = np.array([4.1, 5.3, 3.8, 6.0, 5.5])


def fitted(values, *prior):
    model = ps.NormalGamma(*prior)
    model.update_many(values)
    return model


def test_the_textbook_update():
    model, mean = fitted(VALUES, 1, 2, 3, 4), VALUES.mean()
    beta = 4 + 5 * VALUES.var() / 2 + 2 * 5 * (mean - 1) ** 2 / (2 * 7)
    posterior, predictive = model.posterior, model.predictive()
    found = posterior.mu, posterior.nu, posterior.alpha, posterior.beta
    assert found == pytest.approx(((2 + 5 * mean) / 7, 7, 5.5, beta))
    assert (predictive.df, predictive.scale**2) == pytest.approx((11, beta * 8 / (5.5 * 7)))


def test_the_reference_prior_gives_the_classical_intervals():
    model, mean, std = fitted(VALUES), VALUES.mean(), VALUES.std(ddof=1)
    assert model.predictive().interval(0.9) == pytest.approx(
        stats.t.interval(0.9, 4, mean, std * 1.2**0.5)
    )
    assert model.posterior.interval(0.9) == pytest.approx(
        stats.t.interval(0.9, 4, mean, std / 5**0.5)
    )


def test_reference_p_values_are_uniform_from_the_third_value():
    rng = np.random.default_rng(0)
    third = [ps.NormalGamma().scan(rng.normal(7, 3, 3)).p_value[2] for _ in range(3000)]
    assert stats.kstest(third, "uniform").pvalue > 0.01


def test_a_prior_from_a_mean_and_standard_deviation_is_like_data():
    prior = ps.NormalGamma.from_mean_std(VALUES.mean(), VALUES.std(), n=5).prior
    assert prior._settings() == pytest.approx(fitted(VALUES, 0, 0, 0, 0).posterior._settings())


@pytest.mark.parametrize("level", [0.0, 0.1, 1e9])
def test_a_constant_history(level):
    assert fitted([level] * 3).score(level + 1) == 0
    model = fitted([level] * 1000)
    assert model.score(level) == model.score(level + 1, "down") == 0
    assert 20 < model.score(level + 1e-3) == model.score(level - 1e6) < math.inf
    assert model.predictive().interval(0.99) == (level, level)


def test_revert_refuses_once_digits_are_gone():
    model = fitted([*VALUES, 1e12])
    before = ps.dumps(model)
    with pytest.raises(ValueError, match="precision"):
        model.revert(1e12)
    assert ps.dumps(model) == before


def test_revert_can_leave_equal_values():
    model = ps.NormalGamma()
    for value in [0.7, 0.3, 0.1, 0.1, 0.1, 0.1]:
        model.update(value)
    model.revert(0.7)
    model.revert(0.3)
    assert (model.posterior.mu, model.posterior.beta) == (0.1, 0)
