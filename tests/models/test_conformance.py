"""The five laws of a conjugate pair, and the rules that hold for every model."""

import copy
import itertools
import math
import pickle

import numpy as np
import pytest
from scipy import integrate

import priorstream as ps
from tests.models.cases import MODELS, PAIRS

every_model = pytest.mark.parametrize("case", MODELS.values(), ids=MODELS)
every_pair = pytest.mark.parametrize("case", PAIRS.values(), ids=PAIRS)


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def fitted(case, values, w=None, t=None, **forgetting):
    model = case.make(**forgetting)
    model.update_many(values, w, t, **case.extra)
    return model


def assert_same_belief(first, second):
    assert first.n == pytest.approx(second.n, rel=1e-11)
    if isinstance(first, ps.OpenCategorical):
        assert first.posterior.chances() == pytest.approx(second.posterior.chances(), rel=1e-9)
        return
    for name, value in first.posterior._settings().items():
        np.testing.assert_allclose(
            second.posterior._settings()[name], value, rtol=1e-9, err_msg=name
        )


def log_density(distribution, x):
    return distribution.logpmf(x) if hasattr(distribution, "pmf") else distribution.logpdf(x)


@every_model
def test_law_1_single_batch_and_merged_agree(case, rng):
    values = case.sample(rng, 700)
    single, merged = case.make(), case.make()
    for value in values:
        single.update(value, **case.extra)
    for shard in np.split(values, [1, 1, 300]):
        merged.merge(fitted(case, shard))
    assert_same_belief(single, fitted(case, values))
    assert_same_belief(single, merged)
    assert fitted(case, values).log_evidence == pytest.approx(single.log_evidence, rel=1e-10)


@every_pair
def test_law_1_merging_keeps_the_evidence(case, rng):
    values = case.sample(rng, 50)
    merged = fitted(case, values[30:])
    merged.merge(fitted(case, values[:30]))
    assert merged.log_evidence == pytest.approx(fitted(case, values).log_evidence, rel=1e-10)


@every_model
def test_law_2_the_predictive_is_the_ratio_of_evidences(case, rng):
    model = case.make()
    assert model.log_evidence == 0
    for value in case.sample(rng, 30):
        before, log_predictive = model.log_evidence, model.predictive(**case.extra).logpdf(value)
        model.update(value, **case.extra)
        assert model.log_evidence - before == pytest.approx(log_predictive, abs=1e-10)


@every_model
def test_law_2_the_predictive_is_normalised_and_matches_its_cdf(case, rng):
    values = case.sample(rng, 40)
    predictive = fitted(case, values).predictive(**case.extra)
    if hasattr(predictive, "chances"):
        assert sum(predictive.chances().values()) + getattr(
            predictive, "unseen", 0
        ) == pytest.approx(1)
        return
    if values.ndim == 2:  # SciPy's densities are normalised
        twin = ps.DirichletCounts(predictive.alpha, 30) if predictive.discrete else predictive
        assert predictive.logpdf(values) == pytest.approx(log_density(twin.to_scipy(), values))
        return
    cuts = predictive.ppf(
        [0, *np.linspace(0.001, 0.999, 30), 1 - 1e-4, 1 - 1e-5, 1 - 1e-6, 1 - 1e-8]
    )
    if predictive.discrete:
        counts = np.arange(cuts[-1] + 1)
        totals, cuts = np.cumsum(predictive.pmf(counts)), counts
    else:
        parts = [integrate.quad(predictive.pdf, *ends)[0] for ends in itertools.pairwise(cuts)]
        totals = np.cumsum([0, *parts])
    assert totals[-1] == pytest.approx(1, abs=1e-7)
    assert totals[:200] == pytest.approx(predictive.cdf(cuts[:200]), abs=1e-7)


@every_pair
def test_law_3_bayes_rule(case, rng):
    truth = case.parameter(rng)
    likelihood = case.likelihood(truth)
    values = likelihood.rvs(size=12, random_state=rng)
    model = fitted(case, values)
    joint = log_density(likelihood, values).sum() + case.log_belief(model.prior, truth)
    assert case.log_belief(model.posterior, truth) == pytest.approx(joint - model.log_evidence)


@every_model
def test_law_4_p_values_are_uniform_under_the_prior(case, rng):
    runs = [case.make().scan(case.sample(rng, 25), **case.extra) for _ in range(400)]
    p_values = np.concatenate([run.p_value for run in runs])
    for level in (0.01, 0.1, 0.5):
        slack = 4 * math.sqrt(level * (1 - level) / len(p_values))
        share = np.mean(p_values <= level)
        assert share <= level + slack
        assert share >= (0 if case.make().predictive(**case.extra).discrete else level - slack)


@every_model
def test_law_5_revert_undoes_update(case, rng):
    values = case.sample(rng, 30)
    model = fitted(case, values)
    if not case.subtracts:
        with pytest.raises(ValueError, match="window="):
            model.revert(values[0], **case.extra)
        return
    for kept in range(29, -1, -1):
        model.revert(values[kept], **case.extra)
        assert_same_belief(model, fitted(case, values[:kept]))
        assert model.log_evidence == pytest.approx(
            fitted(case, values[:kept]).log_evidence, abs=1e-9
        )


@every_model
def test_law_5_a_weight_of_two_is_two_updates(case, rng):
    values = case.sample(rng, 20)
    assert_same_belief(fitted(case, values, w=2), fitted(case, np.repeat(values, 2, axis=0)))


@every_model
def test_law_5_a_window_is_a_fresh_model_on_its_contents(case, rng):
    values = case.sample(rng, 60)
    model = case.make(window=7)
    for end, value in enumerate(values, 1):
        model.update(value, **case.extra)
        fresh = fitted(case, values[max(end - 7, 0) : end])
        assert_same_belief(model, fresh)
        assert model.log_evidence == pytest.approx(fresh.log_evidence, rel=1e-10)


@every_model
def test_a_half_life_is_a_geometric_weighting(case, rng):
    values = case.sample(rng, 40)
    if not case.subtracts:
        with pytest.raises(ValueError, match="window="):
            case.make(half_life=10)
        return
    weighted = fitted(case, values, w=0.5 ** (np.arange(40)[::-1] / 10))
    assert_same_belief(fitted(case, values, half_life=10), weighted)
    shuffled = rng.permutation(40)
    assert_same_belief(fitted(case, values[shuffled], t=6.0 * shuffled, half_life="1m"), weighted)


@every_model
@pytest.mark.parametrize("forgetting", [{}, {"window": 9}, {"window": "20s"}])
def test_scan_equals_the_loop_and_reading_changes_nothing(case, rng, forgetting):
    values, times = case.sample(rng, 50), np.cumsum(rng.exponential(3, 50))
    run, model = (
        case.make(**forgetting).scan(values, t=times, **case.extra),
        case.make(**forgetting),
    )
    for row, (value, t) in enumerate(zip(values, times, strict=True)):
        before = ps.dumps(model)
        assert model.score(value, t=t, **case.extra) == pytest.approx(run.score[row], rel=1e-11)
        assert model.p_value(value, t=t, **case.extra) == pytest.approx(run.p_value[row], rel=1e-11)
        model.predictive(t=t + 1e6, **case.extra)
        assert ps.dumps(model) == before
        model.update(value, t=t, **case.extra)


@every_model
@pytest.mark.parametrize("forgetting", [{}, {"window": 9}])
@pytest.mark.parametrize(
    "restore",
    [lambda m: ps.loads(ps.dumps(m)), lambda m: pickle.loads(pickle.dumps(m)), copy.deepcopy],
)
def test_a_restored_model_continues_bit_for_bit(case, rng, forgetting, restore):
    values = case.sample(rng, 60)
    model = fitted(case, values[:23], **forgetting)
    twin = restore(model)
    runs = [m.scan(values[23:], **case.extra).score for m in (model, twin)]
    assert np.array_equal(*runs)
    assert ps.dumps(model) == ps.dumps(twin)


@every_model
def test_missing_values_teach_nothing_and_score_zero(case, rng):
    model = fitted(case, case.sample(rng, 10))
    before = ps.dumps(model)
    for missing in (None, math.nan):
        model.update(missing)
        assert (model.score(missing), model.p_value(missing)) == (0, 1)
    assert ps.dumps(model) == before


@every_model
def test_a_bad_batch_is_refused_whole(case, rng):
    values = case.sample(rng, 600).astype(float)
    model = fitted(case, values[:5])
    before = ps.dumps(model)
    spoiled = [*values[:517], values[517] + math.inf, *values[518:]]
    if isinstance(model, ps.OpenCategorical):
        spoiled[517] = [math.inf]
    for verb in (model.update_many, model.scan):
        with pytest.raises((ValueError, TypeError), match=r"inf.*row 517|row 517.*inf"):
            verb(spoiled, **case.extra)
    with pytest.raises(ValueError, match=r"weight in row 1 .* -1\.0"):
        model.update_many(values[:2], w=[1, -1], **case.extra)
    assert ps.dumps(model) == before
