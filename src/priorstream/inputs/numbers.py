"""Numbers, singly and in columns."""

from __future__ import annotations

from collections.abc import Mapping, Set
from decimal import Decimal
from numbers import Real

import cython
import numpy as np

if not cython.compiled:
    from collections.abc import Callable
    from math import nan
    from typing import Any

    from priorstream.inputs.types import Floats
    from priorstream.numerics.c_types import Doubles

    # From Python's C interface.
    Py_buffer: Any = None
    PyBUF_SIMPLE = PyBuffer_Release = PyObject_GetBuffer = Py_buffer


def is_missing(value: object) -> bool:
    """None, and the markers of NumPy's masked arrays and of pandas."""
    return value is None or type(value).__name__ in ("MaskedConstant", "NAType", "NaTType")


def number(value: Any, name: str) -> float:
    """A real number as a float, and a missing one as NaN. Text is never taken for a number."""
    if type(value) is float:
        return value
    if type(value) is not int and not isinstance(value, float):
        if isinstance(value, np.ndarray) and value.ndim == 0:
            value = value[()]
        if is_missing(value):
            return nan
        if not isinstance(value, (Real, np.bool_, Decimal)) or isinstance(value, np.timedelta64):
            raise TypeError(f"{name} must be a number, not {value!r:.80}")
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for a float") from None


def sequence(values: Any, name: str) -> Any:
    """Anything with rows, as something that NumPy can read."""
    if hasattr(values, "__array__") or isinstance(values, (list, tuple)):
        return values
    if isinstance(values, (str, bytes, Mapping, Set)) or not hasattr(values, "__iter__"):
        raise TypeError(f"{name} must be a sequence, not {values!r:.80}")
    return list(values)


def floats(values: Any, name: str, ndim: int = 1) -> Floats:
    """A contiguous float array from any array-like, with NaN where a value is missing."""
    values = sequence(values, name)
    array = np.asanyarray(values)
    if array.ndim != ndim:
        raise ValueError(f"{name} must have {ndim} dimension(s), but has the shape {array.shape}")
    if array.dtype.kind not in "fiub":
        cells = np.array(values, object) if isinstance(values, (list, tuple)) else array
        array = np.empty(cells.shape)
        for index in np.ndindex(cells.shape):
            array[index] = number(cells[index], f"{name} in row {index[0]}")
    elif type(array) is not np.ndarray:
        array = np.ma.filled(array.astype(np.float64), nan)
    array = np.ascontiguousarray(array, np.float64)
    return array if array.flags.aligned else array.copy()


def finite_array(values: Any, name: str, shape: tuple[int, ...]) -> Floats:
    """A private copy of numbers that must all be present and have a known shape."""
    array = floats(values, name, len(shape)).copy()
    if array.shape != shape or not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite numbers in the shape {shape}, not {values!r:.80}")
    return array


def address(array: Floats) -> Doubles:
    """The memory of a contiguous float array, valid while the array lives."""
    view = cython.declare(Py_buffer)
    PyObject_GetBuffer(array, cython.address(view), PyBUF_SIMPLE)
    data: Doubles = cython.cast(cython.p_double, view.buf)
    PyBuffer_Release(cython.address(view))
    return data


class Column:
    """One number for each row of a batch, readable without the GIL. A constant takes no memory."""

    array: Floats
    rows: int
    data: Doubles
    step: int
    constant: float

    def at(self, row: int) -> float:
        return self.data[row * self.step]


def filled(value: float) -> Column:
    column = Column()
    column.constant = value
    column.data = cython.address(column.constant)
    return column


def wrapped(array: Floats) -> Column:
    column = Column()
    column.array, column.rows = array, len(array)
    column.data, column.step = address(array), 1
    return column


def beside(
    rows: int,
    values: Any,
    name: str,
    default: float,
    convert: Callable[[Any, str], Floats] | None = None,
) -> Column:
    """A column to go with `rows` values, from None, one value for all, or one for each."""
    if values is None:
        return filled(default)
    convert = convert or floats
    if (
        isinstance(values, str)
        or not hasattr(values, "__iter__")
        or getattr(values, "ndim", 1) == 0
    ):
        return filled(convert([values], name)[0])
    column = wrapped(convert(values, name))
    if column.rows != rows:
        raise ValueError(f"{name} has {column.rows} rows, but there are {rows} values")
    return column
