"""What the models of vectors share."""

from __future__ import annotations

import cython

from priorstream.inputs.stage import named

if not cython.compiled:
    from collections.abc import Hashable, Sequence
    from typing import Any

    from priorstream.inputs.numbers import Column
    from priorstream.inputs.stage import Stage
    from priorstream.inputs.types import Time, Values
    from priorstream.models.base import Model


class VectorModel(Model):
    """Each value is a sequence of numbers, or a mapping from the names of its parts."""

    _ordered = False
    _averages = False

    _stage: Stage

    def _name_parts(self, parts: int | Sequence[Hashable], name: str, most: int) -> int:
        if self._stage is not None:
            raise TypeError("a model can be initialised only once")
        self._stage = Stage(named(parts, name, most))
        return self._stage.width

    @property
    def names(self) -> list[Hashable]:
        return list(self._stage.names)

    def _value(self, x: Any) -> float:
        return self._stage.one(x)

    def _values(self, xs: Values) -> Column:
        return self._stage.many(xs)

    def _shown(self, x: float) -> object:
        return self._stage.shown(x)

    def _needs_gil(self) -> bool:
        return True

    def explain(self, x: Any, t: Time = None) -> dict[Hashable, float]:
        """Which parts of `x` drive its score: a signed deviation for each, the largest first."""
        deviates = zip(self.names, self.predictive(t).deviates(x).tolist(), strict=True)
        return dict(sorted(deviates, key=_size, reverse=True))


def _size(entry: tuple[Hashable, float]) -> float:
    return abs(entry[1])
