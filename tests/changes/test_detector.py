import itertools
import math
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

import priorstream as ps
from benchmarks import corpora
from tests.models.cases import PAIRS


@pytest.fixture
def rng():
    return np.random.default_rng(4)


def starts(values, model=None, **settings):
    return ps.Changepoints(model, **settings).scan(values).changepoints.tolist()


@pytest.mark.parametrize("name", ["NormalGamma", "GammaPoisson", "BetaBinomial", "GammaWeibull"])
def test_unpruned_it_equals_the_sum_over_all_segmentations(rng, name):
    case = PAIRS[name]
    values, totals = np.append(case.sample(rng, 5), case.sample(rng, 4)), defaultdict(float)
    for cuts in itertools.product([False, True], repeat=8):
        segments, weight = (
            np.split(values, np.flatnonzero(cuts) + 1),
            0.2 ** sum(cuts) * 0.8 ** (8 - sum(cuts)),
        )
        for segment in segments:
            model = case.make()
            model.update_many(segment, **case.extra)
            weight *= math.exp(model.log_evidence)
        totals[len(segments[-1])] += weight
    detector = ps.Changepoints(case.make(), hazard=0.2, shortest=1, max_segments=None)
    detector.scan(values, **case.extra)
    assert detector.run_lengths == pytest.approx(
        {k: v / sum(totals.values()) for k, v in totals.items()}, rel=1e-9
    )


def test_pruning_finds_the_same_changes(rng):
    values = rng.normal(np.repeat([0, 2, -1, -1, 3], 200), np.repeat([1, 1, 1, 4, 1], 200))
    assert starts(values) == pytest.approx(starts(values, max_segments=None), abs=3)
    assert starts(values) == pytest.approx([200, 400, 600, 800], abs=5)


@pytest.mark.parametrize(
    ("model", "draw"),
    [
        (ps.NormalGamma(), lambda rng: rng.normal(1e9, 1, 200_000)),
        (ps.GammaPoisson(), lambda rng: rng.poisson(100, 200_000)),
        (ps.GammaPoisson(), lambda rng: rng.poisson(0.5, 200_000)),
        (ps.OverdispersedPoisson(), lambda rng: rng.negative_binomial(5, 0.2, 40_000)),
    ],
)
def test_at_most_one_false_change_in_10_000(rng, model, draw):
    values = draw(rng)
    assert len(starts(values, model)) <= len(values) / 10_000


def test_a_shift_of_one_deviation_is_noticed_within_30_rows(rng):
    found = [
        ps.Changepoints().scan(rng.normal(np.repeat([0, 1], [500, 200]))).changes
        for _ in range(100)
    ]
    assert np.mean([changes[-1].noticed - 500 for changes in found]) <= 30


@pytest.mark.parametrize("outlier", [[6], [1e12], [-40, 40, 40]])
def test_outliers_are_no_change(rng, outlier):
    assert starts(np.insert(rng.normal(size=600), 300, outlier)) == []


@pytest.mark.parametrize("slope", [0.002, 0.02, 3])
def test_a_trend_is_no_staircase(rng, slope):
    assert starts(slope * np.arange(2000) + rng.normal(size=2000)) == []


@pytest.mark.parametrize("unit", [1e-250, 1e250])
def test_it_has_no_unit_and_a_vast_step_does_not_blind_it(rng, unit):
    assert starts(unit * rng.normal(np.repeat([0, 1e8, 1e8 + 4], 200))) == pytest.approx(
        [200, 400], abs=1
    )


def test_a_change_says_from_what_to_what(rng):
    exposure = rng.uniform(1, 9, 400)
    counts = rng.poisson(exposure * np.repeat([5, 8], 200)).astype(float)
    counts[50:60] = np.nan
    [change] = ps.Changepoints(ps.GammaPoisson()).scan(counts, exposure=exposure).changes
    assert (change.start, change.before.mean(), change.after.mean()) == pytest.approx(
        (200, 5, 8), rel=0.15
    )
    assert change.start < change.noticed < 215
    assert change.probability > 0.88


def test_scan_equals_the_loop_through_a_save(rng):
    values, detector, changes = rng.normal(np.repeat([0, 20, 0], 100)), ps.Changepoints(), []
    for row, value in enumerate(values):
        detector = ps.loads(ps.dumps(detector)) if row in (50, 102, 150) else detector
        changes.append(detector.update(value))
    whole = ps.Changepoints()
    assert whole.scan(values).changes == [change for change in changes if change]
    assert ps.dumps(whole) == ps.dumps(detector)


def test_the_averaged_predictive_is_the_ratio_of_evidences():
    detector = ps.Changepoints(ps.GammaPoisson(2, 1), hazard=0.3, shortest=1)
    detector.update(9)
    after, fresh = ps.GammaPoisson(11, 2).predictive(), ps.GammaPoisson(2, 1).predictive()
    assert detector.predictive().pmf(4) == pytest.approx(0.7 * after.pmf(4) + 0.3 * fresh.pmf(4))


def test_real_series(shared):
    years = pd.read_csv(shared / "data/events/coal.csv").date.astype(int)
    [start] = starts(np.bincount(years - 1851), ps.GammaPoisson())
    assert 1886 <= 1851 + start <= 1896
    cover, f1 = corpora.tcpd(shared / "data", starts)
    assert cover >= 0.70
    assert f1 >= 0.75
