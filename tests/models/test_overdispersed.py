import numpy as np
import pytest
from scipy import stats

import priorstream as ps


@pytest.mark.parametrize("rate", [0.3, 20, 5000])
def test_it_matches_gamma_poisson_on_poisson_data(rate):
    counts = np.random.default_rng(0).poisson(rate, 5000)
    plain, flexible = (kind().scan(counts) for kind in (ps.GammaPoisson, ps.OverdispersedPoisson))
    assert flexible.expected[1:] == pytest.approx(plain.expected[1:])
    assert flexible.score[1000:] == pytest.approx(plain.score[1000:], rel=0.02, abs=0.01)


def test_it_learns_the_dispersion_under_varying_exposure():
    rng = np.random.default_rng(1)
    exposure = rng.uniform(0.2, 5, 40_000)
    model = ps.OverdispersedPoisson()
    model.update_many(rng.negative_binomial(5 * exposure, 0.2), exposure=exposure)
    assert model.dispersion == pytest.approx(5, rel=0.03)
    assert model.score(120, "up", exposure=2) == pytest.approx(
        -np.log10(stats.nbinom.sf(119, 10, 0.2)), rel=0.04
    )


def test_the_predictive_is_the_mixture_of_its_components():
    model = ps.OverdispersedPoisson()
    model.update_many([3, 19, 0, 7, 31, 12])
    predictive, counts = model.predictive(), np.arange(200)
    mass = sum(w * part.to_scipy().pmf(counts) for w, part in predictive.components())
    assert predictive.pmf(counts) == pytest.approx(mass)
    assert predictive.mode() == mass.argmax()


def test_rows_without_exposure_say_nothing():
    model = ps.OverdispersedPoisson()
    model.update_many(np.random.default_rng(0).negative_binomial(5, 0.2, 1000))
    before = model.score(50)
    model.update_many(np.zeros(4000), exposure=0)
    assert model.score(50) == pytest.approx(before)
