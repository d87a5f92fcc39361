"""Several models of one stream, weighted by their evidence."""

from __future__ import annotations

import cython

if not cython.compiled:
    from collections.abc import Sequence
    from math import exp, isnan, log
    from typing import Any, Self

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.mixture import Mixture
    from priorstream.inputs.types import Span
    from priorstream.models.base import Model, positive
    from priorstream.models.memory import Window
    from priorstream.numerics.compound import Both


def _log_sum(logs: list[float]) -> float:
    most = max(logs)
    return most + log(sum([exp(each - most) for each in logs]))


class ModelAverage(Model):
    """Bayesian model averaging over new copies of `models`, with prior `weights`.

    The evidence starts to count once every member is proper. Give any forgetting to the average
    itself. Its `posterior` is each member's probability.

    >>> either = ps.ModelAverage([ps.NormalGamma(), ps.LogNormal()])
    >>> either.update_many(np.random.default_rng(0).lognormal(0, 1, 100))
    >>> [round(probability) for probability in either.posterior]
    [0, 1]
    """

    _support = "a value that every member accepts"

    _averages = False

    _members: list[Model]
    _weights: list[float]
    _starts: list[float]  # each member's log normaliser when the last became proper
    _shared_keyword: str

    def __init__(
        self,
        models: Sequence[Model],
        weights: Sequence[float] | None = None,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        for model in models:
            if (
                not (isinstance(model, Model) and model._averages)
                or model._settings() != model._prior()
            ):
                raise ValueError(f"cannot average {model!r:.80}: members are plain scalar models")
            if window is not None and model._sequential:
                raise ValueError(f"the evidence of {model!r} needs a half_life, not a window")
        self._members = [model.fresh() for model in models]
        self._weights = [
            positive(w, "a weight") for w in ([1] * len(models) if weights is None else weights)
        ]
        if not 2 <= len(self._members) == len(self._weights) <= 100:
            raise ValueError("an average needs 2 to 100 models, and one weight for each")
        if len({model.predictive().discrete for model in models}) > 1:
            raise ValueError(
                "a probability and a density cannot be compared: use one kind of model"
            )
        keywords = {model._keyword for model in models}
        self._shared_keyword = keywords.pop() if len(keywords) == 1 else ""
        self._starts = [0.0] * len(models)
        seen = cython.cast(Model, self._members[-1])._seen
        for member in self._members[-2::-1]:
            seen = Both(cython.cast(Model, member)._seen, seen)
        self._start(seen, half_life, window)

    @property
    def _keyword(self) -> str:  # type: ignore[override]
        return self._shared_keyword

    @property
    def models(self) -> list[Model]:
        """Copies of the members as they stand."""
        copies = [member.copy() for member in self._members]
        for twin, start in zip(copies, self._origins(), strict=True):
            cython.cast(Model, twin)._baseline = start
        return copies

    def _prior(self) -> dict[str, Any]:
        return {"models": [m.fresh() for m in self._members], "weights": list(self._weights)}

    def _needs_gil(self) -> bool:
        return True

    def _admits(self, x: float, given: float) -> bool:
        return all([cython.cast(Model, m)._admits(x, given) for m in self._members])

    def _absorb(self, x: float, w: float, given: float) -> int:
        for member in self._members:
            cython.cast(Model, member)._absorb(x, w, given)
        self._seen.weight = cython.cast(Both, self._seen).first.weight
        return 0

    def _proper(self) -> bool:
        return all([cython.cast(Model, m)._proper() for m in self._members])

    def _mark(self) -> int:
        self._starts = [cython.cast(Model, m)._log_normaliser() for m in self._members]
        self._baseline = 0.0
        return 0

    def _origins(self) -> list[float]:
        """Where the members' evidence counts from: under a window, its own first values."""
        if not isinstance(self._memory, Window):
            return self._starts
        twin = cython.cast(ModelAverage, self._window_opening())
        twin._mark()
        return twin._starts

    def _log_weights(self) -> list[float]:
        total, counting = sum(self._weights), not isnan(self._baseline) and self._proper()
        return [
            log(w / total) + (cython.cast(Model, m)._log_normaliser() - start if counting else 0.0)
            for m, w, start in zip(self._members, self._weights, self._origins(), strict=True)
        ]

    def _posterior(self) -> list[float]:
        log_weights = self._log_weights()
        total = _log_sum(log_weights)
        return [exp(log_weight - total) for log_weight in log_weights]

    def _log_evidence(self) -> float:
        return _log_sum(self._log_weights())

    def _blank(self) -> Distribution:
        return Mixture([cython.cast(Model, m)._blank() for m in self._members], self._weights)

    def _aim(self, predictive: Distribution, given: float) -> int:
        mixture = cython.cast(Mixture, predictive)
        for member, part in zip(self._members, mixture.parts, strict=True):
            cython.cast(Model, member)._aim(part, given)
        return mixture.place(self._posterior())

    def merge(self, other: Self) -> None:
        """Learn all that `other` has."""
        waiting = isnan(self._baseline)
        Model.merge(self, other)
        if waiting and not isnan(cython.cast(ModelAverage, other)._baseline):
            self._starts = list(cython.cast(ModelAverage, other)._starts)

    def revert(self, *arguments: Any, **keywords: Any) -> None:
        """Not offered."""
        raise ValueError("an average cannot take a value back; use window= to forget")

    def _state(self) -> Any:
        return Model._state(self) | {"starts": list(self._starts)}

    def _restore(self, state: Any) -> None:
        Model._restore(self, state)
        self._starts = [
            float(start) for start, _ in zip(state["starts"], self._members, strict=True)
        ]
