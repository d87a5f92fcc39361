"""How the C types in the `.pxd` files look to a type checker."""

from typing import NamedTuple, Protocol


class Doubles(Protocol):
    """A `double*`: unchecked memory that something else owns."""

    def __getitem__(self, index: int, /) -> float: ...
    def __setitem__(self, index: int, value: float, /) -> None: ...
    def __add__(self, offset: int, /) -> "Doubles": ...


class Sum(Protocol):
    """A struct, passed by value: a number held as a float and that float's rounding error."""

    value: float
    error: float


class Sums(Protocol):
    """A `Sum*`."""

    def __getitem__(self, index: int, /) -> Sum: ...
    def __setitem__(self, index: int, value: Sum, /) -> None: ...
    def __add__(self, offset: int, /) -> "Sums": ...


class Triangle(NamedTuple):
    """Where D, theta and R lie. Each row of R is `taper` cells shorter than the one before."""

    precisions: Doubles
    theta: Doubles
    factor: Doubles  # R[0, 1]
    size: int
    stride: int  # from there to R[1, 2]
    taper: int


class Octets(Protocol):
    """A `signed char*`."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...
