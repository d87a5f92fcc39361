"""One monitor for each key, with a shared budget and a head start for newcomers."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.monitor.migrations import restore
from priorstream.monitor.results import FINDINGS

if not cython.compiled:
    from math import log, nan
    from typing import Any

    from priorstream.inputs.numbers import address
    from priorstream.inputs.types import Floats
    from priorstream.monitor.forecast.opening import Opening, relative_spread
    from priorstream.monitor.judge import Judge
    from priorstream.monitor.monitor import observed, record
    from priorstream.monitor.policy import Policy
    from priorstream.monitor.records import ALL_SILENT, SILENT, Finding, Observation, Verdict


class Fleet:
    """The monitors, by key number.

    Each alerts at the policy's level or, if that is stricter, at the level where all of them
    together raise `allowance` false alarms for each row of every key.
    """

    judges: list[Judge | None]
    policy: Policy
    allowance: float
    peers: bool
    members: int
    hushed: float  # 1 once the present silence of all keys has alerted
    since_hush: float  # buckets with events since then
    muted: set[int]  # the keys whose own alert that silence stood in for

    def __init__(self, policy: Policy, interval: float, allowance: float, peers: bool) -> None:
        self.policy, self.allowance, self.peers = policy, allowance, peers
        self.policy.interval, self.judges, self.muted = interval, [], set()

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            if number < len(self.judges) and self.judges[number] is not None:
                self.judges[number] = None
                self._count_members(-1)
                self.muted.discard(number)

    def _judge(self, number: int) -> Judge:
        while len(self.judges) <= number:
            self.judges.append(None)
        judge = self.judges[number]
        if judge is None:
            judge = Judge(self.policy)
            if self.peers:
                cython.cast(Opening, judge.opening).peer_spread = self._peer_spread()
            self.judges[number] = judge
            self._count_members(1)
        return judge

    def _count_members(self, change: int) -> int:
        self.members += change
        self.policy.least_level = log(self.members / self.allowance)
        return 0

    def _peer_spread(self) -> float:
        """The relative spread of a rather noisy, experienced key; 0 if there is none."""
        spreads = []
        for other in range(0, len(self.judges), len(self.judges) // 16 + 1):
            peer = cython.cast(Judge, self.judges[other])
            if peer is not None and peer.opening is None and peer.forecaster.level.seen >= 100.0:
                spreads.append(relative_spread(peer.forecaster))
        return sorted(spreads)[len(spreads) * 3 // 4] if spreads else 0.0

    def _step(self, judge: Judge, row: Observation, partial: bool) -> Finding:
        verdict = cython.declare(Verdict)
        judge.assess(cython.address(row), cython.address(verdict))
        if partial and not (verdict.finding.reason and row.x > verdict.finding.expected):
            # A partly covered bucket can be too high, but being low says nothing.
            row.x = nan
            judge.assess(cython.address(row), cython.address(verdict))
        judge.learn(cython.address(row), cython.address(verdict))
        return verdict.finding  # type: ignore[no-any-return]

    def _share_silence(self, finding: Finding, number: int, empty: bool) -> int:
        """While no key has events, only the first to notice alerts."""
        silent = finding.reason == SILENT
        if empty and silent:
            finding.reason = ALL_SILENT
        if empty and finding.alert:
            if self.hushed:
                finding.alert = False
                self.muted.add(number)
            self.hushed = 1.0
        elif not empty and self.since_hush >= 2.0 and number in self.muted:
            self.muted.remove(number)
            if silent:  # the others are back, and this one is not
                finding.alert = True
        return 0

    def scan(self, rows: Floats, bucketed: bool) -> Floats:
        """The `FINDINGS` for an array of time, number, value, exposure, partial and UTC offset.

        If `bucketed`, equal times are one whole bucket of counts or sums.
        """
        count = rows.shape[1]
        findings = np.empty((len(FINDINGS), count))
        times, cells = address(rows), address(findings)
        numbers, values = times + count, times + 2 * count
        exposures, partials, offsets = times + 3 * count, times + 4 * count, times + 5 * count
        end, empty = 0, False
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
            observation = observed(values[row], times[row], offsets[row], exposures[row], False)
            finding = self._step(self._judge(number), observation, partials[row] != 0.0)
            if empty or self.muted:
                self._share_silence(cython.address(finding), number, empty)
            record(cython.address(finding), cells + row, count)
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
        for state in saved["judges"]:
            judge = None
            if state is not None:
                judge = Judge(self.policy)
                restore(judge, state)
                self._count_members(1)
            self.judges.append(judge)
