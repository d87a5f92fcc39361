import numpy as np
import pytest

import priorstream as ps


def test_a_censored_wait_adds_time_but_no_event():
    model = ps.GammaExponential(2, 3)
    model.update_many([1.0, 4.0], censored=[False, True])
    assert model.posterior == ps.Gamma(3, 8)
    # One density and one survival probability: 2·3² / 4³, then (4 / 8)³.
    assert model.log_evidence == pytest.approx(np.log(18 / 64 / 8))


def test_a_wait_that_has_not_ended_is_never_too_short():
    model = ps.GammaExponential(20, 20)
    assert model.score(1e-9) > 8
    assert model.score(1e-9, censored=True) == model.score(50, "down", censored=True) == 0
    assert model.p_value(40, "up", censored=True) == pytest.approx(3.0**-20)


def test_other_shapes_score_a_censored_wait_but_cannot_learn_it():
    model = ps.GammaGamma(2, 20, 20)
    assert model.score(40, "up", censored=True) == model.score(40, "up") > 5
    with pytest.raises(ValueError, match="censored only where the shape is 1"):
        model.update(40, censored=True)


@pytest.mark.parametrize(
    "model",
    [
        ps.GammaExponential(),
        ps.GammaWeibull(2),
        ps.GammaInverseGamma(2),
        ps.LogNormal(),
        ps.UniformPareto(),
        ps.NormalKnownMean(),
    ],
)
def test_defaults_assume_no_unit(model):
    values = np.random.default_rng(0).lognormal(size=50)
    assert model.fresh().scan(values * 1e30).score == pytest.approx(
        model.fresh().scan(values).score, abs=1e-9
    )
