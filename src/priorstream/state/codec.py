"""Between Python values and plain JSON. Anything that JSON lacks becomes `{"$kind": ...}`."""

from __future__ import annotations

import base64
import math
from collections.abc import Callable, Mapping
from datetime import date, datetime
from importlib import import_module
from typing import Any

import numpy as np

from priorstream.state.saved import Saved, rebuild


def saved_class(name: str) -> type[Saved]:
    """A file can name only what `priorstream` or `priorstream.river` exports."""
    short = name.removeprefix("river.")
    home = import_module("priorstream" if short == name else "priorstream.river")
    kind = getattr(home, short) if short in home.__all__ else None
    if not (isinstance(kind, type) and issubclass(kind, Saved)) or name in (
        "Model",
        "Distribution",
    ):
        raise ValueError(f"{name!r:.80} is not one of priorstream's classes")
    return kind


def saved_name(kind: type) -> str:
    name = "river." * kind.__module__.startswith("priorstream.river.") + kind.__name__
    if not kind.__module__.startswith("priorstream.") or saved_class(name) is not kind:
        raise TypeError(f"only priorstream's own classes can be saved; pickle a {kind.__name__}")
    return name


def encode(value: Any, name: str = "") -> Any:
    """`name` is the setting that holds the value: a function is saved as that name alone."""
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$float": str(float(value))}
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {key: encode(item, key) for key, item in value.items()}
    if isinstance(value, tuple):
        return {"$tuple": encode(list(value))}
    if isinstance(value, np.ndarray):
        cells = base64.b64encode(np.ascontiguousarray(value, "<f8").tobytes()).decode()
        return {"$array": [list(value.shape), cells]}
    if isinstance(value, (np.datetime64, np.timedelta64)):
        return {"$time64": [value.dtype.name, int(value.astype(np.int64))]}
    if isinstance(value, np.generic):
        return encode(value.item())
    if isinstance(value, bytes):
        return {"$bytes": base64.b64encode(value).decode()}
    if isinstance(value, date) and value == value:  # pandas' NaT is a date too
        return {"$datetime" if isinstance(value, datetime) else "$date": value.isoformat()}
    if isinstance(value, Saved):
        parts = [encode(value._settings()), encode(value._state())]
        return {"$object": [saved_name(type(value)), *parts]}
    if callable(value) and name:
        return {"$function": name}
    raise TypeError(f"cannot save {value!r:.80}: use text, numbers, dates or tuples of them")


def decode(value: Any, functions: Mapping[str, Callable[..., Any]]) -> Any:
    if isinstance(value, list):
        return [decode(item, functions) for item in value]
    if not isinstance(value, dict):
        return value
    match value:
        case {"$float": "inf" | "-inf" | "nan" as text}:
            return float(text)
        case {"$tuple": list(items)}:
            return tuple(decode(items, functions))
        case {"$array": [list(shape), str(cells)]}:
            return np.frombuffer(base64.b64decode(cells, validate=True), "<f8").reshape(shape)
        case {"$time64": [str(unit), int(ticks)]} if unit.startswith(("datetime64", "timedelta64")):
            return np.int64(ticks).astype(unit)
        case {"$bytes": str(text)}:
            return base64.b64decode(text, validate=True)
        case {"$date": str(text)}:
            return date.fromisoformat(text)
        case {"$datetime": str(text)}:
            return datetime.fromisoformat(text)
        case {"$function": str(name)}:
            if name not in functions:
                raise ValueError(f"files hold no code, so pass the function {name:.80}= again")
            return functions[name]
        case {"$object": [str(kind), dict(settings), state]}:
            return rebuild(saved_class(kind), decode(settings, functions), decode(state, functions))
    if any(key.startswith("$") for key in value):
        raise ValueError(f"unknown entry {value!r:.80}")
    return {key: decode(item, functions) for key, item in value.items()}
