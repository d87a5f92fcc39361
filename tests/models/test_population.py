import numpy as np
import pytest

import priorstream as ps
from tests.models.cases import PAIRS


@pytest.mark.parametrize(
    "name",
    [
        "GammaPoisson",
        "BetaBinomial",
        "NormalGamma",
        "GammaWeibull",
        "NormalKnownVariance",
        "DirichletMultinomial",
    ],
)
def test_it_recovers_the_prior_that_made_the_population(name):
    case, rng = PAIRS[name], np.random.default_rng(0)
    models = [case.make() for _ in range(800)]
    for model in models:
        model.update_many(case.sample(rng, 20), **case.extra)
    found, truth = ps.fit_prior(models)._settings(), case.make()._settings()
    for setting in models[0]._fitted.split():
        np.testing.assert_allclose(found[setting], truth[setting], rtol=0.2)


def test_a_mixed_population_is_refused():
    models = [ps.GammaPoisson(), ps.NormalGamma()]
    for model in models:
        model.update(1)
    with pytest.raises(ValueError, match="one kind"):
        ps.fit_prior(models)


def test_it_starts_from_the_default_normal_prior():
    rng = np.random.default_rng(0)
    models = [ps.NormalGamma() for _ in range(200)]
    for model in models:
        model.update_many(rng.normal(rng.normal(50, 3), 2, 10))
    assert ps.fit_prior(models).predictive().mean() == pytest.approx(50, abs=0.7)
