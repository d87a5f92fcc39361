"""Ways to forget. Each acts on a model's accumulator alone, so forgetting leads to the prior."""

from __future__ import annotations

from bisect import bisect_right

import cython

from priorstream.inputs.times import duration, span, spelled

if not cython.compiled:
    from math import exp2, inf, isfinite, isnan
    from typing import Any

    from priorstream.inputs.types import Span
    from priorstream.numerics.accumulators import Accumulator


def choose_memory(half_life: Span, window: Span) -> Memory | None:
    if half_life is not None and window is not None:
        raise ValueError("give half_life or window, not both")
    if half_life is not None:
        return Decay(span(half_life, "half_life"))
    return None if window is None else Window(span(window, "window"))


class Memory:
    """A model calls `advance`; then, unless the value is missing, `open`, absorbs it, `close`.

    The clock is the latest time seen or, if `length` counts observations, their number.
    """

    length: float
    clock: float
    timed: bool
    vague: bool  # whether the prior is improper

    def __init__(self, length: float | str) -> None:
        self.timed = isinstance(length, str)
        self.length = duration(length, "length") if isinstance(length, str) else length
        self.clock = -inf if self.timed else 0.0

    def settings(self) -> dict[str, Any]:
        raise NotImplementedError

    def advance(self, seen: Accumulator, t: float) -> int:
        """Move the clock on to `t`, forgetting as it goes."""
        raise NotImplementedError

    def preview(self, seen: Accumulator, t: float) -> int:
        """Do to `seen` what `advance` would, and nothing else."""
        raise NotImplementedError

    def open(self, seen: Accumulator, w: float, t: float) -> float:
        """Make `seen` ready for a value, and return the weight to give it."""
        raise NotImplementedError

    def close(self, seen: Accumulator, t: float) -> int:
        return 0

    def merge(self, seen: Accumulator, other: Memory, other_seen: Accumulator) -> int:
        """Interleave the other stream by time or, without times, let it follow this one."""
        raise NotImplementedError

    def dump(self) -> Any:
        return {"clock": self.clock}

    def restore(self, seen: Accumulator, saved: Any) -> int:
        self.clock = saved["clock"]
        if isnan(self.clock) or self.clock == inf or (self.clock < 0.0 and not self.timed):
            raise ValueError("the clock is impossible")
        return 0


class Decay(Memory):
    """Every weight halves each `length`."""

    def remaining(self, elapsed: float) -> float:
        return exp2(-elapsed / self.length) if elapsed > 0.0 else 1.0

    def settings(self) -> dict[str, Any]:
        return {"half_life": spelled(self.length) if self.timed else self.length}

    def advance(self, seen: Accumulator, t: float) -> int:
        if self.timed and t > self.clock:
            seen.scale(self._kept(seen, t))
            self.clock = t
        return 0

    def preview(self, seen: Accumulator, t: float) -> int:
        return seen.scale(self._kept(seen, t))

    def _kept(self, seen: Accumulator, t: float) -> float:
        share = self.remaining(t - self.clock)
        # A trace of data would make an improper prior proper, with a predictive that is absurd.
        if self.vague and share < 0.01 and share * seen.weight.value < 0.01:
            return 0.0
        return share

    def open(self, seen: Accumulator, w: float, t: float) -> float:
        if self.timed:
            return w * self.remaining(self.clock - t)
        seen.scale(self.remaining(1.0))
        self.clock += 1.0
        return w

    def merge(self, seen: Accumulator, other: Memory, other_seen: Accumulator) -> int:
        theirs = other_seen.copy()
        if self.timed:
            self.advance(seen, other.clock)
            other.preview(theirs, self.clock)
        else:
            seen.scale(self.remaining(other.clock))
            self.clock += other.clock
        return seen.merge(theirs)


class Window(Memory):
    """Exactly the last `length`, as a two-stack queue: it only ever merges, never subtracts.

    `rows` holds one accumulator for each value, and those before `head` have left. Below `split`,
    `folds[i]` covers rows i to split; from there on it covers split to i. So any tail of the
    window is two folds, and the rare move of `split` costs O(1) a value.
    """

    times: list[float]
    rows: list[Accumulator]
    folds: list[Any]
    head: int
    split: int

    def __init__(self, length: float | str) -> None:
        Memory.__init__(self, length)
        if not self.timed and self.length != int(self.length):
            raise ValueError(f"window must be a whole number or a duration, not {length!r}")
        self.times, self.rows, self.folds = [], [], []

    def settings(self) -> dict[str, Any]:
        return {"window": spelled(self.length) if self.timed else int(self.length)}

    def contents(self) -> list[Accumulator]:
        return self.rows[self.head :]

    def advance(self, seen: Accumulator, t: float) -> int:
        if self.timed and t > self.clock:
            with cython.gil:
                self.clock = t
                if self._evict():
                    self._total(seen, self.head)
        return 0

    def preview(self, seen: Accumulator, t: float) -> int:
        return self._total(seen, self._first_kept(t))

    def open(self, seen: Accumulator, w: float, t: float) -> float:
        seen.clear()
        return w

    def close(self, seen: Accumulator, t: float) -> int:
        with cython.gil:
            if not self.timed:
                t = self.clock = self.clock + 1.0
            if t > self.clock - self.length:
                self._insert(seen.copy(), t)
                self._evict()
            self._total(seen, self.head)
        return 0

    def merge(self, seen: Accumulator, other: Memory, other_seen: Accumulator) -> int:
        theirs = cython.cast(Window, other)
        shift = 0.0 if self.timed else self.clock
        times = self.times[self.head :] + [t + shift for t in theirs.times[theirs.head :]]
        rows = self.contents() + theirs.contents()
        self.clock = max(self.clock, theirs.clock + shift)
        order = sorted(range(len(times)), key=times.__getitem__)
        return self._refill(seen, [times[i] for i in order], [rows[i] for i in order])

    def dump(self) -> Any:
        # `split` decides the order of the additions, and so the last bit of every result.
        return {
            "clock": self.clock,
            "split": self.split - self.head,
            "times": self.times[self.head :],
            "rows": [cython.cast(Accumulator, row).dump() for row in self.contents()],
        }

    def restore(self, seen: Accumulator, saved: Any) -> int:
        Memory.restore(self, seen, saved)
        self.times = [float(t) for t in saved["times"]]
        for cells in saved["rows"]:
            row = seen.blank()
            row.restore(cells)
            self.rows.append(row)
        self.split = saved["split"]
        ordered = self.times == sorted(self.times) and all([isfinite(t) for t in self.times])
        if not (ordered and 0 <= self.split <= len(self.rows) == len(self.times)):
            raise ValueError("the window's rows and times do not fit together")
        self.folds = [None] * len(self.rows)
        if self.split > 0:
            self._fold(self.split - 1)
        return self._fold(self.split)

    def _first_kept(self, t: float) -> int:
        first = self.head
        while (
            first < len(self.times)
            and cython.cast(cython.double, self.times[first]) <= t - self.length
        ):
            first += 1
        return first

    def _insert(self, row: Accumulator, t: float) -> int:
        at = len(self.times)
        if t < self.clock:
            at = bisect_right(self.times, t, self.head)
        if at == len(self.times):
            self.times.append(t)
            self.rows.append(row)
            self.folds.append(None)
        else:
            self.times.insert(at, t)
            self.rows.insert(at, row)
            self.folds.insert(at, None)
            self.split += at < self.split
        return self._fold(at)

    def _refill(self, seen: Accumulator, times: list[float], rows: list[Accumulator]) -> int:
        self.times, self.rows, self.folds = times, rows, [None] * len(rows)
        self.head = self.split = 0
        self._fold(0)
        self._evict()
        return self._total(seen, self.head)

    def _evict(self) -> int:
        """Drop the rows that have aged out, and return how many."""
        dropped = self._first_kept(self.clock) - self.head
        self.head += dropped
        if self.head > self.split:
            del self.times[: self.head], self.rows[: self.head], self.folds[: self.head]
            # The newest quarter stays above `split`, where a slightly late value is cheap.
            self.head, self.split = 0, len(self.rows) - len(self.rows) // 4
            if self.split > 0:
                self._fold(self.split - 1)
            self._fold(self.split)
        return dropped

    def _fold(self, start: int) -> int:
        """Recompute the folds that cover row `start`, moving away from `split`."""
        away = -1 if start < self.split else 1
        i = start
        while self.head <= i < len(self.rows):
            row = cython.cast(Accumulator, self.rows[i])
            fold = self.folds[i]
            if fold is None:
                fold = self.folds[i] = row.blank()
            if i == self.split or i == self.split - 1:
                fold.assign(row)
            else:
                fold.assign(self.folds[i - away])
                fold.merge(row)
            i += away
        return 0

    def _total(self, seen: Accumulator, start: int) -> int:
        """Set `seen` to the rows from `start` on."""
        seen.clear()
        if start > self.split:
            for i in range(start, len(self.rows)):
                seen.merge(self.rows[i])
            return 0
        if start < self.split:
            seen.assign(self.folds[start])
        if self.split < len(self.rows):
            seen.merge(self.folds[-1])
        return 0
