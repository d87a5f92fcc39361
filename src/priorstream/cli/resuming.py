"""The state file: one process at a time, and no options that contradict it."""

from __future__ import annotations

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from priorstream.cli.choices import Named, column_called
from priorstream.state.files import load
from priorstream.streams.checkpoint import Checkpoint
from priorstream.streams.tables import EventReader
from priorstream.streams.watcher import Watcher


@contextmanager
def claimed(path: Path | None) -> Iterator[Checkpoint | None]:
    """Hold the state file's lock, and give its content if it exists."""
    if path is None:
        yield None
        return
    import filelock

    path = path.resolve()
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} for the state file")
    try:
        lock = filelock.FileLock(f"{path}.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise ValueError(f"the state file {path} is in use by another process") from None
    with lock:
        for leftover in path.parent.glob(f".{glob.escape(path.name)}.????????.tmp"):
            leftover.unlink()  # from a process that was killed while saving
        checkpoint = load(path) if path.exists() else None
        if not isinstance(checkpoint, Checkpoint | None):
            raise ValueError(
                f"{path} holds a {type(checkpoint).__name__}, not the state of a watch"
            )
        yield checkpoint


def resumed_reader(
    checkpoint: Checkpoint, sample: pa.Table, named: Named, options: dict[str, Any]
) -> EventReader:
    """The saved reader, once the columns and `Watcher` options that were given agree with it."""
    columns, settings = checkpoint.columns, checkpoint.watcher.settings
    given = {name: getattr(named, name) for name in ("time", "value", "key")}
    wanted = {name: column_called(column, sample) for name, column in given.items() if column}
    if named.count:
        wanted["value"] = None  # type: ignore[assignment]
    if settings["agg"] is None and options.get("agg") == "mean" and "every" not in options:
        options = options | {"agg": None}
    normalised = Watcher(**settings | options).settings
    wanted |= {name: normalised[name] for name in options}
    if settings["agg"] is None and "every" in options:
        raise ValueError("the state file was made without buckets, so it takes no --every")
    for name, value in wanted.items():
        saved = (columns | settings)[name]
        if str(saved).casefold() != str(value).casefold():
            option = f"--{name.replace('_', '-')}"
            raise ValueError(
                f"the state file was made with {option} {saved}, not {value}; "
                "leave the option out, or use a new state file"
            )
    found = {
        name: column and column_called(column, sample)
        for name, column in columns.items()
        if name in given
    }
    reader = EventReader(**columns | found)  # type: ignore[arg-type]
    return replace(
        reader,
        spelling=named.time_format or reader.spelling,
        decimal=named.decimal or reader.decimal,
    )


def new_checkpoint(watcher: Watcher, reader: EventReader) -> Checkpoint:
    return Checkpoint(watcher, asdict(reader))
