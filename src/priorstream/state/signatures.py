"""Constructor signatures for `help` and notebooks, which Cython does not give compiled classes."""

from __future__ import annotations

import inspect
import sys
from functools import cache
from pathlib import Path


class FromSource:
    """A `__signature__` that is read from the `.py` file beside the compiled module."""

    def __get__(self, instance: object, kind: type) -> inspect.Signature | None:
        owner = next(base for base in kind.__mro__ if "__init__" in vars(base))
        if instance is not None or owner is object or inspect.isfunction(vars(owner)["__init__"]):
            return None  # which leaves it to `inspect`
        return _constructor(owner)


@cache
def _constructor(kind: type) -> inspect.Signature:
    import ast

    module = sys.modules[kind.__module__]
    source = Path(str(module.__file__)).with_name(f"{kind.__module__.rpartition('.')[2]}.py")
    [body] = (
        n.body
        for n in ast.parse(source.read_bytes()).body
        if isinstance(n, ast.ClassDef) and n.name == kind.__name__
    )
    [arguments] = (n.args for n in body if isinstance(n, ast.FunctionDef) and n.name == "__init__")
    positional, parameter = arguments.args[1:], inspect.Parameter
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults

    def value(default: ast.expr | None) -> object:
        if isinstance(default, ast.Name):
            return getattr(module, default.id)
        return parameter.empty if default is None else ast.literal_eval(default)

    groups = [
        (parameter.POSITIONAL_OR_KEYWORD, positional, defaults),
        (parameter.KEYWORD_ONLY, arguments.kwonlyargs, arguments.kw_defaults),
    ]
    return inspect.Signature(
        [
            parameter(name.arg, style, default=value(default))
            for style, names, values in groups
            for name, default in zip(names, values, strict=True)
        ]
    )
