"""Labels from a vocabulary that is not known in advance."""

from __future__ import annotations

from collections.abc import Hashable

import cython
import numpy as np

from priorstream.inputs.numbers import sequence
from priorstream.inputs.stage import is_absent

if not cython.compiled:
    from math import lgamma, log, nan
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.labels import OpenLabels
    from priorstream.inputs.numbers import Column, wrapped
    from priorstream.inputs.types import Span, Time, Values
    from priorstream.models.base import Model, hyperparameter, positive
    from priorstream.numerics.labels import LabelCounts
    from priorstream.numerics.special import log_rising


class OpenCategorical(Model):
    """Any hashable labels, under a Pitman-Yor prior that keeps mass for those not yet seen.

    Each label gives up `discount` of its first count to the unseen, who also have `concentration`
    counts of their own. So a stream that often brings new labels is not surprised by another.
    An unseen label's probability is that of any unseen label. Past `max_labels` it raises.

    >>> agents = ps.OpenCategorical()
    >>> agents.update_many(["firefox"] * 700 + ["chrome"] * 1299)
    >>> round(agents.p_value("sqlmap"), 4)
    0.001
    """

    _ordered = False
    _averages = False

    _concentration: float
    _discount: float
    _max_labels: float
    _counts: LabelCounts
    _staged: list[Hashable]

    def __init__(
        self,
        concentration: float = 1.0,
        discount: float = 0.5,
        max_labels: int = 1_000_000,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        self._concentration = positive(concentration, "concentration")
        self._discount = hyperparameter(discount, "discount", 0.0)
        self._max_labels = positive(max_labels, "max_labels")
        if self._discount >= 1.0:
            raise ValueError(f"discount must be below 1, not {discount!r}")
        self._counts, self._staged = LabelCounts(), [None]
        self._start(self._counts, half_life, window)

    def _prior(self) -> dict[str, Any]:
        limit = int(self._max_labels)
        return {
            "concentration": self._concentration,
            "discount": self._discount,
            "max_labels": limit,
        }

    def _needs_gil(self) -> bool:
        return True

    def _value(self, x: Any) -> float:
        hash(x)
        self._staged[:] = [x]
        return nan if type(x) is not str and is_absent(x) else 0.0

    def _values(self, xs: Values) -> Column:
        labels = xs.tolist() if isinstance(xs, np.ndarray) else list(sequence(xs, "x"))
        for row, label in enumerate(labels):
            if not isinstance(label, Hashable):
                raise TypeError(f"the label in row {row} cannot be hashed: {label!r:.80}")
        self._make_room(labels)
        self._staged[:] = labels
        rows = [nan if type(x) is not str and is_absent(x) else row for row, x in enumerate(labels)]
        return wrapped(np.array(rows, np.float64))

    def _make_room(self, labels: list[Hashable]) -> None:
        if len(self._counts.counts) + len(labels) > self._max_labels and self._memory is None:
            new = {x for x in labels if x not in self._counts.counts and not is_absent(x)}
            if len(self._counts.counts) + len(new) > self._max_labels:
                raise ValueError(
                    f"there would be more than max_labels={self._max_labels:,.0f} labels; "
                    "raise it, or forget by window= or half_life="
                )

    def _absorb(self, x: float, w: float, given: float) -> int:
        if len(self._counts.counts) >= self._max_labels:
            self._make_room([self._staged[int(x)]])
        return self._counts.add(self._staged[cython.cast(cython.Py_ssize_t, x)], w)

    def _blank(self) -> Distribution:
        blank = OpenLabels([], self._concentration, self._discount)
        blank._staged = self._staged
        return blank

    def _aim(self, predictive: Distribution, given: float) -> int:
        # The counts are lent, not copied, unless they are about to be wound back.
        timed = self._memory is not None and self._memory.timed
        counts = self._counts.copy() if timed else self._counts
        cython.cast(OpenLabels, predictive)._counts = cython.cast(LabelCounts, counts)
        return 0

    def predictive(self, t: Time = None) -> Any:  # type: ignore[override]
        """The distribution of the next label."""
        return Model.predictive(self, t).copy()

    def _posterior(self) -> Any:
        """The chances have no finite list of hyperparameters, so this is their mean."""
        return self.predictive()

    def _proper(self) -> bool:
        return True

    def _log_normaliser(self) -> float:
        labels, alpha, discount = self._counts.distinct, self._concentration, self._discount
        total = -log_rising(alpha, self._counts.weight.value)
        total += (
            labels * log(discount) + log_rising(alpha / discount, labels)
            if discount
            else labels * log(alpha)
        )
        repeats = [
            lgamma(c - discount) - lgamma(1.0 - discount)
            for c in self._counts.counts.values()
            if c > 1.0
        ]
        return total + sum(repeats)
