from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import priorstream as ps


def test_a_window_forgets_a_giant_outlier_completely():
    values = np.random.default_rng(0).normal(size=300)
    model = ps.NormalGamma(window=50)
    model.update_many(np.insert(values, 249, 1e12))
    assert 2 * model.posterior.beta == pytest.approx(50 * values[-50:].var(), rel=1e-13)


@given(
    st.lists(st.tuples(st.integers(0, 50), st.integers(-25, 15)), min_size=1, max_size=80),
    st.data(),
)
def test_a_timed_window_holds_what_is_recent_in_any_order(steps, data):
    values = np.array([value for value, _ in steps])
    times = np.array([3 * row + jitter for row, (_, jitter) in enumerate(steps)])
    cut = data.draw(st.integers(0, len(steps)))
    model, other = ps.GammaPoisson(0, 0, window="30s"), ps.GammaPoisson(0, 0, window="30s")
    for row in range(cut):
        model.update(values[row], t=times[row])
        recent = times[: row + 1] > times[: row + 1].max() - 30
        assert model.posterior.alpha == values[: row + 1][recent].sum()
    other.update_many(values[cut:], t=times[cut:])
    model.merge(other)
    assert model.posterior.alpha == values[times > times.max() - 30].sum()


@pytest.mark.parametrize("forgetting", [{"half_life": 5}, {"window": 8}, {"half_life": "5s"}])
def test_a_merge_equals_one_stream_after_the_other(forgetting):
    values, times = np.random.default_rng(1).normal(size=20), np.arange(20)
    whole, first, second = (ps.NormalGamma(**forgetting) for _ in range(3))
    whole.update_many(values, t=times)
    first.update_many(values[:15], t=times[:15])
    second.update_many(values[15:], t=times[15:])
    first.merge(second)
    assert (first.n, first.score(3)) == pytest.approx((whole.n, whole.score(3)))


def test_forgetting_leads_back_to_the_prior():
    model = ps.GammaPoisson(4, 2, half_life=timedelta(hours=1))
    model.update(100, t=0)
    assert model.predictive(t=3600).mean() == pytest.approx(54 / 2.5)
    model.update(None, t=365 * 86400)
    assert model.posterior == ps.Gamma(4, 2)


def test_a_numeric_span_ignores_time():
    model = ps.NormalGamma(window=3)
    model.update_many([1, 2, 3], t=[0, 1e6, 1e9])
    assert model.n == 3


def test_timed_forgetting_needs_times():
    with pytest.raises(ValueError, match="needs its t="):
        ps.NormalGamma(half_life="6h").update(1.0)


@pytest.mark.parametrize(
    "forgetting",
    [{"window": 2.5}, {"window": 0}, {"half_life": "soon"}, {"window": 3, "half_life": 3}],
)
def test_bad_spans_are_refused(forgetting):
    with pytest.raises(ValueError, match=r"window|half_life"):
        ps.NormalGamma(**forgetting)


@pytest.mark.parametrize("kind", [ps.GammaPoisson, ps.GammaExponential, ps.OverdispersedPoisson])
def test_an_ordinary_value_is_no_surprise_after_any_pause(kind):
    model = kind(half_life="1h")
    model.update_many([5] * 60, t=np.arange(60) * 60.0)
    assert max(model.score(5, t=3600.0 * hours) for hours in range(1, 100)) < 2
