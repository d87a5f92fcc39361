"""What every River adapter shares: saving by River's parameters, and reading dataframes."""

from __future__ import annotations

import inspect
from typing import Any

import narwhals as nw
import numpy as np
from river import base

from priorstream.state.saved import Saved


class Adapter(Saved):
    """River keeps each constructor argument under its own name, which is all that saving needs."""

    def _settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def __repr__(self) -> str:
        return base.Base.__repr__(self)  # type: ignore[arg-type]


class ModelAdapter(Adapter):
    """An adapter whose first argument is a model, which it copies and never changes."""

    model: Any

    def _starting_model(self) -> Saved:
        raise NotImplementedError

    def _settings(self) -> dict[str, Any]:
        # The caller may since have taught the model that was passed in.
        return super()._settings() | {"model": self.model and self._starting_model()}


def rows_of(X: Any, names: list[Any] | None = None) -> list[dict[Any, Any]]:
    """A dataframe of any library as River's dicts, with only the named columns if any are."""
    frame = nw.from_native(X, eager_only=True)
    names = [name for name in frame.columns if names is None or name in names]
    columns = [frame.get_column(name) for name in names]
    cells = [[None if gap else cell for cell, gap in zip(c, c.is_null(), strict=True)]
             if c.null_count() else c.to_list() for c in columns]  # fmt: skip
    if not names:
        return [{}] * len(frame)
    return [dict(zip(names, row, strict=True)) for row in zip(*cells, strict=True)]


def series_like(X: Any, values: Any) -> Any:
    """Predictions as a series of the same library as `X`, and with its index."""
    frame = nw.from_native(X, eager_only=True)
    series = nw.new_series("prediction", np.asarray(values), backend=frame.implementation)
    native = series.to_native()
    if (index := nw.maybe_get_index(frame)) is not None:
        native.index = index
    return native


def check_lengths(X: Any, y: Any) -> None:
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows, but y has {len(y)}")
