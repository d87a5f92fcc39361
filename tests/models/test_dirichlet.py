import pytest
from scipy import stats

import priorstream as ps


def test_a_p_value_adds_up_what_is_no_likelier():
    model = ps.DirichletCategorical(["a", "b", "c"], alpha=[1, 2, 7])
    assert [model.p_value(label) for label in "abc"] == pytest.approx([0.1, 0.3, 1])


def test_unknown_and_unlearned_labels_are_refused():
    model = ps.DirichletCategorical(["a", "b"])
    model.update("a")
    with pytest.raises(ValueError, match="'z' is not one of"):
        model.update("z")
    with pytest.raises(ValueError, match="never learned"):
        model.revert("b")
    assert model.posterior.alpha.tolist() == [1.5, 0.5]


def test_two_categories_score_as_a_binomial():
    p_value = ps.DirichletMultinomial(2, [30, 70]).p_value([25, 15])
    assert p_value == pytest.approx(2 * stats.betabinom(40, 30, 70).sf(24))
