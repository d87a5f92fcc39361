"""The protocol behind saving, pickling, copying and `repr`."""

from __future__ import annotations

import cython

from priorstream.state.signatures import FromSource

if not cython.compiled:
    from typing import Any, Self, TypeVar

    _S = TypeVar("_S", bound="Saved")


class Saved:
    """An object that is wholly described by its constructor's arguments and what it has learned."""

    __signature__ = FromSource()

    def _settings(self) -> dict[str, Any]:
        """The constructor's arguments."""
        return {}

    def _state(self) -> Any:
        """What has been learned, sharing nothing mutable with the object."""
        return None

    def _restore(self, state: Any) -> None:
        """Take up a state on a new object. It may come from a file, so trust none of it."""

    def fresh(self) -> Self:
        """A new object with the same settings that has learned nothing."""
        return type(self)(**self._settings())

    def copy(self) -> Self:
        """An independent copy, including what has been learned."""
        return rebuild(type(self), self._settings(), self._state())

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild, (type(self), self._settings(), self._state())

    def __repr__(self) -> str:
        settings = [f"{k}={v!r}" for k, v in self._settings().items() if v is not None]
        return f"{type(self).__name__}({', '.join(settings)})"


def rebuild(kind: type[_S], settings: dict[str, Any], state: Any) -> _S:
    restored = kind(**settings)
    restored._restore(state)
    return restored
