"""One object of every class that can be saved, each with a way to use it.

Run as a module, it appends a fixture for each that has none.
"""

import json
from pathlib import Path

import numpy as np

import priorstream as ps
import priorstream.river as psr
from priorstream.state.files import VERSION
from tests.models.cases import MODELS
from tests.models.test_family import POISSON

RNG = np.random.default_rng
COUNTS = [3, 5, 2, 8, 4, 4, 0, 6, 30, 31, 29, 35, 28, 33]


def models():
    for name, case in MODELS.items():
        values = case.sample(RNG(0), 14)
        yield name, case.make(), values, case.extra
    for name, forgetting in {"decay": {"half_life": "1m"}, "window": {"window": 5}}.items():
        yield name, ps.NormalGamma(**forgetting), COUNTS, {}
    yield (
        "ModelAverage",
        ps.ModelAverage([ps.GammaPoisson(), ps.BetaNegativeBinomial()]),
        COUNTS,
        {},
    )


def specimens():
    """By name. `exercise` can go on with each."""
    found = {}
    for name, model, values, extra in models():
        model.update_many(values, t=np.arange(14), **extra)
        found[name] = model
        for belief in (model.posterior, model.predictive()):
            if not isinstance(belief, list):
                found.setdefault(type(belief).__name__, belief)
    others = [
        ps.Monitor(timezone="Europe/Berlin"),
        ps.Changepoints(ps.GammaPoisson()),
        ps.ExponentialFamily(**POISSON, chi=4, nu=2),
        ps.Buckets("1m", "sum"),
        ps.Watcher("1m", "sum"),
        ps.Checkpoint(ps.Watcher("1m", "mean"), {"time": "ts"}),
        psr.Regressor(ps.GammaPoisson(), by="k"),
        psr.Scorer(by=("k", "a")),
        psr.LinearRegression(half_life=9),
        psr.PoissonRegression(),
        psr.FeatureScorer(),
        psr.NaiveBayes(),
        psr.Distribution(ps.GammaPoisson(), seed=1),
        psr.Forecaster(),
        psr.DriftDetector(),
    ]
    for other in others:
        exercise(other, start=0)
        found[
            "river." * type(other).__module__.startswith("priorstream.river") + type(other).__name__
        ] = other
    found["Holidays"], found["WarpedT"] = (
        ps.Holidays(["2023-11-15"]),
        ps.WarpedT([1, 4, 5, 7, 12], 0),
    )
    found["seasoned Monitor"] = seasoned()
    return found


def seasoned():
    """A monitor with seasons, a period, a trend, precedents and past incidents, in an excursion."""
    rows = np.arange(-3000, 0)
    times = 1.7e9 + 700 + 900.0 * rows
    rate = 300 + 0.02 * rows + 100 * np.sin(rows * np.pi / 48) + 80 * (rows % 37 == 0)
    counts = RNG(0).poisson(rate * np.where(rows > -30, 0.1, 1) + 500 * (rows % 700 == 0))
    monitor = ps.Monitor(holidays=["2023-11-01"], min_change="1%")
    monitor.scan(counts, times)
    return monitor


def exercise(thing, start=14):
    """Use an object as a program would, and return some numbers that depend on all its state."""
    times = 1.7e9 + 50.0 * np.arange(start, start + 14)
    rows = [{"k": row % 2, "a": float(row % 5)} for row in range(start, start + 14)]
    match thing:
        case ps.ExponentialFamily():
            return [thing.update(count) or thing.log_evidence for count in COUNTS]
        case ps.Checkpoint():
            return exercise(thing.watcher, start)
        case ps.Buckets():
            return thing.add(times, ["a", "b"] * 7, COUNTS).value.tolist()
        case ps.Watcher():
            return thing.add(times, ["a", "b"] * 7, COUNTS).expected.tolist()
        case ps.Monitor():
            run = thing.scan(COUNTS, t=times)
            fields = [run.expected, run.score, run.lower, run.upper, run.incident]
            return np.concatenate([*fields, thing.forecast(200)[::20]]).tolist()
        case ps.Holidays():
            return [float(f"2023-11-{day}" in thing) for day in (14, 15)]
        case ps.Changepoints():
            thing.scan(COUNTS)
            return sorted(thing.run_lengths.values())
        case ps.Model():
            value = (
                [1] * len(thing.names)
                if hasattr(thing, "names") and not isinstance(thing, ps.DirichletCategorical)
                else 1
            )
            value = 6 if isinstance(thing, ps.GammaPareto) else value
            thing.update(value, t=20)
            return [thing.score(value), thing.log_evidence, thing.n]
        case ps.Categorical() | ps.OpenLabels():
            return [thing.pmf(1)]
        case ps.Distribution() if thing._ordered:
            return [thing.cdf(6.0), thing.ppf(0.3)]
        case psr.Distribution():
            return [thing.update(count) or thing.mode for count in COUNTS]
        case psr.DriftDetector():
            return [thing.update(count) or thing.detector.probability for count in COUNTS]
        case psr.Forecaster():
            return [thing.learn_one(count) or thing.forecast(1)[0] for count in COUNTS]
        case psr.FeatureScorer():
            return [thing.learn_one(x) or thing.score_one({"a": 9}) for x in rows]
        case psr.NaiveBayes():
            return [
                thing.learn_one(x, y > 5) or thing.predict_proba_one(x)[y > 5]
                for x, y in zip(rows, COUNTS, strict=True)
            ]
        case psr.Scorer():
            return [
                thing.learn_one(x, y) or thing.score_one(x, 7)
                for x, y in zip(rows, COUNTS, strict=True)
            ]
        case psr.Regressor() | psr.LinearRegression() | psr.PoissonRegression():
            return [
                thing.learn_one(x, y) or thing.predict_one(x)
                for x, y in zip(rows, COUNTS, strict=True)
            ]
    return np.ravel(thing.mean()).tolist()


if __name__ == "__main__":
    path = Path(__file__).with_name(f"version-{VERSION}.jsonl")
    path.touch()
    known = {json.loads(line)["name"] for line in path.read_text().splitlines()}
    with path.open("a") as file:
        for name, thing in specimens().items():
            if name not in known:
                saved = json.loads(ps.dumps(thing))
                print(
                    json.dumps({"name": name, "saved": saved, "next": exercise(thing)}), file=file
                )
