"""Bayesian online changepoint detection, after Adams and MacKay (2007)."""

from __future__ import annotations

import cython

from priorstream.inputs.numbers import finite_array

if not cython.compiled:
    from math import exp, inf
    from typing import Any

    from priorstream.changes.lines import Line
    from priorstream.distributions.base import Distribution
    from priorstream.models.base import Model
    from priorstream.numerics.accumulators import Accumulator


class Segment:
    """The hypothesis that the current segment began at row `start`."""

    start: float
    probability: float
    log_density: float
    model: Model
    line: Line
    # As they were when it began: the likeliest segment, and all since the last reported change.
    predecessor: Accumulator
    line_before: Line

    def __init__(self, model: Model) -> None:
        self.model = model.copy()
        self.predecessor = self.model._seen.copy()
        self.line, self.line_before = Line(), Line()

    def summary(self) -> tuple[int, float]:
        return int(self.start), self.probability

    def dump(self) -> Any:
        parts = (self.predecessor, self.line, self.line_before)
        return [
            [self.start, self.probability],
            self.model._state(),
            [cython.cast(Accumulator, part).dump() for part in parts],
        ]

    def restore(self, saved: Any) -> None:
        numbers, model, (predecessor, line, line_before) = saved
        self.start, self.probability = finite_array(numbers, "a segment", (2,))
        if not 0.0 <= self.probability <= 1.0 + 1e-9:
            raise ValueError("a segment's probability is impossible")
        self.model._restore(model)
        self.predecessor.restore(predecessor)
        self.line.restore(line)
        self.line_before.restore(line_before)


class Segments:
    """The posterior over where the current segment began, oldest first.

    While a segment's posterior is improper it predicts by `vague`: the whole stream, shrunk to
    the weight of two values. So its first values are paid for, and nothing is left in its model.
    """

    prior: Model
    hazard: float
    most: int
    alive: list[Segment]
    spare: Segment | None
    leader: Segment
    whole: Model
    vague: Model
    line: Line  # of all since the last reported change
    scratch: Distribution

    def __init__(self, prior: Model, hazard: float, most: int) -> None:
        self.prior, self.hazard, self.most = prior, hazard, most
        self.whole, self.vague, self.scratch = prior.copy(), prior.copy(), self.prior._blank()
        self.leader, self.line = Segment(prior), Line()
        self.leader.probability = 1.0
        self.alive = [self.leader]

    def aim(self, model: Model, predictive: Distribution, given: float) -> int:
        if model._proper():
            return model._aim(predictive, given)
        self.vague._seen.assign(self.whole._seen)
        self.vague._seen.scale(min(2.0 / self.whole._seen.weight.value, 1.0))
        return self.vague._aim(predictive, given)

    def _begin_another(self, row: float) -> int:
        newborn = Segment(self.prior) if self.spare is None else self.spare
        self.spare = None
        newborn.start, newborn.probability = row, self.hazard / (1.0 - self.hazard)
        newborn.model._seen.assign(self.prior._seen)
        newborn.model._baseline = self.prior._baseline
        newborn.predecessor.assign(self.leader.model._seen)
        newborn.line.clear()
        newborn.line_before.assign(self.line)
        self.alive.append(newborn)
        return 0

    def learn(self, x: float, w: float, given: float, row: float, value: float) -> int:
        """`value` is for the lines."""
        if self.line.rows > 0.0 and self.whole._proper():
            self._begin_another(row)
            self._weigh(x, w, given)
        for segment in self.alive:
            segment.model._learn(x, w, 0.0, given)
            segment.line.add(row, value)
        self.whole._learn(x, w, 0.0, given)
        self.line.add(row, value)
        return self._prune(row) if len(self.alive) > self.most else 0

    def _weigh(self, x: float, w: float, given: float) -> int:
        best, total = -inf, 0.0
        for segment in self.alive:
            self.aim(segment.model, self.scratch, given)
            segment.log_density = (
                max(w * self.scratch._log_density(x), -1e300) if self.scratch.proper else -1e300
            )
            best = max(best, min(segment.log_density, 1e300))
        for segment in self.alive:
            # The floor lets a segment recover from odds that a float cannot hold.
            likelihood = exp(min(max(segment.log_density - best, -300.0), 0.0))
            segment.probability = max(segment.probability * likelihood, 1e-150)
            total += segment.probability
        most = 0.0
        for segment in self.alive:
            segment.probability /= total
            if segment.probability > most:
                most, self.leader = segment.probability, segment
        return 0

    def _prune(self, row: float) -> int:
        """Merge the two neighbours that matter least and differ least, keeping all probability."""
        cheapest, at = inf, 0
        for i in range(len(self.alive) - 1):
            older, newer = (
                cython.cast(Segment, self.alive[i]),
                cython.cast(Segment, self.alive[i + 1]),
            )
            difference = (newer.start - older.start) / (row + 1.0 - newer.start)
            cost = min(older.probability, newer.probability) * difference
            if cost < cheapest:
                cheapest, at = cost, i
        older, newer = (
            cython.cast(Segment, self.alive[at]),
            cython.cast(Segment, self.alive[at + 1]),
        )
        if older.probability >= newer.probability:
            older.probability += newer.probability
            self.spare = self.alive.pop(at + 1)
        else:
            newer.probability += older.probability
            self.spare = self.alive.pop(at)
        return 0

    def dump(self) -> Any:
        segments = [cython.cast(Segment, segment).dump() for segment in self.alive]
        leader = self.alive.index(self.leader)
        return {
            "segments": segments,
            "leader": leader,
            "whole": self.whole._state(),
            "line": self.line.dump(),
        }

    def restore(self, saved: Any) -> None:
        if not 0 < len(saved["segments"]) <= self.most:
            raise ValueError("the number of segments is impossible")
        self.alive = [Segment(self.prior) for _ in saved["segments"]]
        for segment, own in zip(self.alive, saved["segments"], strict=True):
            segment.restore(own)
        self.leader = self.alive[saved["leader"]]
        self.whole._restore(saved["whole"])
        self.line.restore(saved["line"])
