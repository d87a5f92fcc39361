from fractions import Fraction

import numpy as np
import pytest

import priorstream as ps


def exact_squares(values):
    values = [Fraction(v) for v in values]
    mean = sum(values) / len(values)
    return float(sum((v - mean) ** 2 for v in values))


def singly(values):
    model = ps.NormalGamma()
    for value in values:
        model.update(value)
    return model


def batched(values):
    model = ps.NormalGamma()
    model.update_many(values)
    return model


def merged(values):
    model = ps.NormalGamma()
    for shard in np.array_split(values, 3):
        model.merge(batched(shard))
    return model


@pytest.mark.parametrize("learn", [singly, batched, merged])
@pytest.mark.parametrize("noise", [[0.1, 0.2, 0.4], np.random.default_rng(0).normal(0, 0.01, 3000)])
def test_an_offset_of_1e9_costs_no_digits(learn, noise):
    values = 1e9 + np.array(noise)
    assert 2 * learn(values).posterior.beta == pytest.approx(exact_squares(values), rel=1e-11)


@pytest.mark.parametrize("w", [None, 0.1])
def test_1e8_updates_do_not_drift(w):
    block = 1e9 + np.tile([0.1, 0.2, 0.4, 0.7], 250_000)
    model = ps.NormalGamma()
    for _ in range(100):
        model.update_many(block, w=w)
    weight = 1e8 * (w or 1)
    assert model.n == pytest.approx(weight, rel=1e-15)
    assert model.posterior.mu == float(sum(map(Fraction, block[:4])) / 4)
    assert 2 * model.posterior.beta == pytest.approx(
        weight * exact_squares(block[:4]) / 4, rel=1e-8
    )


def test_count_totals_do_not_drift():
    model = ps.GammaPoisson(0, 0)
    model.update(1e15)
    model.update_many(np.full(1_000_000, 0.01))
    assert model.posterior.alpha == 1e15 + 1e4


@pytest.mark.parametrize("learn", [singly, batched, merged])
@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e160, 1e300])
def test_the_unit_changes_no_score(learn, unit):
    values = np.random.default_rng(1).normal(3, 1, 700)
    assert learn(values * unit).score(9 * unit) == pytest.approx(learn(values).score(9), rel=1e-12)
