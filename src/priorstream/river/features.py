"""Adapters that keep a model for each feature."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from river import base

from priorstream.models.base import Model
from priorstream.models.dirichlet import DirichletCategorical
from priorstream.models.vectors import VectorModel
from priorstream.river.adapter import ModelAdapter
from priorstream.river.per_feature import FeatureScorerCore, NaiveBayesCore


class FeatureScorer(FeatureScorerCore, ModelAdapter, base.AnomalyDetector):
    """Scores the features, each by its own copy of `model`: a `NormalGamma` by default.

    Text features get an `OpenCategorical`. A model of vectors with named features, such as
    `NormalInverseWishart(["cpu", "heat"])`, scores those together instead. Scores are on the
    scale of `threshold`, and `explain_one` says which features drove one.

    >>> scorer = psr.FeatureScorer()
    >>> for cpu, heat in np.random.default_rng(0).normal([50, 70], 2, (200, 2)):
    ...     scorer.learn_one({"cpu": cpu, "heat": heat})
    >>> scorer.score_one({"cpu": 51, "heat": 90}) > psr.threshold(1e-4)
    True
    """

    def __init__(
        self, model: Model | None = None, time: Hashable = None, max_features: int = 100_000
    ) -> None:
        self.model, self.time, self.max_features = model, time, max_features
        self._begin(model, time, max_features)
        self._join()


class NaiveBayes(NaiveBayesCore, ModelAdapter, base.Classifier):  # type: ignore[misc]
    """A classifier with a copy of `model` for each class and feature.

    By default numbers are normal, with a weak prior from all classes together. Text features get
    an `OpenCategorical`.

    >>> fruit = psr.NaiveBayes()
    >>> basket = [(150, "red", "apple"), (8, "red", "cherry"), (170, "green", "apple")]
    >>> for grams, colour, kind in basket:
    ...     fruit.learn_one({"grams": grams, "colour": colour}, kind)
    >>> fruit.predict_one({"grams": 140, "colour": "red"})
    'apple'
    """

    def __init__(
        self, model: Model | None = None, time: Hashable = None, max_features: int = 100_000
    ) -> None:
        if isinstance(model, VectorModel) and not isinstance(model, DirichletCategorical):
            raise TypeError("NaiveBayes needs a model of single values")
        self.model, self.time, self.max_features = model, time, max_features
        self._begin(model, time, max_features)
        self._pool(model is None)

    @property
    def _multiclass(self) -> bool:
        return True

    def predict_one(self, x: Any, **kwargs: Any) -> Any:
        """The likeliest class; None before any."""
        chances = self.predict_proba_one(x, **kwargs)
        return max(chances, key=chances.__getitem__, default=None)
