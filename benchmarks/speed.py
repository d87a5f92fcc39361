"""Every feature through every interface, small and large, beside its peer.

`python -m benchmarks.speed [WORD]` runs the comparisons whose name holds WORD, or all.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from river import anomaly, datasets, drift, linear_model, naive_bayes, proba, time_series, utils
from river import stats as river_stats
from scipy import special

import priorstream as ps
import priorstream.river as psr
from benchmarks.timing import best_times, nanoseconds, print_header, print_row

RNG = np.random.default_rng(0)
SMALL = 100
Pair = tuple[Callable[[], object], Callable[[], object]]
COMPARISONS: list[tuple[str, str, int, Callable[[int], Pair]]] = []


def comparison(name: str, peer: str, large: int) -> Callable:
    return lambda prepare: COMPARISONS.append((name, peer, large, prepare)) or prepare


def updating(make: Callable, values: list) -> Callable[[], None]:
    def job() -> None:
        update = make().update
        for value in values:
            update(value)

    return job


def scoring(make: Callable, values: list) -> Callable[[], None]:
    def job() -> None:
        model = make()
        for value in values:
            model.score_one(None, value)
            model.learn_one(None, value)

    return job


def predicting(make: Callable, rows: list) -> Callable[[], None]:
    def job() -> None:
        model = make()
        for x, y in rows:
            model.predict_one(x)
            model.learn_one(x, y)

    return job


def normal(size: int) -> np.ndarray:
    return RNG.normal(50, 3, size)


def seasonal(size: int) -> tuple[np.ndarray, np.ndarray]:
    times = 1.7e9 + 60.0 * np.arange(size)
    return 10 * np.sin(2 * np.pi * times / 86400) + RNG.standard_t(5, size), times


@comparison("NormalGamma.update", "River `Gaussian.update`", 10**6)
def _(size: int) -> Pair:
    values = normal(size).tolist()
    return updating(ps.NormalGamma, values), updating(proba.Gaussian, values)


@comparison("NormalGamma.update, window", "River `Rolling(Gaussian)`", 10**5)
def _(size: int) -> Pair:
    values, rolling = normal(size).tolist(), partial(utils.Rolling, proba.Gaussian, window_size=500)
    return updating(partial(ps.NormalGamma, window=500), values), updating(rolling, values)


@comparison("NormalGamma.update_many", "River `Var.update_many`", 10**6)
def _(size: int) -> Pair:
    values = normal(size)
    return lambda: ps.NormalGamma().update_many(values), lambda: river_stats.Var().update_many(
        values
    )


@comparison("NormalGamma.scan", "`cumsum` and `stdtr`", 10**6)
def _(size: int) -> Pair:
    values = normal(size)

    def vectorised() -> np.ndarray:
        n, sums, squares = np.arange(2, size), np.cumsum(values)[1:-1], np.cumsum(values**2)[1:-1]
        scale = np.sqrt((squares - sums**2 / n) / (n - 1) * (1 + 1 / n))
        return -np.log10(2 * special.stdtr(n - 1, -abs(values[2:] - sums / n) / scale))

    return lambda: ps.NormalGamma().scan(values), vectorised


def _count_scans(rate: float, size: int) -> Pair:
    counts = RNG.poisson(rate, size).astype(float)

    def vectorised() -> np.ndarray:
        x, alpha, p = counts[1:], 0.5 + np.cumsum(counts)[:-1], 1 - 1 / np.arange(2, size + 1)
        tails = np.minimum(special.betainc(x, alpha, 1 - p), special.betainc(alpha, x + 1, p))
        return -np.log10(np.minimum(2 * tails, 1))

    return lambda: ps.GammaPoisson().scan(counts), vectorised


for _rate in (0.5, 5, 100, 10_000):
    comparison(f"GammaPoisson.scan, rate {_rate}", "`cumsum` and `betainc`", 10**6)(
        partial(_count_scans, _rate)
    )


@comparison("Scorer, score and learn", "River `GaussianScorer`", 10**6)
def _(size: int) -> Pair:
    values = normal(size).tolist()
    return scoring(psr.Scorer, values), scoring(
        partial(anomaly.GaussianScorer, grace_period=2), values
    )


@comparison("Monitor.scan", "River `GaussianScorer`", 10**6)
def _(size: int) -> Pair:
    values, times = seasonal(size)
    return lambda: ps.Monitor().scan(values, times), scoring(
        anomaly.GaussianScorer, values.tolist()
    )


@comparison("Monitor.update", "`rcf3` forest, 4 values", 10**4)
def _(size: int) -> Pair:
    import rcf3

    rows = np.column_stack(seasonal(size)).tolist()

    def ours() -> None:
        monitor = ps.Monitor()
        for value, t in rows:
            monitor.update(value, t)

    def forest() -> None:
        model = rcf3.Forest(1, shingle_size=4, seed=0)
        for value, _ in rows:
            model.update_and_score([value])

    return ours, forest


@comparison("watch, 100 keys", "pandas and `GaussianScorer`", 10**6)
def _(size: int) -> Pair:
    times = pd.to_datetime(np.sort(RNG.integers(0, size // 10 + 120, size)), unit="s")
    log = pd.DataFrame({"ts": times, "key": RNG.integers(100, size=size).astype(str)})
    return partial(ps.watch, log, key="key", every="1m"), partial(
        pandas_and_river, log, "key", "1min"
    )


def pandas_and_river(log: pd.DataFrame, key: str, every: str) -> None:
    counts = log.groupby([log.ts.dt.floor(every), key]).size().unstack(fill_value=0)
    for name in counts:
        scoring(anomaly.GaussianScorer, counts[name].tolist())()


def _changepoints(counts: bool, batch: bool, size: int) -> Pair:
    import fast_bocpd

    values = RNG.poisson(30, size) if counts else RNG.normal(size=size)
    ours = partial(ps.Changepoints, ps.GammaPoisson() if counts else ps.NormalGamma())

    def theirs() -> object:
        model = fast_bocpd.PoissonGamma(1, 1) if counts else fast_bocpd.GaussianNIG(0, 1, 1, 1)
        return fast_bocpd.BOCPD(model, fast_bocpd.ConstantHazard(1000))

    if batch:
        return lambda: ours().scan(values), lambda: theirs().batch_update(values)
    return updating(ours, values.tolist()), updating(theirs, values.tolist())


for _counts in (False, True):
    for _batch in (False, True):
        _name = (
            f"Changepoints.{'scan' if _batch else 'update'}, {'counts' if _counts else 'normal'}"
        )
        comparison(_name, "`fast-bocpd`", 30_000)(partial(_changepoints, _counts, _batch))


@comparison("DriftDetector", "River `ADWIN`", 10**5)
def _(size: int) -> Pair:
    errors = (RNG.random(size) < 0.2).astype(int).tolist()
    return updating(psr.DriftDetector, errors), updating(drift.ADWIN, errors)


def _regression(ours: Callable, theirs: Callable, features: int, size: int) -> Pair:
    table = RNG.normal(size=(size, features))
    targets = RNG.poisson(np.exp(1 + table[:, 0] / 3)).tolist()
    rows = [(dict(enumerate(x)), y) for x, y in zip(table.tolist(), targets, strict=True)]
    return predicting(ours, rows), predicting(theirs, rows)


for _ours, _features in (
    (psr.LinearRegression, 10),
    (psr.LinearRegression, 100),
    (psr.PoissonRegression, 10),
):
    comparison(f"{_ours.__name__}, {_features} features", "River `BayesianLinearRegression`", 5000)(
        partial(_regression, _ours, linear_model.BayesianLinearRegression, _features)
    )


@comparison("FeatureScorer, Shuttle", "River `HalfSpaceTrees`", 30_000)
def _(size: int) -> Pair:
    rows = [x for x, _ in datasets.Shuttle().take(size)]

    def job(make: Callable) -> None:
        model = make()
        for x in rows:
            model.score_one(x)
            model.learn_one(x)

    return partial(job, psr.FeatureScorer), partial(job, anomaly.HalfSpaceTrees)


def _classifying(dataset: Callable, size: int) -> Pair:
    rows = list(dataset().take(size))
    return predicting(psr.NaiveBayes, rows), predicting(naive_bayes.GaussianNB, rows)


for _dataset, _size in ((datasets.Phishing, 1250), (datasets.ImageSegments, 2310)):
    comparison(f"NaiveBayes, {_dataset.__name__}", "River `GaussianNB`", _size)(
        partial(_classifying, _dataset)
    )


@comparison("Forecaster, learn and forecast", "River `HoltWinters`", 20_000)
def _(size: int) -> Pair:
    values = (100 + seasonal(size)[0]).tolist()

    def job(make: Callable) -> None:
        model = make()
        for row, value in enumerate(values):
            model.learn_one(value)
            if row > 24:
                model.forecast(12)

    theirs = partial(time_series.HoltWinters, alpha=0.3, beta=0.1, gamma=0.3, seasonality=24)
    return partial(job, partial(psr.Forecaster, ps.Monitor(period=24))), partial(job, theirs)


def catalogue(size: int) -> Iterator[tuple[ps.Model, np.ndarray]]:
    counts, positive = RNG.poisson(9, size).astype(float), 1 + RNG.exponential(size=size)
    for model in (
        ps.NormalGamma(),
        ps.NormalKnownMean(),
        ps.NormalKnownVariance(1),
        ps.LogNormal(),
    ):
        yield model, positive
    for model in (ps.GammaPoisson(), ps.OverdispersedPoisson(), ps.BetaNegativeBinomial()):
        yield model, counts
    yield ps.BetaBinomial(), counts % 2
    for model in (
        ps.GammaExponential(),
        ps.GammaGamma(2),
        ps.GammaWeibull(2),
        ps.GammaInverseGamma(2),
    ):
        yield model, positive
    for model in (
        ps.GammaPareto(1),
        ps.UniformPareto(),
        ps.ModelAverage([ps.NormalGamma(), ps.LogNormal()]),
    ):
        yield model, positive
    for model in (ps.DirichletCategorical(10), ps.OpenCategorical()):
        yield model, counts.astype(int) % 10
    yield ps.DirichletMultinomial(4), RNG.poisson(9, (size, 4)).astype(float)
    for model in (
        ps.NormalInverseWishart(4),
        ps.MultivariateKnownMean([0] * 4),
        ps.MultivariateKnownCovariance(np.eye(4)),
    ):
        yield model, RNG.normal(size=(size, 4))


def time_model(model: ps.Model, values: np.ndarray) -> list[float]:
    listed = values.tolist()
    return best_times(
        updating(model.fresh, listed),
        lambda: model.fresh().update_many(values),
        lambda: model.fresh().scan(values),
        scoring(partial(psr.Scorer, model), listed),
        seconds=0.2,
    )


def main(word: str = "") -> None:
    print_header("Ours", "Against", "Rows", "ns a row", "Peer's", "Ratio", f"Ratio at {SMALL} rows")
    for name, peer, large, prepare in COMPARISONS:
        if word in name:
            ours, theirs = best_times(*prepare(large))
            few, their_few = best_times(*prepare(SMALL), seconds=0.1)
            times = (nanoseconds(seconds / large) for seconds in (ours, theirs))
            print_row(
                name, peer, f"{large:,}", *times, f"{theirs / ours:.1f}x", f"{their_few / few:.1f}x"
            )
    print_header("Model, ns a value", "`update`", "`update_many`", "`scan`", "`Scorer`, both verbs")
    for model, values in catalogue(50_000):
        if word in type(model).__name__:
            print_row(
                type(model).__name__,
                *(nanoseconds(t / len(values)) for t in time_model(model, values)),
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
