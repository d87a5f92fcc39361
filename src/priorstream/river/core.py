"""The compiled half of `Regressor` and `Scorer`: River's verbs, sent to the right model."""

from __future__ import annotations

from collections import OrderedDict

import cython
import numpy as np

if not cython.compiled:
    from collections.abc import Hashable, Mapping
    from math import isnan
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.inputs.numbers import number
    from priorstream.inputs.types import Side, Time, Value, Values
    from priorstream.models.base import Model
    from priorstream.monitor.monitor import Monitor
    from priorstream.numerics.special import LN10
    from priorstream.state.saved import Saved

    Features = Mapping[Hashable, Any] | None


def squashed(score: float) -> float:
    """A score within [0, 1), as River's filters expect."""
    return min(score / (score + 0.2), 0.9999999999999999)


def plain_key(value: Any) -> Any:
    """NaN differs from itself, so as a key it would start a new model every time."""
    return None if isinstance(value, (float, np.floating)) and value != value else value


class Keyed(Saved):
    """One model, or one for each key. Past `max_keys`, the one that learned longest ago goes."""

    _template: Saved
    _only: Saved
    _models: OrderedDict[Hashable, Saved]
    _by: Any
    _time_feature: Hashable
    _exposure_feature: Hashable
    _max_keys: int
    _scratch: Distribution

    def _begin(
        self, model: Saved, by: Any, time: Hashable, exposure: Hashable, max_keys: int
    ) -> None:
        if max_keys < 1:
            raise ValueError(f"max_keys must be at least 1, not {max_keys!r}")
        self._template, self._only, self._models = model.copy(), model.copy(), OrderedDict()
        self._by = tuple(by) if isinstance(by, list) else by
        self._time_feature, self._exposure_feature, self._max_keys = time, exposure, max_keys
        if isinstance(model, Model):
            self._scratch = cython.cast(Model, model)._blank()

    def _key(self, x: Any) -> Hashable:
        if self._by is None or x is None:
            return None
        if isinstance(self._by, tuple):
            return tuple([plain_key(x.get(name)) for name in self._by])
        key: Hashable = plain_key(x.get(self._by))
        return key

    def _reader(self, x: Features) -> Saved:
        return self._only if self._by is None else self._models.get(self._key(x), self._template)

    def _learner(self, key: Hashable) -> Saved:
        if self._by is None:
            return self._only
        model = self._models.get(key)
        return self._template.copy() if model is None else model

    def _keep(self, key: Hashable, model: Saved) -> int:
        if self._by is not None:
            self._models[key] = model
            self._models.move_to_end(key)
            if len(self._models) > self._max_keys:
                self._models.popitem(last=False)
        return 0

    def _or_feature(self, passed: Any, x: Features, name: Hashable) -> Any:
        return passed if name is None or passed is not None or x is None else x.get(name)

    def _learn(self, x: Features, y: Any, w: float, t: Time, exposure: Value) -> int:
        if self._time_feature is not None or self._exposure_feature is not None:
            t = self._or_feature(t, x, self._time_feature)
            exposure = self._or_feature(exposure, x, self._exposure_feature)
        key = None if self._by is None else self._key(x)
        model, weight = self._learner(key), number(w, "w")
        if self._scratch is not None:
            cython.cast(Model, model)._update(y, weight, t, exposure)
        elif weight == 1.0:
            cython.cast(Monitor, model)._step(y, t, exposure, None, True)
        else:
            raise ValueError(f"a Monitor takes no weights, but got w={w!r}")
        if self._by is not None and key not in self._models and plain_key(y) is None:
            return 0  # it must not push out a key that has learned something
        return self._keep(key, model)

    def _aim(self, predictive: Distribution, x: Features, t: Time, exposure: Value) -> int:
        t = self._or_feature(t, x, self._time_feature)
        exposure = self._or_feature(exposure, x, self._exposure_feature)
        return cython.cast(Model, self._reader(x))._forecast(predictive, t, exposure)

    def learn_one(
        self, x: Features, y: Any, w: float = 1.0, t: Time = None, exposure: Value = None
    ) -> None:
        """Learn the target `y`. The features serve only as the key, the time and the exposure."""
        self._learn(x, y, w, t, exposure)

    def model_for(self, x: Features = None) -> Any:
        """The live model that these features lead to; a copy of the prior if there is none yet."""
        model = self._reader(x)
        return model.copy() if model is self._template else model

    def _starting_model(self) -> Saved:
        return self._template.copy()

    def _state(self) -> Any:
        if self._by is None:
            return [[None, self._only._state()]]
        return [[key, model._state()] for key, model in self._models.items()]

    def _restore(self, state: Any) -> None:
        for key, learned in state:
            model = self._template.fresh()
            model._restore(learned)
            if self._by is None:
                self._only = model
            self._keep(key, model)


class RegressorCore(Keyed):
    def predict_one(self, x: Features, t: Time = None, exposure: Value = None) -> float:
        """The predictive mean; 0.0 while the posterior is improper."""
        self._aim(self._scratch, x, t, exposure)
        expected = self._scratch._expected() if self._scratch.proper else 0.0
        return 0.0 if isnan(expected) else expected

    def predict_dist_one(self, x: Features, t: Time = None, exposure: Value = None) -> Any:
        """The whole predictive distribution."""
        predictive = cython.cast(Model, self._template)._blank()
        self._aim(predictive, x, t, exposure)
        return predictive

    def _learn_rows(self, keys: list[Any], y: Values, w: Values, t: Values, extra: Values) -> None:
        template = cython.cast(Model, self._template)
        if self._by is None:
            keyword = {} if extra is None else {template._keyword or "exposure": extra}
            cython.cast(Model, self._only).update_many(y, w, t, **keyword)
            return
        batch = template._batch(template._values(y), w, t, extra)
        for row, key in enumerate([self._key(x) for x in keys]):
            model = cython.cast(Model, self._learner(key))
            model._learn(batch.x.at(row), batch.w.at(row), batch.t.at(row), batch.given.at(row))
            if not isnan(batch.x.at(row)) or key in self._models:
                self._keep(key, model)


class ScorerCore(Keyed):
    _side: int
    _ordered: bool

    def _watch(self, side: Side) -> None:
        self._ordered = getattr(self._only, "_ordered", True)
        self._side = cython.cast(Model, self._only)._side(side) if self._scratch is not None else 0

    def score_one(
        self, x: Features, y: Any, t: Time = None, exposure: Value = None, **kwargs: Any
    ) -> float:
        """score / (score + 0.2), where the score is -log10 of the p-value of `y`.

        A pipeline passes `y` on only to a step that takes `**kwargs`; they are not used.
        """
        if self._time_feature is not None or self._exposure_feature is not None:
            t = self._or_feature(t, x, self._time_feature)
            exposure = self._or_feature(exposure, x, self._exposure_feature)
        model = self._reader(x)
        if self._scratch is not None:
            pair = cython.cast(Model, model)
            scratch = self._scratch if self._ordered else pair._blank()  # labels are staged by each
            score = pair._surprise(scratch, y, self._side, t, exposure)
        else:
            score = cython.cast(Monitor, model)._step(y, t, exposure, None, False).surprise / LN10
        return squashed(score)
