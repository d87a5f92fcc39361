"""The changepoint detector's public face: outliers, reports and the verbs."""

from __future__ import annotations

from functools import partial

import cython

from priorstream.changes.results import Change, Segmentation
from priorstream.distributions.mixture import Mixture
from priorstream.inputs.numbers import finite_array

if not cython.compiled:
    from collections.abc import Iterator
    from math import fabs, isnan, log
    from typing import Any

    from priorstream.changes.lines import is_step
    from priorstream.changes.segments import Segment, Segments
    from priorstream.distributions.base import BOTH
    from priorstream.inputs.numbers import number
    from priorstream.inputs.types import Time, Value, Values
    from priorstream.models.base import Batch, Model
    from priorstream.models.normal_gamma import NormalGamma
    from priorstream.state.saved import Saved

HAZARD = 0.001


class Changepoints(Saved):
    """Finds where a stream's distribution changed, online, under any scalar model.

    `hazard` is the prior chance of a change at each row. A change is reported once, when its
    probability has been above `confidence` for `shortest` values; a shorter run of
    extreme values is left out as outliers. At most `max_segments` hypotheses are kept. With
    `max_segments=None` and `shortest=1` the run-length posterior is exact.

    >>> rng = np.random.default_rng(0)
    >>> counts = np.append(rng.poisson(20, 300), rng.poisson(30, 100))
    >>> [change] = ps.Changepoints(ps.GammaPoisson()).scan(counts).changes
    >>> change.start, round(change.before.mean())
    (299, 21)
    """

    hazard: float
    confidence: float
    shortest: int
    rows: int
    probability: float
    _most: int | None
    _segments: Segments
    _held: list[tuple[float, float, float, float]]  # extreme rows that may yet be a new segment
    _standing: float  # rows for which `probability` has been above `confidence`
    _settled: float  # segments that began by this row are the one last reported
    # The lines take values from this origin and in this unit, so that their squares stay in range.
    _origin: float
    _unit: float

    def __init__(
        self,
        model: Model | None = None,
        *,
        hazard: float = HAZARD,
        confidence: float = 0.88,
        shortest: int = 4,
        max_segments: int | None = 10,
    ) -> None:
        if self._segments is not None:
            raise TypeError("a detector can be initialised only once")
        model = NormalGamma() if model is None else model
        if not (isinstance(model, Model) and model._averages):
            raise TypeError(
                f"Changepoints needs a conjugate pair of single numbers, not {model!r:.80}"
            )
        if cython.cast(Model, model)._memory is not None:
            raise ValueError("a changepoint detector forgets by itself: drop half_life and window")
        if not (0 < hazard < 1 and 0 < confidence < 1):
            raise ValueError("hazard and confidence must be between 0 and 1")
        if not (1 <= shortest <= 1000 and (max_segments is None or max_segments >= 2)):
            raise ValueError("shortest must be from 1 to 1000, and max_segments at least 2 or None")
        self.hazard, self.confidence, self.shortest, self._most = (
            hazard,
            confidence,
            shortest,
            max_segments,
        )
        self._segments, self._held = Segments(model.copy(), hazard, max_segments or 2**31 - 1), []

    def _is_extreme(self, x: float, given: float) -> bool:
        scratch = self._segments.scratch
        self._segments.leader.model._aim(scratch, given)
        if not scratch.proper or fabs(x - scratch._expected()) < 2.5 * scratch._width():
            return False
        # The first of a run must be rare enough that leaving it out does not bend the model.
        return scratch._log_p_value(x, BOTH) < log(0.01 if self._held else 1e-4)

    def _take(self, x: float, w: float, given: float) -> Change | None:
        row = self.rows
        self.rows += 1
        if isnan(x) or w == 0.0:
            return None
        if self.shortest > 1 and self._is_extreme(x, given):
            self._held.append((x, w, given, row))
            if len(self._held) < self.shortest:
                return None
            for held in self._held:
                self._learn(held[0], held[1], held[2], held[3])
        else:
            self._learn(x, w, given, row)
        self._held.clear()
        return self._report()

    def _learn(self, x: float, w: float, given: float, row: float) -> int:
        value = x / given if given > 0.0 else x
        if self._segments.line.rows == 0.0:
            self._origin = value
        if self._unit == 0.0:
            self._unit = fabs(value - self._origin)
        value = min(max((value - self._origin) / self._unit, -1e100), 1e100) if self._unit else 0.0
        self._segments.learn(x, w, given, row, value)
        self._newest_best()
        self._standing = self._standing + 1.0 if self.probability >= self.confidence else 0.0
        return 0

    def _newest_best(self) -> Segment | None:
        """The likeliest segment that has not been reported; `probability` is that of them all."""
        best, self.probability = None, 0.0
        for segment in self._segments.alive:
            if segment.start > self._settled:
                self.probability += segment.probability
                if best is None or segment.probability > best.probability:
                    best = segment
        return best

    def _report(self) -> Change | None:
        # Waiting a few rows lets the evidence settle on where the change began.
        best = self._newest_best() if self._standing >= self.shortest else None
        if best is None or min(best.line.rows, best.line_before.rows) < self.shortest:
            return None
        if not is_step(best.line_before, best.line):
            return None
        before = self._segments.prior.copy()
        before._seen.assign(best.predecessor)
        change = Change(
            int(best.start),
            self.rows - 1,
            min(self.probability, 1.0),
            before.posterior,
            best.model.posterior,
        )
        self._segments.line.assign(best.line)
        self._settled, self.probability, self._standing = self.rows - 1.0, 0.0, 0.0
        return change

    def update(
        self,
        x: Value,
        w: float = 1.0,
        t: Time = None,
        *,
        exposure: Value = None,
        trials: Value = None,
        censored: bool | None = None,
    ) -> Change | None:
        """Learn one value, and return the change that it has revealed, if any."""
        model = self._segments.prior
        value, weight = model._value(x), number(w, "w")
        given = model._given(model._extra(exposure, trials, censored))
        model._check(value, weight, given, -1)
        model._time(t)
        return self._take(value, weight, given)

    def scan(
        self,
        xs: Values,
        w: Values = None,
        t: Values = None,
        *,
        exposure: Values = None,
        trials: Values = None,
        censored: Values = None,
    ) -> Segmentation:
        """`update` for every row. A bad row is refused before anything is learned."""
        model, start, changes = self._segments.prior, self.copy(), []
        batch = model._batch(model._values(xs), w, t, model._extra(exposure, trials, censored))
        for row in range(batch.x.rows):
            change = self._take(batch.x.at(row), batch.w.at(row), batch.given.at(row))
            if change is not None:
                changes.append(change)
        return Segmentation(batch.x.array, start.rows, changes, partial(_replayed, start, batch))

    @property
    def run_lengths(self) -> dict[int, float]:
        """The probability that the current segment is so many rows long."""
        segments = [cython.cast(Segment, segment).summary() for segment in self._segments.alive]
        return {self.rows - start: probability for start, probability in segments}

    @property
    def posterior(self) -> Any:
        """Of the likeliest current segment."""
        return self._segments.leader.model.posterior

    def predictive(self, *, exposure: Value = None, trials: Value = None) -> Mixture:
        """The distribution of the next value, averaged over run lengths and a change now."""
        prior, parts, weights = self._segments.prior, [], [self.hazard]
        given = prior._given(prior._extra(exposure, trials, None))
        if given != 1.0:
            prior._check(0.0, 1.0, given, -1)
        models = [prior]
        for segment in self._segments.alive:
            models.append(cython.cast(Segment, segment).model)
            weights.append((1.0 - self.hazard) * cython.cast(Segment, segment).probability)
        for model in models:
            parts.append(prior._blank())
            self._segments.aim(model, parts[-1], given)
        return Mixture(parts, weights)

    def _settings(self) -> dict[str, Any]:
        return {
            "model": self._segments.prior.copy(),
            "hazard": self.hazard,
            "confidence": self.confidence,
            "shortest": self.shortest,
            "max_segments": self._most,
        }

    def _state(self) -> Any:
        numbers = [self.probability, self._standing, self._settled, self._origin, self._unit]
        return {
            "rows": self.rows,
            "numbers": numbers,
            "held": list(self._held),
            "segments": self._segments.dump(),
        }

    def _restore(self, state: Any) -> None:
        numbers = finite_array(state["numbers"], "the detector's numbers", (5,))
        self.probability, self._standing, self._settled, self._origin, self._unit = numbers
        self._held = [
            tuple(finite_array(row, "a held row", (4,)).tolist()) for row in state["held"]
        ]
        self.rows = state["rows"]
        self._segments.restore(state["segments"])


def _replayed(start: Changepoints, checked: Batch) -> Iterator[dict[int, float]]:
    detector, batch = cython.cast(Changepoints, start.copy()), cython.cast(Batch, checked)
    for row in range(batch.x.rows):
        detector._take(batch.x.at(row), batch.w.at(row), batch.given.at(row))
        yield detector.run_lengths
