"""The open buckets of every key, and the loop that fills and closes them."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import floats

if not cython.compiled:
    from math import ceil, floor, inf, isfinite, isnan, nan
    from typing import Any

    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.numerics.accumulators import plus
    from priorstream.numerics.c_types import Doubles, Sum

    COUNT, SUM, MEAN = range(3)

KINDS = ("count", "sum", "mean")
# After this many wholly empty buckets in a row, the rest of the hole is skipped.
MOST_EMPTY = 10000.0


class Tally:
    """A ring of open buckets. Bucket b covers the times from b widths to b + 1.

    Closed buckets come out as arrays with a row of (bucket, key, value, partial) for each key.
    """

    width: float
    lateness: float
    kind: int
    together: bool
    slots: int
    capacity: int
    keys: int
    written: int
    room: int
    clock: float
    next_bucket: float  # the oldest that is open
    late: float
    skipped: float
    empty_run: float
    incoming: float  # the bucket of the event that is moving the clock
    # For each key and slot a count and a compensated sum; each key's first bucket; each slot's
    # number of events; and the closed rows.
    cell_array: Floats
    first_array: Floats
    total_array: Floats
    out_array: Floats
    cells: Doubles
    first: Doubles
    totals: Doubles
    out: Doubles

    def __init__(self, width: float, lateness: float, kind: str, together: bool) -> None:
        self.width, self.lateness, self.together = width, lateness, together
        self.kind = KINDS.index(kind)
        self.slots = cython.cast(cython.Py_ssize_t, ceil(self.lateness / self.width)) + 2
        self.clock, self.next_bucket, self.empty_run = -inf, nan, 0.0
        self.cell_array, self.first_array = np.zeros((0, self.slots, 3)), np.empty(0)
        self.total_array = np.zeros(self.slots)
        self.totals = address(self.total_array)
        self.hold(0, [])

    def hold(self, keys: int, reused: list[int]) -> None:
        """Have room for this many keys, and start the reused numbers afresh."""
        if keys >= self.capacity:
            more = keys + keys // 4 + 1 - self.capacity
            self.cell_array = np.concatenate([self.cell_array, np.zeros((more, self.slots, 3))])
            self.first_array = np.append(self.first_array, np.full(more, inf))
            self.capacity += more
            self.room = self.capacity + 65536
            self.out_array = np.empty((self.room, 4))
            self.cells, self.first = address(self.cell_array), address(self.first_array)
            self.out = address(self.out_array)
        self.first_array[reused] = inf
        self.keys = keys

    def _slot(self, bucket: float) -> int:
        slot = bucket - self.slots * floor(bucket / self.slots)
        return cython.cast(cython.Py_ssize_t, slot) if 0.0 <= slot < self.slots else 0

    def _close(self, ending: bool) -> None:
        bucket, slot = self.next_bucket, self._slot(self.next_bucket)
        total = self.totals[slot]
        # Where a busy source stops or starts, the bucket at the edge is only partly covered.
        stops = self.totals[self._slot(bucket + 1.0)] == 0.0 and self.incoming != bucket + 1.0
        cut_short = self.together and total >= 10.0 and (stops or self.empty_run > 0.0)
        cut_short = cut_short or (ending and bucket == floor(self.clock / self.width))
        for key in range(self.keys):
            if self.first[key] > bucket:
                continue
            cell, row = self.cells + 3 * (key * self.slots + slot), self.out + 4 * self.written
            row[0], row[1] = bucket, key
            row[2] = cell[0] if self.kind == COUNT else cell[1]
            row[3] = self.kind != MEAN and (cut_short or self.first[key] == bucket)
            if self.kind == MEAN:
                row[2] = cell[1] / cell[0] if cell[0] > 0.0 else nan
            elif self.kind == SUM and cell[0] < 0.0:
                row[2] = nan
            cell[0] = cell[1] = cell[2] = 0.0
            self.written += 1
        self.empty_run = 0.0 if total > 0.0 else self.empty_run + 1.0
        self.totals[slot] = 0.0
        self.next_bucket += 1.0

    def _close_until(self, due: float, ending: bool) -> bool:
        """False if the closed rows must be collected first."""
        while self.next_bucket < due:
            if self.written + self.keys > self.room:
                return False
            if self.empty_run >= MOST_EMPTY + self.slots and due - self.next_bucket > self.slots:
                waiting = 0.0
                for slot in range(self.slots):
                    waiting += self.totals[slot]
                if waiting == 0.0:
                    self.skipped += due - self.next_bucket
                    self.next_bucket = due
                    break
            self._close(ending)
        return True

    def _take(self, events: Doubles, count: int, start: int) -> int:
        """Count events in, and return how many are done. They are times, then keys, then values."""
        bucket, slot = nan, 0
        for i in range(start, count):
            t, value = events[i], events[2 * count + i]
            if floor(t / self.width) != bucket:
                bucket = floor(t / self.width)
                slot = self._slot(bucket)
            if t >= self.clock:
                due = floor((t - self.lateness) / self.width)
                self.clock, self.incoming = t, bucket
                if isnan(self.next_bucket):
                    self.next_bucket = due
                if due > self.next_bucket and not self._close_until(due, False):
                    return i
            if not bucket >= self.next_bucket:
                self.late += 1.0
                continue
            key = cython.cast(cython.Py_ssize_t, events[count + i])
            cell = self.cells + 3 * (key * self.slots + slot)
            self.first[key] = min(self.first[key], bucket)
            self.totals[slot] += 1.0
            if self.kind == COUNT:
                cell[0] += 1.0
            elif not isnan(value):
                total = cython.declare(Sum)
                total.value, total.error = cell[1], cell[2]
                total = plus(total, value)
                cell[0], cell[1], cell[2] = max(cell[0], 0.0) + 1.0, total.value, total.error
            elif cell[0] == 0.0:
                cell[0] = -1.0  # so far only missing values: that is not a sum of zero
        return count

    def _collect(self) -> Floats:
        rows, self.written = self.out_array[: self.written].T.copy(), 0
        return rows

    def take(self, events: Floats, start: int) -> tuple[int, Floats]:
        """`events` has the three rows time, key number and value."""
        cells, count = address(events), cython.cast(cython.Py_ssize_t, events.shape[1])
        first = cython.cast(cython.Py_ssize_t, start)
        with cython.nogil:
            done = self._take(cells, count, first)
        return done, self._collect()

    def advance(self, t: float) -> tuple[bool, Floats]:
        """Move the clock without an event, and say whether all that was due has closed."""
        self.incoming = nan
        if not isnan(self.next_bucket):
            self.clock = max(self.clock, t)
        due = floor((self.clock - self.lateness) / self.width)
        return self._close_until(due, False), self._collect()

    def finish(self) -> tuple[bool, Floats]:
        self.incoming = nan
        return self._close_until(floor(self.clock / self.width) + 1.0, True), self._collect()

    def dump(self) -> Any:
        return {
            "counters": [self.clock, self.next_bucket, self.late, self.skipped, self.empty_run],
            "cells": self.cell_array[: self.keys].copy(),
            "first": self.first_array[: self.keys].copy(),
            "totals": self.total_array.copy(),
        }

    def restore(self, saved: Any, keys: int) -> None:
        self.hold(keys, [])
        self.clock, self.next_bucket, self.late, self.skipped, self.empty_run = saved["counters"]
        behind = floor(self.clock / self.width) - self.next_bucket
        started = -1.0 <= behind <= self.slots and -1e12 < self.clock < 1e12
        if not (started or (isnan(self.next_bucket) and self.clock == -inf)):
            raise ValueError("the clock and the open buckets do not fit together")
        self.cell_array[:keys] = np.reshape(saved["cells"], (keys, self.slots, 3))
        self.first_array[:keys] = np.reshape(saved["first"], keys)
        self.total_array[:] = floats(saved["totals"], "the buckets' totals")
        if not (isfinite(self.late + self.skipped + self.empty_run) and self.empty_run >= 0.0):
            raise ValueError("a counter is impossible")
