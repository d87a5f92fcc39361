"""The saved-state format: one JSON document with a version and a checksum."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from priorstream.state.codec import decode, encode
from priorstream.state.saved import Saved

VERSION = 2  # objects take up the states of earlier versions themselves
MOST_BYTES = 4 * 2**30


def _compact(content: Any) -> str:
    return json.dumps(content, separators=(",", ":"), allow_nan=False)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(f"a saved state may have at most {MOST_BYTES:,} bytes, not {size:,}")


def dumps(obj: Saved) -> str:
    """Any priorstream model, detector or adapter as JSON.

    >>> model = ps.GammaPoisson()
    >>> model.update(3)
    >>> ps.loads(ps.dumps(model)).posterior
    Gamma(alpha=3.5, beta=1.0)
    """
    if not isinstance(obj, Saved):
        raise TypeError(f"only priorstream's objects can be saved, not {obj!r:.80}")
    content = _compact(encode(obj))
    _check_size(len(content) + 100)
    checksum = zlib.crc32(content.encode())
    return f'{{"format":"priorstream","version":{VERSION},"crc32":{checksum},"content":{content}}}'


def loads(data: str | bytes, **functions: Callable[..., Any]) -> Any:
    """Restore what `dumps` wrote, or raise ValueError. It runs no code from `data`.

    An `ExponentialFamily` needs its functions passed again, under the same names.
    """
    _check_size(len(data))
    try:
        return _restored(json.loads(data), functions)
    except RecursionError:
        raise ValueError("this is not a saved state: it is nested too deeply") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ValueError(f"this saved state is cut short or is not JSON: {error}") from None


def _restored(document: Any, functions: dict[str, Callable[..., Any]]) -> Saved:
    if not isinstance(document, dict) or document.get("format") != "priorstream":
        raise ValueError("this JSON is not a state saved by priorstream")
    if document.get("version") not in range(1, VERSION + 1):
        raise ValueError(
            f"this state has format version {document.get('version')!r:.20}, but this release "
            f"reads versions 1 to {VERSION}; if it is from a newer release, upgrade priorstream"
        )
    if document.get("crc32") != zlib.crc32(_compact(document.get("content")).encode()):
        raise ValueError("this saved state was edited or damaged: its checksum does not match")
    try:
        restored = decode(document.get("content"), functions)
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError) as error:
        raise ValueError(f"this saved state cannot be restored: {error!s:.300}") from error
    if not isinstance(restored, Saved):
        raise ValueError("this saved state holds no object")
    return restored


def save(obj: Saved, path: str | os.PathLike[str]) -> None:
    """Write `dumps(obj)` atomically: after a crash the file is the old state or the new one."""
    import tempfile

    text, target = dumps(obj), Path(path).resolve()
    descriptor, temporary = tempfile.mkstemp(".tmp", f".{target.name}.", target.parent)
    try:
        with open(descriptor, "w", encoding="ascii") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if target.exists():
            os.chmod(temporary, target.stat().st_mode)
        os.replace(temporary, target)
    finally:
        Path(temporary).unlink(missing_ok=True)


def load(path: str | os.PathLike[str], **functions: Callable[..., Any]) -> Any:
    """Read what `save` wrote."""
    _check_size(os.path.getsize(path))
    return loads(Path(path).read_bytes(), **functions)
