"""The compiled halves of the adapters that keep one model for each feature."""

from __future__ import annotations

import cython

from priorstream.inputs.stage import is_absent
from priorstream.models.dirichlet import DirichletCategorical

if not cython.compiled:
    from collections.abc import Hashable, Mapping
    from math import exp, inf, isnan, log, sqrt
    from typing import Any

    from priorstream.distributions.base import BOTH, Distribution
    from priorstream.distributions.real import StudentT
    from priorstream.inputs.numbers import number
    from priorstream.inputs.types import Time
    from priorstream.models.base import Model
    from priorstream.models.normal_gamma import NormalGamma
    from priorstream.models.vectors import VectorModel
    from priorstream.models.vocabulary import OpenCategorical
    from priorstream.numerics.moments import Moments
    from priorstream.numerics.special import LN10
    from priorstream.river.core import squashed
    from priorstream.state.saved import Saved

    Features = Mapping[Hashable, Any]

# How many values the spread of all classes is worth to each class.
PRIOR_SHARE = 0.1


class Feature:
    """One feature's models, and a distribution for them to aim."""

    template: Model
    scratch: Distribution
    overall: Model
    by_class: list[Model]
    # The value that has just been checked, as it came and as `overall` takes it.
    raw: Any
    value: float

    def __init__(self, template: Model) -> None:
        self.template = template
        self.hold([template.copy()])

    def hold(self, models: list[Model]) -> None:
        self.overall, self.by_class = models[0], models[1:]
        self.scratch = self.overall._blank()  # it reads labels from where `overall` stages them

    def dump(self, usual: Model) -> list[Any]:
        return [
            self.template is not usual,
            [model._state() for model in [self.overall, *self.by_class]],
        ]


class PerFeature(Saved):
    """Text gets an `OpenCategorical`, and anything else a copy of the model."""

    _template: Model
    _for_text: Model
    _features: dict[Hashable, Feature]
    _time_feature: Hashable
    _max_features: int

    def _begin(self, model: Model | None, time: Hashable, max_features: int) -> None:
        if not (model is None or isinstance(model, Model)):
            raise TypeError(f"{type(self).__name__} needs a conjugate model, not {model!r:.80}")
        self._template = NormalGamma() if model is None else model.copy()
        settings = self._template._settings()
        forgetting = {name: settings[name] for name in ("half_life", "window") if name in settings}
        self._for_text = (
            OpenCategorical(**forgetting) if self._template._ordered else self._template
        )
        self._features, self._time_feature, self._max_features = {}, time, max_features

    def _starting_model(self) -> Model:
        return self._template.copy()

    def _when(self, x: Features, t: Time) -> Any:
        return t if t is not None or self._time_feature is None else x.get(self._time_feature)

    def _checked(self, x: Features, w: float) -> list[Feature]:
        """The features that have a value, once all have been found fit to learn."""
        found = []
        new: dict[Hashable, Feature] = {}
        for name, value in x.items():
            if self._time_feature is not None and name == self._time_feature:
                continue
            feature = cython.cast(Feature, self._features.get(name))
            if feature is None:
                if is_absent(value):
                    continue
                feature = new[name] = Feature(
                    self._for_text if isinstance(value, (str, bool)) else self._template
                )
            try:
                feature.raw, feature.value = value, feature.overall._value(value)
                feature.overall._check(feature.value, w, 1.0, -1)
            except (TypeError, ValueError) as error:
                raise type(error)(f"feature {name!r}: {error}") from None
            found.append(feature)
        if new:
            if len(self._features) + len(new) > self._max_features:
                raise ValueError(
                    f"there would be more than max_features={self._max_features:,} features"
                )
            self._features.update(sorted(new.items(), key=_name))
        return found

    def _state(self) -> Any:
        return [
            [name, *cython.cast(Feature, feature).dump(self._template)]
            for name, feature in self._features.items()
        ]

    def _restore(self, state: Any) -> None:
        for name, is_text, learned in state:
            feature = Feature(self._for_text if is_text else self._template)
            self._features[name] = feature
            models = [feature.template.fresh() for _ in learned]
            for model, own in zip(models, learned, strict=True):
                model._restore(own)
            feature.hold(models)


def _name(entry: tuple[Hashable, Feature]) -> str:
    return repr(entry[0])


class FeatureScorerCore(PerFeature):
    _joint: Feature | None

    def _join(self) -> None:
        if isinstance(self._template, VectorModel) and not isinstance(
            self._template, DirichletCategorical
        ):
            self._joint = self._features[None] = Feature(self._template)

    def learn_one(self, x: Features, w: float = 1.0, t: Time = None) -> None:
        """Learn every feature, or none if one is refused."""
        weight, t = number(w, "w"), self._when(x, t)
        if self._joint is not None:
            self._joint.overall._update(x, weight, t, None)
            return
        when = self._template._time(t)
        for entry in self._checked(x, weight):
            feature = cython.cast(Feature, entry)
            feature.overall._learn(feature.value, weight, when, 1.0)

    def score_one(self, x: Features, t: Time = None) -> float:
        """score / (score + 0.2), for the harmonic mean of the features' p-values."""
        t = self._when(x, t)
        if self._joint is not None:
            return squashed(self._joint.overall._surprise(self._joint.scratch, x, BOTH, t, None))
        highest, total, count = 0.0, 0.0, 0.0
        for name, entry in self._features.items():
            feature, value = cython.cast(Feature, entry), x.get(name)
            if value is not None:
                score = LN10 * feature.overall._surprise(feature.scratch, value, BOTH, t, None)
                if score > highest:
                    highest, total = score, total * exp(highest - score)
                total += exp(score - highest)
                count += 1.0
        return squashed(max(highest + log(total / count), 0.0) / LN10) if count else 0.0

    def explain_one(self, x: Features, t: Time = None) -> dict[Hashable, float]:
        """Each feature's own score, or its deviation under a joint model; the largest first."""
        t = self._when(x, t)
        if self._joint is not None:
            return cython.cast(VectorModel, self._joint.overall).explain(x, t)
        scores = [
            (name, cython.cast(Feature, f).overall.score(x.get(name), t=t))
            for name, f in self._features.items()
        ]
        return dict(sorted(scores, key=_score, reverse=True))

    def _restore(self, state: Any) -> None:
        PerFeature._restore(self, state)
        if self._joint is not None:
            self._joint = self._features[None]


def _score(entry: tuple[Hashable, float]) -> float:
    return entry[1]


class NaiveBayesCore(PerFeature):
    _classes: dict[Hashable, int]
    _class_weights: list[float]
    _pools: bool

    def _pool(self, pools: bool) -> None:
        self._classes, self._class_weights, self._pools = {}, [], pools

    def learn_one(self, x: Features, y: Hashable, w: float = 1.0, t: Time = None) -> None:
        """Learn every feature, or none if one is refused."""
        weight, t, known = number(w, "w"), self._when(x, t), y in self._classes
        self._template._time(t)
        self._template._check(float("nan"), weight, 1.0, -1)
        if is_absent(y):
            return
        found = self._checked(x, weight)
        if not known:
            self._classes[y] = len(self._class_weights)
            self._class_weights.append(0.0)
        position = self._classes[y]
        self._class_weights[position] += weight
        for entry in found:
            feature = cython.cast(Feature, entry)
            while len(feature.by_class) <= position:
                feature.by_class.append(feature.template.copy())
            feature.overall._update(feature.raw, weight, t, None)
            cython.cast(Model, feature.by_class[position])._update(feature.raw, weight, t, None)

    def predict_proba_one(self, x: Features, t: Time = None) -> dict[Hashable, float]:
        """The probability of each class seen so far."""
        t = self._when(x, t)
        logs = [log(weight + 0.5) for weight in self._class_weights]
        for name, feature in self._features.items():
            raw = x.get(name)
            if raw is not None:
                self._weigh(feature, raw, t, logs)
        most = max(logs, default=0.0)
        odds = [exp(each - most) for each in logs]
        total = sum(odds)
        return {label: odds[position] / total for label, position in self._classes.items()}

    def _weigh(self, feature: Feature, raw: Any, t: Time, logs: list[float]) -> int:
        value = feature.overall._value(raw)
        feature.overall._check(value, 1.0, 1.0, -1)
        if isnan(value) or not feature.overall._proper():
            return 0
        if t is not None:
            feature.overall._look(feature.scratch, t, 1.0)
            if not feature.scratch.proper:  # it has all been forgotten since
                return 0
        for position in range(len(logs)):
            model = feature.template
            if position < len(feature.by_class):
                model = feature.by_class[position]
            if self._pools and feature.template is self._template:
                _aim_pooled(
                    cython.cast(StudentT, feature.scratch),
                    cython.cast(NormalGamma, model)._moments,
                    cython.cast(NormalGamma, feature.overall)._moments,
                )
            else:
                # A class that knows too little of this feature is taken to be like all classes.
                model._look(feature.scratch, t, 1.0)
                if not feature.scratch.proper:
                    feature.overall._look(feature.scratch, t, 1.0)
            logs[position] += (
                max(feature.scratch._log_density(value), -1e300) if feature.scratch.proper else -inf
            )
        return 0

    def _state(self) -> Any:
        return {
            "features": PerFeature._state(self),
            "classes": [[*c] for c in zip(self._classes, self._class_weights, strict=True)],
        }

    def _restore(self, state: Any) -> None:
        PerFeature._restore(self, state["features"])
        weights = dict(state["classes"])
        self._classes = {label: position for position, label in enumerate(weights)}
        self._class_weights = [float(weight) for weight in weights.values()]


def _aim_pooled(predictive: StudentT, own: Moments, overall: Moments) -> None:
    """A class's predictive under a weak prior from all classes, so that no variance is ever 0."""
    n, variance = own.weight.value, overall.squares / overall.weight.value
    root = own.root_squares() * overall.per_unit
    spread = sqrt(
        (root * root + PRIOR_SHARE * variance) / (n + PRIOR_SHARE) * (1.0 + 1.0 / (n + 1.0))
    )
    mean = own.mean if n > 0.0 else overall.mean
    predictive.place(n + 1.0, mean.value, mean.error, spread / overall.per_unit)
