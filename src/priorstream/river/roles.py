"""A model as River's distribution, and the detectors as its forecaster and drift detector."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from river import base
from river.proba.base import ContinuousDistribution
from river.time_series.base import Forecaster as RiverForecaster

from priorstream.changes.detector import HAZARD, Changepoints
from priorstream.inputs.types import Time, Value
from priorstream.models.base import Model
from priorstream.models.beta_binomial import BetaBinomial
from priorstream.models.normal_gamma import NormalGamma
from priorstream.monitor.monitor import Monitor
from priorstream.river.adapter import ModelAdapter
from priorstream.state.saved import Saved

Features = Mapping[Hashable, Any] | None


class Distribution(ModelAdapter, ContinuousDistribution):
    """A model as a `river.proba` distribution, for `ThompsonSampling` and `Rolling`.

    Densities are the predictive's. `sample` and `mode` are of the posterior's parameter, which a
    bandit maximises; while that is improper the draw is infinite, so that the arm is tried.

    >>> from river import bandit
    >>> policy = bandit.ThompsonSampling(psr.Distribution(ps.GammaPoisson()), seed=0)
    >>> for _ in range(50):
    ...     arm = policy.pull(["old", "new"])
    ...     policy.update(arm, 9 if arm == "new" else 3)
    >>> policy.pull(["old", "new"])
    'new'
    """

    def __init__(self, model: Model | None = None, seed: int | None = None) -> None:
        if not isinstance(model, Model | None):
            raise TypeError(f"Distribution needs a conjugate model, not {model!r:.80}")
        self.model, self.seed = model, seed
        self._start = NormalGamma() if model is None else model.copy()
        self.learned = self._start.copy()
        self._generator = np.random.default_rng(seed)

    def _starting_model(self) -> Saved:
        return self._start.copy()

    def update(self, x: Any, w: float = 1.0, t: Time = None, **given: Any) -> None:
        self.learned.update(x, w, t, **given)

    def revert(self, x: Any, w: float = 1.0, t: Time = None, **given: Any) -> None:
        self.learned.revert(x, w, t, **given)

    def __call__(self, x: Any) -> float:
        predictive = self.learned.predictive()
        return float(predictive.pdf(x)) if predictive.proper else 0.0

    def cdf(self, x: float) -> float:
        return float(self.learned.predictive().cdf(x))

    def sample(self) -> Any:
        posterior = self.learned.posterior
        return posterior.rvs(random_state=self._generator) if posterior.proper else math.inf

    @property
    def n_samples(self) -> float:
        return self.learned.n

    @property
    def mode(self) -> Any:
        posterior = self.learned.posterior
        return posterior.mode() if posterior.proper else 0.0

    def _state(self) -> Any:
        return {"model": self.learned._state(), "generator": self._generator.bit_generator.state}

    def _restore(self, state: Any) -> None:
        self.learned = self._start.fresh()
        self.learned._restore(state["model"])
        self._generator.bit_generator.state = state["generator"]


class Forecaster(ModelAdapter, RiverForecaster[Any]):
    """A monitor's forecast.

    The calendar's seasons need the feature named in `time`. Future times come from `xs` if it is
    given, and otherwise go on at the usual interval.

    >>> weekly = psr.Forecaster(ps.Monitor(period=7))
    >>> for day in range(140):
    ...     weekly.learn_one(20 if day % 7 < 5 else 5)
    >>> [round(value) for value in weekly.forecast(7)]
    [20, 20, 20, 20, 20, 5, 5]
    """

    def __init__(self, model: Monitor | None = None, time: Hashable = None) -> None:
        if not isinstance(model, Monitor | None):
            raise TypeError(f"Forecaster needs a Monitor, not {model!r:.80}")
        self.model, self.time = model, time
        self._start = Monitor() if model is None else model.copy()
        self.monitor = self._start.copy()

    def _starting_model(self) -> Saved:
        return self._start.copy()

    def learn_one(self, y: Value, x: Features = None) -> None:
        self.monitor.update(y, x.get(self.time) if x and self.time is not None else None)

    def forecast(self, horizon: int, xs: Sequence[Features] | None = None) -> list[float]:
        timed = self.time is not None and xs and all(x and self.time in x for x in xs)
        times = [x[self.time] for x in xs or [] if x] if timed else None
        expected = self.monitor.forecast(horizon, times).tolist()
        return [0.0 if math.isnan(value) else value for value in expected]

    def _state(self) -> Any:
        return self.monitor._state()

    def _restore(self, state: Any) -> None:
        self.monitor._restore(state)


class DriftDetector(ModelAdapter, base.DriftAndWarningDetector):
    """Changepoints as drift, with a warning when a change becomes likelier than not.

    By default it models errors of 0 and 1 as such, and from the first other value on as normal.

    >>> errors = psr.DriftDetector()
    >>> mistakes = np.random.default_rng(0).random(600) < np.repeat([0.05, 0.6], [500, 100])
    >>> for row, wrong in enumerate(mistakes):
    ...     errors.update(wrong)
    ...     if errors.drift_detected:
    ...         print(500 < row < 530)
    True
    """

    def __init__(self, model: Model | None = None, hazard: float = HAZARD) -> None:
        base.DriftAndWarningDetector.__init__(self)
        self.model, self.hazard = model, hazard
        self._start = BetaBinomial() if model is None else model.copy()
        self.detector = Changepoints(self._start, hazard=hazard)
        self._binary = model is None

    def _starting_model(self) -> Saved:
        return self._start.copy()

    def update(self, x: Value) -> None:
        if self._binary and x is not None and x not in (0, 1) and x == x:
            real = Changepoints(NormalGamma(), hazard=self.hazard)
            real.update(x)
            self.detector, self._binary = real, False
            self._drift_detected = self._warning_detected = False
            return
        doubted = self.detector.probability <= 0.5
        self._drift_detected = self.detector.update(x) is not None
        self._warning_detected = doubted and self.detector.probability > 0.5

    def _state(self) -> Any:
        flags = [self._binary, self._drift_detected, self._warning_detected]
        return {"detector": self.detector.copy(), "flags": flags}

    def _restore(self, state: Any) -> None:
        if not isinstance(state["detector"], Changepoints):
            raise ValueError("a drift detector's state must hold Changepoints")
        self.detector = state["detector"]
        self._binary, self._drift_detected, self._warning_detected = map(bool, state["flags"])
