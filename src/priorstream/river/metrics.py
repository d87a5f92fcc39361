"""Metrics that River lacks, for counts and for predictive distributions."""

from __future__ import annotations

import math
from typing import Any

from river import base
from river.metrics.base import MeanMetric, RegressionMetric

from priorstream.distributions.base import Distribution
from priorstream.distributions.real import StudentT


class Prediction(float):
    """A point prediction that carries its `distribution`, so that any metric can take it."""

    __slots__ = ("distribution",)
    distribution: Distribution


class WithDistribution(base.Wrapper[Any], base.Regressor):
    """Lets `progressive_val_score` judge a regressor by `LogScore` and `IntervalCoverage`.

    In a pipeline, wrap the last step.

    >>> from river import datasets, evaluate
    >>> model = psr.WithDistribution(psr.LinearRegression())
    >>> coverage = psr.IntervalCoverage(0.9)
    >>> evaluate.progressive_val_score(datasets.TrumpApproval(), model, coverage).get() > 0.8
    True
    """

    def __init__(self, regressor: Any) -> None:
        self.regressor = regressor

    @property
    def _wrapped_model(self) -> Any:
        return self.regressor

    def learn_one(self, x: Any, y: Any, **kwargs: Any) -> None:
        self.regressor.learn_one(x, y, **kwargs)

    def predict_one(self, x: Any, **kwargs: Any) -> Prediction:
        prediction = Prediction(self.regressor.predict_one(x, **kwargs))
        prediction.distribution = self.regressor.predict_dist_one(x, **kwargs)
        return prediction


class _OfDistribution(MeanMetric[float, Any], RegressionMetric):
    """A prediction that is still improper claims nothing, and is left out of the mean."""

    def update(self, y_true: float, y_pred: Any, w: float = 1.0) -> None:
        if (distribution := self._distribution(y_pred)).proper:
            super().update(y_true, distribution, w)

    def revert(self, y_true: float, y_pred: Any, w: float = 1.0) -> None:
        if (distribution := self._distribution(y_pred)).proper:
            super().revert(y_true, distribution, w)

    def _distribution(self, y_pred: Any) -> Distribution:
        distribution = getattr(y_pred, "distribution", y_pred)
        if not isinstance(distribution, Distribution):
            raise TypeError(
                f"{type(self).__name__} needs what predict_dist_one returns, not {y_pred!r:.80}; "
                "for progressive_val_score, wrap the regressor in WithDistribution"
            )
        return distribution


class LogScore(_OfDistribution):
    """The mean negative log predictive density, or mass. Lower is better."""

    def _distribution(self, y_pred: Any) -> Distribution:
        distribution = super()._distribution(y_pred)
        # A constant history has no density, and one infinity would spoil the mean for good.
        constant = getattr(distribution, "scale", 1) == 0
        return StudentT(0) if constant else distribution

    def _eval(self, y_true: float, y_pred: Distribution) -> float:
        return -float(y_pred.logpdf(y_true))


class IntervalCoverage(_OfDistribution):
    """The share of targets inside the central predictive interval; it should be `confidence`."""

    _fmt = ".2%"

    def __init__(self, confidence: float = 0.95) -> None:
        if not 0 < confidence < 1:
            raise ValueError(f"confidence must be between 0 and 1, not {confidence!r}")
        super().__init__()
        self.confidence = confidence

    @property
    def bigger_is_better(self) -> bool:
        return True

    def _eval(self, y_true: float, y_pred: Distribution) -> float:
        below = math.ceil(y_true) - 1 if y_pred.discrete else math.nextafter(y_true, -math.inf)
        return float(min(y_pred.cdf(y_true), y_pred.sf(below)) >= (1 - self.confidence) / 2)


class PoissonDeviance(MeanMetric[float, float], RegressionMetric):
    """The mean Poisson deviance. A prediction below 1e-9, such as the first, counts as that."""

    def _eval(self, y_true: float, y_pred: float) -> float:
        if y_true < 0:
            raise ValueError(f"a count cannot be negative, but got {y_true!r}")
        mean = max(y_pred, 1e-9)
        return 2 * ((y_true * math.log(y_true / mean) if y_true else 0.0) - y_true + mean)
