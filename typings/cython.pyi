"""The part of Cython's pure-Python vocabulary that priorstream uses, as mypy should see it."""

from contextlib import AbstractContextManager
from typing import Any, TypeVar

_T = TypeVar("_T")

compiled: bool
double: Any  # also subscripted, to declare an array
p_double: Any
p_float: Any
p_char: Any
p_schar: Any
p_void: Any
schar: type[int]
bint: type[bool]
NULL: Any
size_t: type[int]
Py_ssize_t: type[int]
gil: AbstractContextManager[None]
nogil: AbstractContextManager[None]

def address(value: object) -> Any: ...
def cast(kind: type[_T], value: object) -> _T: ...
def declare(kind: Any) -> Any: ...
def sizeof(value: object) -> int: ...
