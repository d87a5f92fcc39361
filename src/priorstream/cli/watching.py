"""`priorstream watch`, from its parsed options to its exit code."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

from priorstream.cli.choices import Named, choose_reader
from priorstream.cli.printing import RowPrinter, say
from priorstream.cli.resuming import claimed, new_checkpoint, resumed_reader
from priorstream.cli.session import Session
from priorstream.cli.sources import Source
from priorstream.report.page import Report
from priorstream.state.files import save
from priorstream.streams.buckets import Aggregate
from priorstream.streams.replay import choose_buckets
from priorstream.streams.tables import EventReader
from priorstream.streams.watcher import Watcher

YOUNG = 50


def buckets_for(
    source: Source, reader: EventReader, every: str | None, agg: Any
) -> tuple[Any, Aggregate | None]:
    if agg and reader.value is None:
        raise ValueError("--agg needs a --value column; without one, rows are counted")
    events = reader.events(source.sample, skip_bad=True)
    if len(events) < len(source.sample) and not source.feed.live:
        next(source.events(reader))  # a bad row is the likelier cause of any trouble to come
    if not len(events) and every is None:
        raise ValueError("the input has no rows with a time")
    return choose_buckets(events, every, "count" if reader.value is None else agg or "mean")


def describe(reader: EventReader, every: str, agg: str | None) -> str:
    what = {
        None: f"{reader.value!r} row by row (about every {every})",
        "count": f"the number of rows every {every}",
    }.get(agg, f"the {agg} of {reader.value!r} every {every}")
    each = f" for each {reader.key!r}" if reader.key else ""
    return f"{what}{each}, by the time in {reader.time!r} ({reader.spelling})"


def watch(
    open_source: partial[Source],
    named: Named,
    options: dict[str, Any],
    style: str,
    everything: bool,
    state: Path | None,
    report_path: Path | None,
) -> Session:
    """`options` are those of `Watcher` that the user gave."""
    if report_path and not report_path.parent.is_dir():
        raise ValueError(f"there is no folder {report_path.parent} for the report")
    with claimed(state) as checkpoint:
        source = open_source(rows=1 if checkpoint or "every" in options else 20)
        if checkpoint:
            reader = resumed_reader(checkpoint, source.sample, named, options)
        else:
            reader = choose_reader(source.sample, named)
            every, agg = buckets_for(source, reader, options.get("every"), options.get("agg"))
            options.update(every=every, agg=agg)
            checkpoint = new_checkpoint(Watcher(**options), reader)
        watcher = checkpoint.watcher
        subject = describe(reader, watcher.settings["every"], watcher.agg)
        say(f"Watching {subject}.")
        printer = RowPrinter(style, reader.key is not None, everything, watcher.zone)
        report = Report(subject, watcher.zone) if report_path else None
        saver = partial(save, path=state) if state else None
        session = Session(source, reader, checkpoint, printer, report, saver)
        session.run()
    notes = session.losses()
    if not state and 0 < session.rows < YOUNG * len(session.checkpoint.watcher.keys):
        notes.append(
            f"under {YOUNG} rows a stream, only gross anomalies alert; for more, try a smaller "
            "--every"
        )
    for note in notes:
        say(f"Note: {note}.")
    keys = f" of {len(session.checkpoint.watcher.keys):,} key(s)" if reader.key else ""
    say(f"{session.alerts:,} alert(s) in {session.rows:,} row(s){keys}.")
    if report and report_path:
        report_path.write_text(report.html(notes), encoding="utf-8")
        say(f"The report is in {report_path}.")
    return session
