import numpy as np
import pandas as pd
import pytest
from scipy import stats

import priorstream as ps

ROWS = np.random.default_rng(0).multivariate_normal(
    [0, 0, 0], [[1, 0.9, 0], [0.9, 1, 0], [0, 0, 1]], 30
)


def fitted(rows, features=3):
    model = ps.NormalInverseWishart(features)
    model.update_many(rows)
    return model


def test_the_default_gives_hotellings_p_value():
    gap = np.array([1.0, -0.5, 2.0]) - ROWS.mean(axis=0)
    statistic = gap @ np.linalg.solve(np.cov(ROWS.T), gap) * 30 / 31 * 27 / (29 * 3)
    assert fitted(ROWS).p_value([1, -0.5, 2]) == pytest.approx(stats.f.sf(statistic, 3, 27))


def test_offsets_and_units_change_no_score():
    units, offsets, x = np.array([1e-60, 1, 1e60]), np.array([0, 1e9, 0]), np.array([1, -0.5, 2])
    moved = fitted(ROWS * units + offsets).score(x * units + offsets)
    assert moved == pytest.approx(fitted(ROWS).score(x), rel=1e-5)


def test_columns_are_found_by_name_and_the_odd_one_is_named():
    model = fitted(pd.DataFrame(ROWS, columns=["a", "b", "c"])[["c", "a", "b"]], ["a", "b", "c"])
    assert model.posterior.mu == pytest.approx(ROWS.mean(axis=0))
    assert next(iter(model.explain({"c": 9, "a": 1, "b": 1}))) == "c"
    assert model.score({"a": 99, "b": 1}) == 0


def test_a_wrong_length_or_side_is_refused():
    with pytest.raises(ValueError, match="needs 3 numbers, not 2"):
        fitted(ROWS).update([1, 2])
    with pytest.raises(ValueError, match="no order"):
        fitted(ROWS).scan(ROWS, side="up")
