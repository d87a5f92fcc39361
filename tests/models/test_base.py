import sys
import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import priorstream as ps


@pytest.mark.parametrize(
    ("model", "draw"),
    [
        *[
            (ps.GammaPoisson(), lambda r, n, rate=rate: r.poisson(rate, n))
            for rate in (0.01, 1, 30, 1e4)
        ],
        (ps.NormalGamma(), lambda r, n: r.normal(1e6, 0.01, n)),
        (ps.OverdispersedPoisson(), lambda r, n: r.poisson(300, n)),
        (ps.OverdispersedPoisson(), lambda r, n: r.negative_binomial(5, 0.2, n)),
        (ps.OverdispersedPoisson(), lambda r, n: r.negative_binomial(0.5, 0.02, n)),
        (ps.OverdispersedPoisson(), lambda r, n: r.negative_binomial(0.1, 0.3, n)),
        (ps.OverdispersedPoisson(), lambda r, n: r.negative_binomial(200, 0.02, n)),
    ],
)
def test_false_alarms_from_the_first_value_on(model, draw):
    rng = np.random.default_rng(3)
    p_values = np.concatenate([model.fresh().scan(draw(rng, 500)).p_value for _ in range(600)])
    assert np.mean(p_values <= 1e-3) <= 1.25e-3


@pytest.mark.parametrize(
    "values",
    [
        [1, None, 4],
        (1, np.nan, Decimal(4)),
        np.ma.array([1, 99, 4], mask=[0, 1, 0]),
        np.array([4, 0, 1], np.uint8)[::-2],
        np.array([1, 4], ">f4"),
        np.array([1, 4], np.longdouble),
        pd.Series([1, None, 4], dtype="Int64"),
        pl.Series([1, None, 4]),
        np.frombuffer(b"\0" + np.array([1.0, 4.0]).tobytes(), offset=1),
        range(1, 5, 3),
    ],
    ids=lambda values: type(values).__name__,
)
def test_any_array_like_is_a_batch(values):
    model = ps.GammaPoisson(0, 0)
    model.update_many(values)
    model.update_many([])
    assert (model.posterior.alpha, model.n) == (5, 2)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda m: m.update("3"), TypeError, "'3'"),
        (lambda m: m.update(1j), TypeError, "1j"),
        (lambda m: m.update(-1), ValueError, "-1.0"),
        (lambda m: m.update(10**400), ValueError, "too large"),
        (lambda m: m.update(1, w=np.nan), ValueError, "weight"),
        (lambda m: m.update(1, exposure=0), ValueError, "exposure=0.0"),
        (lambda m: m.update(1, trials=3), TypeError, "no trials="),
        (lambda m: m.update(1, t="noon"), TypeError, "'noon'"),
        (lambda m: m.update_many([1, "2"]), TypeError, "row 1.*'2'"),
        (lambda m: m.update_many([[1, 2]]), ValueError, "shape"),
        (lambda m: m.update_many([1, 2], w=[1]), ValueError, "w has 1 rows"),
        (lambda m: m.update_many({1: 2}), TypeError, "sequence"),
        (lambda m: m.scan([1], side="upper"), ValueError, "'upper'"),
        (lambda m: m.revert(50), ValueError, "never learned"),
        (lambda m: m.merge(ps.NormalGamma()), TypeError, "cannot merge"),
        (lambda m: m.merge(ps.GammaPoisson(2)), ValueError, "settings differ"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, error, message):
    model = ps.GammaPoisson()
    model.update_many([1, 2])
    before = ps.dumps(model)
    with pytest.raises(error, match=message):
        call(model)
    assert ps.dumps(model) == before


def test_an_improper_posterior_has_no_opinion():
    run = ps.NormalGamma().scan([5.0, 7.0, 100.0])
    assert run.score[:2].tolist() == [0, 0]
    assert run.score[2] > 1
    np.testing.assert_equal(run.expected, [np.nan, np.nan, 6])


@pytest.mark.parametrize(("kind", "needed"), [(ps.GammaPoisson, 1), (ps.NormalGamma, 2)])
@pytest.mark.parametrize("forgetting", [{}, {"window": 6}])
def test_improper_evidence_is_conditional_on_the_first_values(kind, needed, forgetting):
    values = [3, 5, 4, 9, 2, 6]
    model, total = kind(), 0.0
    for row, value in enumerate(values):
        total += model.predictive().logpdf(value) if row >= needed else 0
        model.update(value)
    batch = kind(**forgetting)
    batch.update_many([70, 1, *values] if forgetting else values)
    assert batch.log_evidence == pytest.approx(total)


def test_merging_with_itself_counts_the_data_twice():
    model = ps.NormalGamma()
    model.update_many([1, 3])
    model.merge(model)
    assert (model.n, model.posterior.mu) == (4, 2)
    assert model.posterior.beta == pytest.approx(2)


@pytest.mark.parametrize("kind", [ps.GammaPoisson, ps.NormalGamma])
@pytest.mark.parametrize("forgetting", [{}, {"half_life": "1h"}])
def test_a_model_takes_under_256_bytes(kind, forgetting):
    kind(**forgetting)
    tracemalloc.start()
    models = [kind(**forgetting) for _ in range(1000)]
    used = tracemalloc.get_traced_memory()[0] - sys.getsizeof(models)
    tracemalloc.stop()
    assert used / 1000 < 256
