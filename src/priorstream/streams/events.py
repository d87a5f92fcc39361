"""Events and rows, as columns."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import tzinfo
from typing import Any

import numpy as np
from numpy.typing import NDArray

from priorstream.inputs.numbers import floats
from priorstream.inputs.times import EARLIEST, LATEST, many_seconds
from priorstream.inputs.types import Floats, Ints, Values
from priorstream.monitor.results import Run

LARGEST_VALUE = 1e290  # so that no sum of a bucket overflows


@dataclass(frozen=True, eq=False)
class Events:
    """Checked events. Each one's key is `names[codes]`, and its value NaN if it has none."""

    times: Floats
    codes: NDArray[np.integer[Any]]
    values: Floats
    names: Sequence[Hashable]

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, rows: Any) -> Events:
        return Events(self.times[rows], self.codes[rows], self.values[rows], self.names)

    @classmethod
    def of(
        cls, times: Values, keys: Iterable[Hashable] | None, values: Values, local: tzinfo
    ) -> Events:
        moments = many_seconds(times, "time", local)
        codes, names = (np.zeros(len(moments), np.int64), [None]) if keys is None else coded(keys)
        numbers = np.full(len(moments), np.nan) if values is None else floats(values, "value")
        if not len(moments) == len(codes) == len(numbers):
            raise ValueError("times, keys and values must have the same length")
        if (bad := np.flatnonzero(abs(numbers) > LARGEST_VALUE)).size:
            raise ValueError(f"the value in row {bad[0]} is too large: {numbers[bad[0]]}")
        return cls(moments, codes, numbers, names)

    @classmethod
    def joined(cls, batches: Iterable[Events]) -> Events:
        numbers: dict[Hashable, int] = {}
        times, codes, values = [np.empty(0)], [np.empty(0, np.int32)], [np.empty(0)]
        for batch in batches:
            renumbered = [numbers.setdefault(name, len(numbers)) for name in batch.names]
            codes.append(np.array(renumbered, np.int32)[batch.codes])
            times.append(batch.times)
            values.append(batch.values)
        return cls(np.concatenate(times), np.concatenate(codes), np.concatenate(values), [*numbers])

    def unusable(self) -> NDArray[np.bool_]:
        """Which events have no time, or a value that is not finite."""
        return ~((self.times >= EARLIEST) & (self.times <= LATEST)) | (
            abs(self.values) > LARGEST_VALUE
        )

    def in_time_order(self) -> Events:
        if np.all(self.times[1:] >= self.times[:-1]):
            return self
        return self[np.argsort(self.times, kind="stable")]


def coded(keys: Iterable[Hashable]) -> tuple[Ints, list[Hashable]]:
    """Each key's position in the list of distinct keys, and that list. NaN counts as None."""
    numbers: dict[Hashable, int] = {}
    if isinstance(keys, str):
        raise TypeError(f"keys must hold one key for each event, not {keys!r:.80}")
    items = keys.tolist() if isinstance(keys, np.ndarray) else keys
    codes = [numbers.setdefault(key if key == key else None, len(numbers)) for key in items]
    return np.array(codes, np.int64), list(numbers)


@dataclass(frozen=True, eq=False)
class Rows(Run):
    """A `Run` over many keys. Incidents are numbered for each key by itself."""

    time: Floats
    key: NDArray[np.object_]

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, rows: Any) -> Rows:
        return Rows(**{f.name: getattr(self, f.name)[rows] for f in fields(self)})

    @classmethod
    def joined(cls, blocks: Iterable[Rows]) -> Rows:
        nothing = Run.of(np.empty(0), np.empty(0), np.empty((7, 0)))
        every = [cls(**vars(nothing), key=np.empty(0, object)), *blocks]
        return cls(
            **{f.name: np.concatenate([vars(b)[f.name] for b in every]) for f in fields(cls)}
        )
