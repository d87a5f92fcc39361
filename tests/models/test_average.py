import numpy as np
import pytest
from scipy import special

import priorstream as ps

VALUES = np.random.default_rng(0).gamma(3, 1, 25)


def test_it_weighs_members_by_their_evidence():
    members = [ps.GammaGamma(3, 2, 2), ps.LogNormal(1, 1, 2, 1)]
    average = ps.ModelAverage(members, [1, 3])
    for model in [average, *members]:
        model.update_many(VALUES)
    joint = np.log([0.25, 0.75]) + [model.log_evidence for model in members]
    assert average.posterior == pytest.approx(special.softmax(joint))
    assert average.log_evidence == pytest.approx(special.logsumexp(joint))
    assert average.p_value(9, "up") == pytest.approx(
        special.softmax(joint) @ [m.p_value(9, "up") for m in members]
    )
    assert average.predictive().cdf(average.predictive().ppf(0.3)) == pytest.approx(0.3)


@pytest.mark.parametrize("forgetting", [{}, {"half_life": 10}, {"window": 10}])
def test_improper_members_are_compared_without_a_unit(forgetting):
    plain, scaled = (
        ps.ModelAverage([ps.GammaExponential(), ps.NormalGamma()], **forgetting) for _ in range(2)
    )
    plain.update_many(VALUES[:2])
    assert plain.posterior == pytest.approx([0.5, 0.5])
    plain = ps.loads(ps.dumps(plain))
    plain.update_many(VALUES[2:])
    scaled.update_many(VALUES * 1e6)
    assert plain.posterior == pytest.approx(scaled.posterior)


def test_it_tells_overdispersed_counts_from_poisson_counts():
    average = ps.ModelAverage([ps.GammaPoisson(), ps.OverdispersedPoisson()])
    average.update_many(np.random.default_rng(0).negative_binomial(5, 0.2, 100), exposure=2)
    assert average.posterior[1] > 0.999


def test_masses_and_densities_do_not_mix():
    with pytest.raises(ValueError, match="one kind"):
        ps.ModelAverage([ps.GammaPoisson(), ps.NormalGamma()])


def test_a_window_forgets_the_first_values():
    values = np.r_[1e-3, 1e3, np.random.default_rng(0).lognormal(4, 0.5, 200)]
    windowed = ps.ModelAverage([ps.NormalGamma(), ps.LogNormal()], window=50)
    fresh = ps.ModelAverage([ps.NormalGamma(), ps.LogNormal()])
    windowed.update_many(values)
    fresh.update_many(values[-50:])
    assert windowed.posterior == pytest.approx(fresh.posterior)
