"""One monitor for each key, with a shared budget and a head start for newcomers."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.monitor.monitor import TUNING
from priorstream.monitor.results import FINDINGS

if not cython.compiled:
    from math import inf, log, nan
    from typing import Any

    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.monitor.judge import ALL_SILENT, SILENT, Judge
    from priorstream.monitor.monitor import record
    from priorstream.monitor.tuning import Tuning
    from priorstream.numerics.c_types import Doubles


class Fleet:
    """The monitors, by key number.

    Each alerts at `level` or, if that is stricter, at the level where all of them together raise
    `allowance` false alarms for each row of every key.
    """

    judges: list[Judge | None]
    tuning: Tuning
    side: int
    level: float
    allowance: float
    peers: bool
    members: int
    hushed: float  # 1 once the present silence of all keys has alerted
    since_hush: float  # buckets with events since then
    muted: set[int]  # the keys whose own alert that silence stood in for

    def __init__(self, side: int, level: float, allowance: float, peers: bool) -> None:
        self.side, self.level, self.allowance, self.peers = side, level, allowance, peers
        self.judges, self.tuning, self.muted = [], TUNING, set()

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            if number < len(self.judges) and self.judges[number] is not None:
                self.judges[number] = None
                self.members -= 1
                self.muted.discard(number)

    def _judge(self, number: int) -> Judge:
        while len(self.judges) <= number:
            self.judges.append(None)
        judge = self.judges[number]
        if judge is None:
            judge = Judge(self.tuning, self.side, self.level)
            if self.peers:
                self._introduce(judge)
            self.judges[number] = judge
            self.members += 1
        return judge

    def _introduce(self, newcomer: Judge) -> int:
        """Lend a new key the tails and the relative spread of a rather noisy, experienced peer."""
        candidates = []
        for other in range(0, len(self.judges), len(self.judges) // 16 + 1):
            peer = cython.cast(Judge, self.judges[other])
            if peer is not None and peer.forecast.seen >= 100.0 and peer.forecast.spread > 0.0:
                spread = peer.forecast.plain_spread / (peer.forecast.natural_unit() + 1e-300)
                candidates.append((spread, other))
        if candidates:
            newcomer.forecast.peer_spread, other = sorted(candidates)[len(candidates) * 3 // 4]
            mentor = cython.cast(Judge, self.judges[other])
            newcomer.forecast.baseline.level = mentor.forecast.baseline.level
            newcomer.spikes.restore(mentor.spikes.dump())
            newcomer.set_level(self.level)
        return 0

    def _step(self, judge: Judge, x: float, t: float, exposure: float, partial: bool) -> int:
        judge.assess(x, t, exposure)
        if partial and (judge.departure < 0.0 or not judge.alarming):
            # A partly covered bucket can be too high, but being low says nothing.
            x = nan
            judge.assess(x, t, exposure)
        judge.learn(x)
        return 0

    def _share_silence(
        self, judge: Judge, number: int, empty: bool, finding: Doubles, stride: int
    ) -> int:
        """While no key has events, only the first to notice alerts."""
        alert, reason = finding + 4 * stride, finding + 5 * stride
        if empty and judge.reason == SILENT:
            reason[0] = ALL_SILENT
        if empty and alert[0]:
            if self.hushed:
                alert[0] = 0.0
                self.muted.add(number)
            self.hushed = 1.0
        elif not empty and self.since_hush >= 2.0 and number in self.muted:
            self.muted.remove(number)
            if judge.reason == SILENT:  # the others are back, and this one is not
                alert[0] = 1.0
        return 0

    def scan(self, rows: Floats, bucketed: bool) -> Floats:
        """The `FINDINGS` for an array whose rows are local time, number, value, exposure, partial.

        If `bucketed`, equal times are one whole bucket of counts or sums.
        """
        count = rows.shape[1]
        findings = np.empty((len(FINDINGS), count))
        times, cells = address(rows), address(findings)
        numbers, values = times + count, times + 2 * count
        level, members, end, empty = self.level, -1, 0, False
        for row in range(count):
            if bucketed and self.peers and row == end:
                empty = True
                while end < count and times[end] == times[row]:
                    empty = empty and values[end] == 0.0
                    end += 1
                empty = empty and end - row > 1
                self.since_hush = 0.0 if empty else self.since_hush + 1.0
                self.hushed = self.hushed if empty else 0.0
            number = cython.cast(cython.Py_ssize_t, numbers[row])
            judge = self._judge(number)
            if members != self.members and self.allowance < inf:
                members = self.members
                level = max(self.level, log(members / self.allowance))
            if judge.level != level:
                judge.set_level(level)
            self._step(
                judge,
                values[row],
                times[row],
                times[3 * count + row],
                times[4 * count + row] != 0.0,
            )
            record(judge, cells + row, count)
            if empty or self.muted:
                self._share_silence(judge, number, empty, cells + row, count)
        return findings

    def dump(self) -> Any:
        judges = [None if judge is None else judge.dump() for judge in self.judges]
        return {
            "judges": judges,
            "hush": [self.hushed, self.since_hush],
            "muted": sorted(self.muted),
        }

    def restore(self, saved: Any) -> None:
        self.hushed, self.since_hush = saved["hush"]
        self.muted = set(saved["muted"])
        for cells in saved["judges"]:
            judge = None
            if cells is not None:
                judge = Judge(self.tuning, self.side, self.level)
                judge.restore(cells)
                judge.set_level(self.level)
                self.members += 1
            self.judges.append(judge)
