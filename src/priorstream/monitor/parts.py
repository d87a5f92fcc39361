"""What the monitor's parts share: state that is saved by the names of its fields."""

from __future__ import annotations

from functools import cache
from types import GetSetDescriptorType

import cython
import numpy as np

if not cython.compiled:
    from typing import Any

    from priorstream.numerics.c_types import Doubles, Octets

    # From Python's C interface.
    PyMem_Calloc: Any = None
    PyMem_Free = memcpy = PyMem_Calloc

_DTYPES = {1: "i1", 4: "f4", 8: "f8"}


def index(position: float, size: int) -> int:
    """A position in a table that is in bounds whatever a damaged state may hold."""
    return cython.cast(cython.Py_ssize_t, min(position, size - 1.0)) if position > 0.0 else 0


def clip(x: float, limit: float) -> float:
    return min(max(x, -limit), limit)


class Table:
    """`size` zeros of `width` bytes each. A NumPy array's own header would outweigh most."""

    size: int
    width: int
    doubles: Doubles
    singles: Doubles
    octets: Octets

    def __init__(self, size: int, width: int) -> None:
        """`__cinit__` does the work, which happens exactly once."""

    def __cinit__(self, size: int, width: int) -> None:
        self.size, self.width = max(size, 1), width
        cells = PyMem_Calloc(self.size, self.width)
        if cells is cython.NULL:
            raise MemoryError
        self.doubles = cython.cast(cython.p_double, cells)
        self.singles = cython.cast(cython.p_float, cells)
        self.octets = cython.cast(cython.p_schar, cells)

    def __dealloc__(self) -> None:
        PyMem_Free(self.octets)

    def _padded(self, raw: bytes) -> bytes:
        return raw.ljust(self.size * self.width, b"\0")

    def dump(self) -> bytes:
        """The cells, little-endian, without the zeros at the end."""
        raw = cython.cast(cython.p_char, self.octets)[: self.size * self.width]
        return _reordered(raw, self.width).rstrip(b"\0")

    def array(self) -> Any:
        """A copy of the cells."""
        return np.frombuffer(self._padded(self.dump()), f"<{_DTYPES[self.width]}").astype(float)

    def restore(self, saved: bytes) -> None:
        if not isinstance(saved, bytes) or len(saved) > self.size * self.width:
            raise ValueError(f"a table of the monitor has room for {self.size * self.width} bytes")
        raw = _reordered(self._padded(saved), self.width)
        memcpy(self.octets, cython.cast(cython.p_char, raw), self.size * self.width)


def _reordered(raw: bytes, width: int) -> bytes:
    return raw if np.little_endian else np.frombuffer(raw, _DTYPES[width]).byteswap().tobytes()


@cache
def field_names(kind: type) -> tuple[str, ...]:
    return tuple([n for n, field in vars(kind).items() if type(field) is GetSetDescriptorType])


class Part:
    """A piece of the monitor. Its state is the fields that its `.pxd` makes public.

    They are numbers, lists of numbers, tables and other parts. Zeros and None are left out.
    """

    def blank(self, name: str) -> Any:
        """What to restore a table or a part into, where a new object has None."""
        raise ValueError(f"the monitor's {name!r} does not fit the rest of its state")

    def derive(self) -> None:
        """Work out the private fields, once the public ones have been restored."""

    def dump(self) -> dict[str, Any]:
        state = {}
        for name in field_names(type(self)):  # type: ignore[arg-type]
            value = getattr(self, name)
            if isinstance(value, (Part, Table)):
                value = value.dump()
            if any(value) if type(value) is list else value:
                state[name] = int(value) if type(value) is float and _is_whole(value) else value
        return state

    def restore(self, state: dict[str, Any]) -> None:
        names = field_names(type(self))  # type: ignore[arg-type]
        if unknown := state.keys() - set(names):
            raise ValueError(f"the monitor has no field {min(unknown)!r:.80}")
        nested = []
        for name in names:
            own = getattr(self, name)
            if own is None or isinstance(own, (Part, Table)):
                nested.append(name)
            else:
                setattr(self, name, state.get(name, [0] * len(own) if type(own) is list else 0))
        for name in nested:
            if name in state:
                if getattr(self, name) is None:
                    setattr(self, name, self.blank(name))
                getattr(self, name).restore(state[name])
        self.derive()


def _is_whole(value: float) -> bool:
    return value.is_integer() and abs(value) < 1e15
