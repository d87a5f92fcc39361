"""Distributions of labels. A label's p-value is the total chance of those no likelier."""

from __future__ import annotations

from math import fsum

import cython
import numpy as np

from priorstream.inputs.numbers import finite_array

if not cython.compiled:
    from collections.abc import Hashable, Sequence
    from math import fabs, inf, log, nan
    from typing import Any

    from priorstream.distributions.base import DENSITY, LOG_DENSITY, Distribution
    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.labels import LabelCounts


class LabelDistribution(Distribution):
    """`pmf` takes a label, or a list or array of them."""

    _ordered = False

    def chances(self) -> dict[Hashable, float]:
        """The probability of each known label."""
        raise NotImplementedError

    def log_chance(self, label: Hashable) -> float:
        raise NotImplementedError

    def _map(self, function: int, x: Any) -> Any:
        if function not in (DENSITY, LOG_DENSITY):
            raise TypeError("labels have no order")
        many = isinstance(x, (list, np.ndarray))
        logs = np.array([self.log_chance(label) for label in (x if many else [x])])
        results = np.exp(logs) if function == DENSITY else logs
        return results if many else float(results[0])

    def mode(self) -> Any:
        chances = self.chances()
        return max(chances, key=chances.__getitem__, default=None)

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        """None stands for a label that has not been seen."""
        chances = self.chances()
        labels = np.fromiter([*chances, None], object)
        weights = [*chances.values(), max(1.0 - fsum(chances.values()), 0.0)]
        return labels[rng.choice(len(labels), size, p=weights)]

    def to_scipy(self) -> Any:
        """Over the positions of the labels, with the unseen last."""
        from scipy import stats

        weights = [*self.chances().values(), max(1.0 - fsum(self.chances().values()), 0.0)]
        return stats.rv_discrete(values=(range(len(weights)), weights))()


class Categorical(LabelDistribution):
    """A fixed list of labels, with probabilities in proportion to `weights`."""

    _positions: dict[Hashable, int]
    _array: Floats
    _cells: Doubles
    _size: int

    def __init__(self, labels: Sequence[Hashable], weights: Any) -> None:
        self._allocate({label: position for position, label in enumerate(labels)})
        self._array[:] = finite_array(weights, "weights", (self._size,))
        self.normalise()

    def _allocate(self, positions: dict[Hashable, int]) -> int:
        self._positions, self._size, self._array = (
            positions,
            len(positions),
            np.empty(len(positions)),
        )
        self._cells, self.discrete = address(self._array), True
        return 0

    def normalise(self) -> None:
        total = 0.0
        for i in range(self._size):
            total += self._cells[i] if self._cells[i] >= 0.0 else nan
        for i in range(self._size if fabs(total - 1.0) > 1e-12 else 0):
            self._cells[i] /= total
        self.proper = total > 0.0

    def _settings(self) -> dict[str, Any]:
        return {"labels": list(self._positions), "weights": self._array.tolist()}

    def chances(self) -> dict[Hashable, float]:
        return dict(zip(self._positions, self._array.tolist(), strict=True))

    def log_chance(self, label: Hashable) -> float:
        position = self._positions.get(label)
        return -inf if position is None else log(self._array[position])

    def _log_density(self, x: float) -> float:
        return log(self._cells[cython.cast(cython.Py_ssize_t, x)])

    def _log_p_value(self, x: float, side: int) -> float:
        own, total = self._cells[cython.cast(cython.Py_ssize_t, x)] * (1.0 + 1e-12), 0.0
        for i in range(self._size):
            total += self._cells[i] if self._cells[i] <= own else 0.0
        return log(total) if total < 1.0 - 1e-12 else 0.0


class OpenLabels(LabelDistribution):
    """The labels seen so far, as (label, count) pairs, and the chance of any other."""

    concentration: float
    discount: float
    _counts: LabelCounts
    _staged: list[Hashable]

    def __init__(self, counts: Any, concentration: float, discount: float) -> None:
        self.concentration, self.discount = concentration, discount
        self._counts, self._staged = LabelCounts(), []
        for label, count in counts:
            self._counts.add(label, count)
        self.discrete, self.proper = True, self.concentration > 0.0 and 0.0 <= self.discount < 1.0

    def _settings(self) -> dict[str, Any]:
        counts = [[*entry] for entry in self._counts.counts.items()]
        return {"counts": counts, "concentration": self.concentration, "discount": self.discount}

    def _chance(self, count: float) -> float:
        """Of a label with this count or, for 0, of all the unseen together."""
        share = count - self.discount * min(count, 1.0)
        if count == 0.0:
            share = self.concentration + self.discount * self._counts.distinct
        return share / (self._counts.weight.value + self.concentration)

    @property
    def unseen(self) -> float:
        """The chance that the next label is new."""
        return self._chance(0.0)

    def chances(self) -> dict[Hashable, float]:
        return {label: self._chance(count) for label, count in self._counts.counts.items()}

    def log_chance(self, label: Hashable) -> float:
        return log(self._chance(self._counts.counts.get(label, 0.0)))

    def _log_density(self, x: float) -> float:
        return self.log_chance(self._staged[int(x)])

    def _log_p_value(self, x: float, side: int) -> float:
        return log(min(self._no_likelier(self._counts.counts.get(self._staged[int(x)], 0.0)), 1.0))

    def _no_likelier(self, own: float) -> float:
        sizes = self._counts.sizes.items()
        return fsum([self._chance(0.0), *[self._chance(c) * n for c, n in sizes if c <= own]])
