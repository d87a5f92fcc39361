"""A fixed set of categories, seen one at a time or as counts."""

from __future__ import annotations

from collections.abc import Hashable

import cython
import numpy as np

from priorstream.distributions.joint import Dirichlet
from priorstream.inputs.numbers import finite_array, sequence
from priorstream.inputs.stage import is_absent

if not cython.compiled:
    from collections.abc import Sequence
    from math import lgamma, nan
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.labels import Categorical
    from priorstream.distributions.vectors import DirichletCounts
    from priorstream.inputs.numbers import Column, address, wrapped
    from priorstream.inputs.types import Floats, Span, Time, Values
    from priorstream.models.base import positive
    from priorstream.models.vectors import VectorModel
    from priorstream.numerics.accumulators import plus
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.compound import Vector
    from priorstream.numerics.special import log_factorial

MOST_CATEGORIES = 100_000


class DirichletModel(VectorModel):
    """A Dirichlet prior, as if each category had been seen `alpha` times; by default, Jeffreys'."""

    _fitted = "alpha"

    _alpha: Floats
    _alpha_cells: Doubles
    _counts: Vector  # and last the sum of the log numbers of orderings
    _positions: dict[Hashable, int]

    def __init__(
        self,
        categories: int | Sequence[Hashable],
        alpha: float | Sequence[float] = 0.5,
        *,
        half_life: Span = None,
        window: Span = None,
    ) -> None:
        size = self._name_parts(categories, "categories", MOST_CATEGORIES)
        self._alpha = finite_array(alpha if np.ndim(alpha) else [alpha] * size, "alpha", (size,))
        positive(self._alpha.min(), "alpha")
        self._alpha_cells, self._counts = address(self._alpha), Vector(size + 1)
        self._positions = {name: position for position, name in enumerate(self.names)}
        self._start(self._counts, half_life, window)

    @property
    def equivalent_sample_size(self) -> float:
        return float(self._alpha.sum())

    def _prior(self) -> dict[str, Any]:
        return {"categories": self.names, "alpha": self._alpha.tolist()}

    def _seen_of(self, i: int) -> float:
        return self._alpha_cells[i] + self._counts.sums[i].value

    def _posterior(self) -> Dirichlet:
        return Dirichlet(self._alpha + self._counts.values()[:-1])

    def _proper(self) -> bool:
        return True

    def _log_normaliser(self) -> float:
        total, size = self._counts.sums[self._stage.width].value, 0.0
        for i in range(self._stage.width):
            total += lgamma(self._seen_of(i))
            size += self._seen_of(i)
        return total - lgamma(size)

    def revert(self, x: Any, w: float = 1.0, t: Time = None) -> None:  # type: ignore[override]
        """Undo an update."""
        state = self._state()
        VectorModel.revert(self, x, w, t)
        if (self._counts.values()[:-1] < 0).any():
            self._restore(state)
            raise ValueError(f"cannot revert {x!r:.80}: it was never learned")


class DirichletCategorical(DirichletModel):
    """One label at a time, from a list of `categories` or from 0 up to their number.

    A label's p-value is the total chance of those that are no likelier.

    >>> status = ps.DirichletCategorical([200, 404, 500])
    >>> status.update_many([200] * 990 + [404] * 10)
    >>> round(status.p_value(500), 4), round(status.p_value(404), 3)
    (0.0005, 0.011)
    """

    def _value(self, x: Any) -> float:
        position = self._positions.get(x) if isinstance(x, Hashable) else None
        if position is None and not is_absent(x):
            raise ValueError(f"{x!r:.80} is not one of the categories {self.names!r:.200}")
        return nan if position is None else position

    def _values(self, xs: Values) -> Column:
        labels = xs.tolist() if isinstance(xs, np.ndarray) else list(sequence(xs, "x"))
        positions = np.empty(len(labels))
        cells = address(positions)
        for row in range(len(labels)):
            try:
                cells[row] = self._value(labels[row])
            except ValueError as error:
                raise ValueError(f"row {row}: {error}") from None
        return wrapped(positions)

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._counts.add(cython.cast(cython.Py_ssize_t, x), w)
        self._counts.weight = plus(self._counts.weight, w)
        return 0

    def _blank(self) -> Distribution:
        blank = cython.cast(Categorical, Categorical.__new__(Categorical))
        blank._allocate(self._positions)
        return blank

    def _aim(self, predictive: Distribution, given: float) -> int:
        for i in range(self._stage.width):
            cython.cast(Categorical, predictive)._cells[i] = self._seen_of(i)
        cython.cast(Categorical, predictive).normalise()
        return 0

    def explain(self, x: Any, t: Time = None) -> Any:
        """Not offered."""
        raise TypeError("a label has no parts to explain")


class DirichletMultinomial(DirichletModel):
    """A count for each of the `categories` at a time. Scores judge the mix, not the total.

    >>> browsers = ps.DirichletMultinomial(["desktop", "phone", "bot"])
    >>> browsers.update_many([[50, 45, 5], [110, 85, 8], [30, 28, 2]])
    >>> next(iter(browsers.explain([48, 44, 40])))
    'bot'
    """

    _support = "counts between 0 and 1e15"

    def _admits(self, x: float, given: float) -> bool:
        for i in range(self._stage.width):
            if not 0.0 <= self._stage.row(x)[i] <= 1e15:
                return False
        return True

    def _absorb(self, x: float, w: float, given: float) -> int:
        counts, total, orderings = self._stage.row(x), 0.0, 0.0
        for i in range(self._stage.width):
            self._counts.add(i, w * counts[i])
            total += counts[i]
            orderings -= log_factorial(counts[i])
        self._counts.add(self._stage.width, w * (orderings + log_factorial(total)))
        self._counts.weight = plus(self._counts.weight, w)
        return 0

    def _blank(self) -> Distribution:
        blank = DirichletCounts(self._alpha)
        blank._stage = self._stage
        return blank

    def _aim(self, predictive: Distribution, given: float) -> int:
        for i in range(self._stage.width):
            cython.cast(DirichletCounts, predictive)._cells[i] = self._seen_of(i)
        return 0

    def predictive(self, t: Time = None, *, trials: float = 1.0) -> Any:  # type: ignore[override]
        """The distribution of the next counts, if they add up to `trials`."""
        predictive = cython.cast(DirichletCounts, VectorModel.predictive(self, t))
        predictive.trials = positive(trials, "trials")
        return predictive
