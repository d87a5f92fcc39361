import numpy as np
import pytest
from scipy import signal, stats

import priorstream as ps
from tests.monitor.tools import MINUTE, alerts, cycle, scan, times, trained, usually, weekend

LEVELS = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
TRUTHS = {
    "normal": stats.norm(1e9, 3),
    "log-normal": stats.lognorm(0.7, scale=20),
    "Student t4": stats.t(4),
    "few events": stats.poisson(1.5),
    "many events": stats.poisson(400),
    "overdispersed": stats.nbinom(3, 0.4),
    "check": stats.bernoulli(0.9),
}


@pytest.mark.parametrize("name", TRUTHS)
@usually
def test_the_predictive_is_near_the_truth(rng, name):
    truth = TRUTHS[name]
    monitor = trained(truth.rvs(6000, random_state=rng))
    at, predictive = truth.ppf(LEVELS), monitor.predictive()
    assert predictive.discrete == hasattr(truth, "pmf")
    assert monitor.forecast(1, quantiles=LEVELS)[0] == pytest.approx(predictive.ppf(LEVELS))
    later = [
        (monitor.update(x), monitor.predictive().cdf(at))[1]
        for x in truth.rvs(300, random_state=rng)
    ]
    assert np.mean(later, axis=0) == pytest.approx(truth.cdf(at), abs=0.06)


@pytest.mark.parametrize("phi", [0.0, 0.8, 1.0])
@usually
def test_the_spread_grows_with_the_horizon_as_it_should(rng, phi):
    monitor = trained(signal.lfilter([1], [1, -phi], rng.normal(size=8000)) - 1000, None)
    widths = np.diff(monitor.forecast(30, quantiles=[0.05, 0.95])).ravel()
    truth = 2 * 1.645 * np.sqrt(np.cumsum(phi ** (2 * np.arange(30.0))))
    assert widths == pytest.approx(truth, rel=0.3)
    assert monitor.summary().autocorrelation == pytest.approx(phi, abs=0.12)


@pytest.mark.parametrize(("step", "days"), [(300, 21), (3600, 42)])
@usually
def test_a_steady_season_keeps_its_intervals_a_day_ahead(rng, step, days):
    t, ahead = times((days + 1) * 86_400 // step, step), 86_400 // step
    truth = (500 + 200 * cycle(t)) * np.where(weekend(t), 0.6, 1)
    monitor = trained(rng.normal(truth[:-ahead], 10), step)
    low, high = monitor.forecast(ahead, quantiles=[0.05, 0.95]).T
    assert 0.8 < np.median(high - low) / (2 * 1.645 * 10) < 1.5
    assert ((low < truth[-ahead:]) & (truth[-ahead:] < high)).all()


def test_quantiles_in_the_place_of_times_are_named():
    with pytest.raises(ValueError, match="write quantiles="):
        trained(np.arange(50.0)).forecast(2, [0.05, 0.95])


def test_exposure_scales_a_count(rng):
    exposure, monitor = rng.uniform(0.5, 20, 3000), ps.Monitor()
    assert not monitor.scan(rng.poisson(10 * exposure), exposure=exposure).alert.any()
    assert monitor.assess(200, exposure=20).expected == pytest.approx(200, rel=0.03)
    assert [monitor.assess(200, exposure=size).alert for size in (20, 1)] == [False, True]
    assert monitor.predictive(exposure=10).std() == pytest.approx(10, rel=0.25)
    assert monitor.forecast(1) == pytest.approx(10, rel=0.03)


@pytest.mark.parametrize(("usual", "broken"), [(0.01, 0.4), (0.99, 0.6), (0.5, 0.0)])
@pytest.mark.parametrize("traffic", [15, 5000])
@usually
def test_a_share_is_judged_by_its_trials(rng, usual, broken, traffic):
    t, monitor = times(4000, MINUTE), ps.Monitor()
    trials = rng.poisson(traffic * (1 + 0.95 * cycle(t)))
    shares = np.repeat([usual, broken, usual], [3000, 40, 960])
    run = monitor.scan(rng.binomial(trials, shares), t, trials=trials)
    assert alerts(run)[0] in range(3000, 3005)
    assert len(alerts(run)) <= 2
    assert ((run.lower >= 0) & (run.upper <= trials)).all()
    assert monitor.predictive(trials=100).interval(1) == (0, 100)
    assert monitor.forecast(100).mean() == pytest.approx(usual, abs=0.06)


@pytest.mark.parametrize(
    ("draw", "highest"),
    [
        (lambda rng: rng.normal(80, 15, 3000).clip(0, 100), 100),
        (lambda rng: rng.random(3000) < 0.6, 1),
        (lambda rng: rng.exponential(size=3000), np.inf),
    ],
)
def test_ranges_stay_within_what_the_stream_can_take(rng, draw, highest):
    values = draw(rng)
    run, ahead = scan(values), trained(values).forecast(500, quantiles=[0.001, 0.999])
    assert min(run.lower[200:].min(), ahead.min()) >= 0
    assert max(run.upper[200:].max(), ahead.max()) <= highest


def test_the_first_rows_have_the_classical_predictive():
    monitor = ps.Monitor()
    assert np.isnan(monitor.forecast(2, quantiles=[0.5])).all()
    monitor.scan([9.8, 10.1, 10.0, 9.9, 10.2])
    half = stats.t.ppf(0.975, 4) * np.sqrt(0.025 * 1.2)
    assert monitor.predictive().interval(0.95) == pytest.approx((10 - half, 10 + half))


def test_the_summary_says_what_was_put_in(rng):
    t = times(6000)
    summary = trained(
        200 + 30 * cycle(t) + 0.01 * np.arange(6000) + rng.normal(0, 2, 6000)
    ).summary()
    assert (summary.rows, summary.interval, summary.kind) == (6000, 300, "positive values")
    assert summary.seasons == pytest.approx({"day": 60}, rel=0.1)
    assert (summary.level, summary.trend, summary.spread) == pytest.approx((260, 2.88, 2), rel=0.2)
    assert "one every 5m" in str(summary)
