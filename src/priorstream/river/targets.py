"""Adapters that model the target itself, overall or for each key."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from typing import Any

import narwhals as nw
import numpy as np
from river import base

from priorstream.inputs.types import Side, Values
from priorstream.models.base import Model
from priorstream.models.normal_gamma import NormalGamma
from priorstream.monitor.monitor import Monitor
from priorstream.river.adapter import ModelAdapter, check_lengths, rows_of, series_like
from priorstream.river.core import Keyed, RegressorCore, ScorerCore, squashed

Names = Hashable | Sequence[Hashable]


def threshold(false_alarm_rate: float) -> float:
    """The cut-off for `river.anomaly.ThresholdFilter` that flags this share of ordinary values.

    >>> round(psr.threshold(1e-4), 4)
    0.9524
    """
    if not 0 < false_alarm_rate < 1:
        raise ValueError(f"false_alarm_rate must be between 0 and 1, not {false_alarm_rate!r}")
    return squashed(-math.log10(false_alarm_rate))


class _OfTarget(Keyed, ModelAdapter):
    def _adopt(
        self, model: Any, by: Names, time: Hashable, exposure: Hashable, max_keys: int
    ) -> None:
        self.model, self.by, self.max_keys = model, by, max_keys
        self.time, self.exposure = time, exposure
        if (
            exposure is not None
            and isinstance(model, Model | None)
            and not (model and model._keyword)
        ):
            raise ValueError(f"{model or NormalGamma()!r} takes no exposure")
        self._begin(NormalGamma() if model is None else model, by, time, exposure, max_keys)


class Regressor(RegressorCore, _OfTarget, base.Regressor):
    """Predicts the target by a conjugate model, which is a `NormalGamma` by default.

    `by` names one or more features, and each of their values gets its own copy of the model.
    `time` and `exposure` name the features that hold those; a model that takes `trials` or
    `censored` gets it from `exposure`. The model passed in is left as it is.

    >>> sales = psr.Regressor(ps.GammaPoisson(), by="shop")
    >>> for shop, sold in [("north", 3), ("south", 40), ("north", 4)]:
    ...     sales.learn_one({"shop": shop}, sold)
    >>> sales.predict_one({"shop": "north"})
    3.75
    """

    def __init__(
        self,
        model: Model | None = None,
        by: Names = None,
        time: Hashable = None,
        exposure: Hashable = None,
        max_keys: int = 100_000,
    ) -> None:
        if not (model is None or (isinstance(model, Model) and model._ordered)):
            raise TypeError(f"Regressor needs a conjugate model of numbers, not {model!r:.80}")
        self._adopt(model, by, time, exposure, max_keys)

    def _by_names(self) -> list[Hashable]:
        return list(self.by) if isinstance(self.by, (list, tuple)) else [self.by]

    def learn_many(self, X: Any, y: Values, w: Values = None) -> None:
        """Learn a mini-batch, whole or not at all."""
        check_lengths(X, y)
        frame: Any = nw.from_native(X, eager_only=True)
        t, extra = (
            frame.get_column(name).to_native() if name in frame.columns else None
            for name in (self.time, self.exposure)
        )
        self._learn_rows([] if self.by is None else rows_of(X, self._by_names()), y, w, t, extra)

    def predict_many(self, X: Any) -> Any:
        """`predict_one` for each row."""
        names = [*self._by_names(), self.time, self.exposure]
        if all(name is None for name in names):
            return series_like(X, np.full(len(X), self.predict_one(None)))
        return series_like(X, [self.predict_one(x) for x in rows_of(X, names)])


class Scorer(ScorerCore, _OfTarget, base.SupervisedAnomalyDetector[Any]):
    """Scores the target by a conjugate model or a `Monitor`. The arguments are `Regressor`'s.

    Scores lie within [0, 1) and never saturate; `threshold` turns a false-alarm rate into a
    cut-off. `side` is for models, since a monitor has its own.

    >>> scorer = psr.Scorer(ps.GammaPoisson())
    >>> for count in [3, 5, 4, 2, 4]:
    ...     scorer.learn_one({}, count)
    >>> scorer.score_one({}, 25) > psr.threshold(1e-4) > scorer.score_one({}, 6)
    True
    """

    def __init__(
        self,
        model: Model | Monitor | None = None,
        by: Names = None,
        time: Hashable = None,
        exposure: Hashable = None,
        max_keys: int = 100_000,
        side: Side = "both",
    ) -> None:
        if not isinstance(model, Model | Monitor | None):
            raise TypeError(f"Scorer needs a conjugate model or a Monitor, not {model!r:.80}")
        if isinstance(model, Monitor) and side != "both":
            raise ValueError("give side= to the Monitor itself")
        self._adopt(model, by, time, exposure, max_keys)
        self.side = side
        self._watch(side)
