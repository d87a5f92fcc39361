"""The quick way from one `t` to epoch seconds."""

from __future__ import annotations

from datetime import UTC

import cython

from priorstream.inputs.times import EARLIEST, LATEST, seconds

if not cython.compiled:
    from datetime import tzinfo
    from typing import Any

FIRST, LAST = EARLIEST, LATEST


def moment(t: Any, local: tzinfo | None = None) -> float:
    """`seconds(t)`, without leaving compiled code if `t` is a plain number."""
    if type(t) is float or type(t) is int:
        value: float = t
        if FIRST <= value <= LAST:
            return value
    return seconds(t, "t", local or UTC)
