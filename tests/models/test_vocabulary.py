import numpy as np
import pytest

import priorstream as ps


def test_the_chinese_restaurant_chances():
    model = ps.OpenCategorical(concentration=2, discount=0.25)
    model.update_many(["a", "a", "a", ("b", 1)])
    assert model.predictive().pmf(["a", ("b", 1), "new"]) == pytest.approx(
        np.array([2.75, 0.75, 2.5]) / 6
    )
    assert model.p_value(("b", 1)) == pytest.approx(3.25 / 6)


def test_a_long_tail_raises_few_false_alarms():
    p_values = ps.OpenCategorical().scan(np.random.default_rng(0).zipf(1.6, 30_000)).p_value
    assert np.mean(p_values <= 0.01) <= 0.01


def test_the_vocabulary_is_bounded():
    model = ps.OpenCategorical(max_labels=2)
    with pytest.raises(ValueError, match="max_labels=2"):
        model.update_many(list("abc"))
    model.update_many(list("abba"))
    with pytest.raises(ValueError, match="max_labels=2"):
        model.update("c")
    assert model.n == 4
