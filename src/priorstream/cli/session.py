"""Runs a watcher over a source: a file at once, or a live input for as long as it lasts."""

from __future__ import annotations

import math
import pickle
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import click
import numpy as np

from priorstream.cli.feeds import Signal
from priorstream.cli.printing import RowPrinter, say
from priorstream.cli.sources import Source
from priorstream.report.page import Report
from priorstream.streams.checkpoint import Checkpoint
from priorstream.streams.events import Events, Rows
from priorstream.streams.gate import far
from priorstream.streams.replay import losses, replay
from priorstream.streams.tables import EventReader

_T = TypeVar("_T")
SAVE_EVERY = 5.0  # seconds, or twenty times as long as saving takes


def _one_ahead(items: Iterator[_T]) -> Iterator[_T]:
    """Read the next batch on another core while this one is judged."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item


def file_events(source: Source, reader: EventReader) -> Iterator[Events]:
    """A whole file's events, with a progress bar if it is long and someone is looking."""
    size = source.feed.size or 0
    hidden = size < 20 << 20 or not sys.stderr.isatty()
    with click.progressbar(length=size, label="reading", file=sys.stderr, hidden=hidden) as bar:
        for events in _one_ahead(source.events(reader)):
            bar.update(source.feed.position() - bar.pos)
            if isinstance(events, Events):
                yield events


class Session:
    """With `save`, open buckets stay open at the end, for the next run to finish."""

    def __init__(
        self,
        source: Source,
        reader: EventReader,
        checkpoint: Checkpoint,
        printer: RowPrinter,
        report: Report | None,
        save: Callable[[Checkpoint], None] | None,
    ) -> None:
        self.source, self.reader, self.checkpoint = source, reader, checkpoint
        self.printer, self.report, self.save = printer, report, save
        self.alerts = self.rows = self.strays = 0
        self.stopped, self._orderly = False, True
        self._lost_before = checkpoint.watcher.lost

    def run(self) -> None:
        self.printer.rows(Rows.joined([]))
        if self.source.feed.live:
            self._run_live()
        else:
            self._run_file()
        if self.save:
            self.save(self.checkpoint)
        else:
            self._emit(self._counted(self.checkpoint.watcher.finishing()))

    def losses(self) -> list[str]:
        lost = {k: n - self._lost_before[k] for k, n in self.checkpoint.watcher.lost.items()}
        skipped = [f"{self.source.skipped:,} bad row(s) were skipped"] * bool(self.source.skipped)
        return losses(lost, self.strays) + skipped

    @contextmanager
    def _stopping_on_signals(self) -> Iterator[None]:
        """A signal ends the input at the next whole batch, so that the state is consistent."""

        def stop(*_: object) -> None:
            self.stopped = True

        before = {s: signal.signal(s, stop) for s in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _counted(self, blocks: Iterable[Rows]) -> Iterator[Rows]:
        for rows in blocks:
            self.rows += len(rows)
            self.alerts += int(rows.alert.sum())
            yield rows if self.printer.everything or self.report else rows[rows.alert]

    def _emit(self, blocks: Iterable[Rows]) -> None:
        for rows in blocks:
            self.printer.rows(rows)
            if self.report:
                self.report.add(rows)

    def _run_file(self) -> None:
        """Stream it in bounded memory; if it proves to be out of order, start again and sort it."""
        start = self.checkpoint.copy()
        with self._stopping_on_signals(), tempfile.SpooledTemporaryFile(32 << 20) as held:
            blocks = 0
            for rows in self._in_order():
                pickle.dump(rows, held)
                blocks += 1
            if self._orderly:
                held.seek(0)
                self._emit(pickle.load(held) for _ in range(blocks))
                return
        self.checkpoint, self.alerts, self.rows = start, 0, 0
        rows_in_order, self.strays = replay(start.watcher, Events.joined(self._unread()))
        self._emit(self._counted(rows_in_order))

    def _unread(self) -> Iterator[Events]:
        self.checkpoint.resume_file(self.source.feed.path)
        return self.checkpoint.all_unread(file_events(self.source, self.reader))

    def _in_order(self) -> Iterator[Rows]:
        watcher, latest = self.checkpoint.watcher, -math.inf
        lateness = watcher.buckets.lateness if watcher.buckets else 0.0
        for events in self._unread():
            if len(events):
                clock = np.maximum.accumulate(np.maximum(events.times, latest))
                leaps = np.diff(clock, prepend=latest if latest > -math.inf else clock[0])
                latest = clock[-1]
                if (clock - events.times).max() > lateness or (
                    watcher.buckets and leaps.max() > far(watcher.width)
                ):
                    self._orderly = False
                    return
                yield from self._counted(watcher.adding(events))
            if self.stopped:
                return

    def _run_live(self) -> None:
        watcher, told = self.checkpoint.watcher, self.losses()
        self.checkpoint.resume_file(self.source.feed.path)
        heard = time.monotonic()
        save_at = heard + SAVE_EVERY
        with self._stopping_on_signals():
            for item in self.source.events(self.reader):
                if isinstance(item, Events):
                    self._emit(self._counted(watcher.adding(self.checkpoint.unread(item))))
                    heard = time.monotonic()
                elif item is Signal.ROTATED:
                    self.checkpoint.start_file(self.source.feed.path)
                elif watcher.buckets and math.isfinite(latest := watcher.buckets.latest()):
                    # Counting on from the last event, not from now, lets old logs replay.
                    self._emit(self._counted(watcher.advancing(latest + time.monotonic() - heard)))
                if self.stopped:
                    return
                if (now := time.monotonic()) >= save_at:
                    for loss in self.losses():
                        if loss not in told:
                            say(f"so far, {loss}")
                    told = self.losses()
                    if self.save:
                        self.save(self.checkpoint)
                    heard += time.monotonic() - now
                    save_at = time.monotonic() + max(SAVE_EVERY, 20 * (time.monotonic() - now))
