"""Regressors on features, with predictive distributions."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np
from river import base

from priorstream.inputs.numbers import floats
from priorstream.inputs.types import Span, Values
from priorstream.regression.models import LinearCore, PoissonCore, Regression
from priorstream.river.adapter import Adapter, check_lengths, rows_of, series_like


class _OnFeatures(Regression, Adapter):
    def learn_many(self, X: Any, y: Values, w: Values = None) -> None:
        """Learn a mini-batch, whole or not at all."""
        check_lengths(X, y)
        weights = floats(np.broadcast_to(1.0 if w is None else w, len(X)), "w")
        self._learn_rows(list(rows_of(X)), floats(y, "y"), weights)

    def predict_many(self, X: Any) -> Any:
        """`predict_one` for each row."""
        return series_like(X, [self.predict_one(x) for x in rows_of(X)])


class LinearRegression(LinearCore, _OnFeatures, base.Regressor):
    """Bayesian linear regression that learns the noise too, with a Student-t predictive.

    Features need no scaling, and may appear, vanish or be collinear. `ridge` is the number of
    rows that the prior at 0 is worth; the default only keeps the fit defined. `half_life` forgets
    by rows or, as a duration, by the feature named in `time`.

    >>> model = psr.LinearRegression()
    >>> for size, price in [(50, 151), (80, 239), (65, 196), (100, 301), (70, 209)]:
    ...     model.learn_one({"size": size}, price)
    >>> [round(edge) for edge in model.predict_dist_one({"size": 90}).interval(0.95)]
    [265, 275]
    """

    def __init__(
        self,
        half_life: Span = None,
        ridge: float = 1e-8,
        time: Hashable = None,
        max_features: int = 2000,
    ) -> None:
        self.half_life, self.ridge, self.time, self.max_features = (
            half_life,
            ridge,
            time,
            max_features,
        )
        self._begin((ridge, 0.0), half_life, time, None, max_features)


class PoissonRegression(PoissonCore, _OnFeatures, base.Regressor):
    """Regression for counts with a log link and a negative-binomial predictive.

    There is no learning rate: it learns the overdispersion, and how fast the overall level moves.
    A feature's prior effect over its range has the variance 1 / `ridge`. `exposure` names the
    feature that holds the time or size behind a count; the rest is as for `LinearRegression`.

    >>> rng = np.random.default_rng(0)
    >>> model = psr.PoissonRegression()
    >>> for rain in rng.integers(2, size=2000):
    ...     model.learn_one({"rain": rain}, rng.poisson(10 if rain else 30))
    >>> round(model.predict_one({"rain": 1}))
    10
    """

    def __init__(
        self,
        half_life: Span = None,
        ridge: float = 0.5,
        time: Hashable = None,
        exposure: Hashable = None,
        max_features: int = 2000,
    ) -> None:
        self.half_life, self.ridge, self.max_features = half_life, ridge, max_features
        self.time, self.exposure = time, exposure
        self._begin((ridge, 0.1), half_life, time, exposure, max_features)
