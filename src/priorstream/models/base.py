"""Everything that conjugate pairs have in common; a pair adds only its mathematics."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import floats
from priorstream.inputs.times import many_seconds
from priorstream.models.results import Scan, p_values

if not cython.compiled:
    from math import exp, fabs, inf, isfinite, isnan, nan
    from typing import Any, Self

    from priorstream.distributions.base import Distribution, side_code
    from priorstream.inputs.instants import moment
    from priorstream.inputs.numbers import Column, address, beside, filled, number, wrapped
    from priorstream.inputs.types import Side, Span, Time, Value, Values
    from priorstream.models.memory import Memory, Window, choose_memory
    from priorstream.numerics.accumulators import Accumulator
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.special import LN10
    from priorstream.state.saved import Saved


def hyperparameter(value: object, name: str, lowest: float) -> float:
    result = number(value, name)
    if not (isfinite(result) and result >= lowest):
        bound = "" if lowest == -inf else f" and at least {lowest:g}"
        raise ValueError(f"{name} must be finite{bound}, not {value!r}")
    return result


def positive(value: object, name: str) -> float:
    result = number(value, name)
    if not 0.0 < result < inf:
        raise ValueError(f"{name} must be positive and finite, not {value!r}")
    return result


class Batch:
    """Rows that have passed every check, so that learning them cannot fail halfway."""

    x: Column
    w: Column
    t: Column
    given: Column


class Model(Saved):
    """A prior and an accumulator, with the verbs that every conjugate pair shares.

    Every constructor takes `half_life` or `window`. A number counts observations; a timedelta or
    text such as "6h" goes by `t`. None and NaN are missing values: time moves on, nothing is
    learned, and the score is 0.
    """

    # What a valid value is, in words, and the keyword that may go with each value.
    _support = "a real number between -1e305 and 1e305"
    _keyword = ""
    _ordered = True  # whether values are single numbers
    _averages = True  # whether it is a scalar pair with tails, fit for averages and changepoints
    _sequential = False  # whether its evidence depends on the order of the values
    _fitted = ""  # the hyperparameters that `fit_prior` chooses

    _seen: Accumulator
    _memory: Memory | None
    # `_log_normaliser` when the posterior first became proper; NaN until then.
    _baseline: float

    def __cinit__(self) -> None:
        self._baseline = nan

    def __init__(self) -> None:
        raise TypeError("Model is only a base class: choose a pair, or write an ExponentialFamily")

    # What a pair supplies. `given` is the number passed under its `_keyword`, by default 1.

    def _prior(self) -> dict[str, Any]:
        """The constructor's arguments, apart from those for forgetting."""
        raise NotImplementedError

    def _admits(self, x: float, given: float) -> bool:
        return fabs(x) <= 1e305

    def _absorb(self, x: float, w: float, given: float) -> int:
        raise NotImplementedError

    def _absorb_all(self, xs: Doubles, count: int) -> bool:
        """An optional quick way with unchecked values. False sends them the usual way."""
        return False

    def _blank(self) -> Distribution:
        """A distribution of the predictive's family, for `_aim` to fill in."""
        raise NotImplementedError

    def _aim(self, predictive: Distribution, given: float) -> int:
        raise NotImplementedError

    def _proper(self) -> bool:
        raise NotImplementedError

    def _log_normaliser(self) -> float:
        """The log integral of the likelihood times the prior, less any constant."""
        raise NotImplementedError

    @property
    def posterior(self) -> Any:
        """The belief about the parameters, with its hyperparameters as attributes."""
        return self._posterior()

    def _posterior(self) -> Any:
        raise NotImplementedError

    def _value(self, x: Any) -> float:
        return number(x, "x")

    def _values(self, xs: Values) -> Column:
        return wrapped(floats(xs, "x"))

    def _shown(self, x: float) -> object:
        """The caller's value, from what `_value` made of it."""
        return x

    def _side(self, side: Side) -> int:
        if side != "both" and not self._ordered:
            raise ValueError(
                f"{type(self).__name__}'s values have no order, so side must be 'both'"
            )
        return side_code(side)

    def _mark(self) -> int:
        """Note the moment at which the posterior has become proper."""
        self._baseline = self._log_normaliser()
        return 0

    def _needs_gil(self) -> bool:
        return isinstance(self._memory, Window)

    # Checks.

    def _start(self, seen: Accumulator, half_life: Span, window: Span) -> int:
        if self._seen is not None:
            raise TypeError("a model can be initialised only once")
        self._memory = choose_memory(half_life, window)
        self._seen = seen
        proper = self._proper()
        if self._memory is not None:
            self._memory.vague = not proper
        return self._mark() if proper else 0

    def _extra(self, exposure: Any, trials: Any, censored: Any) -> Any:
        """Whichever of these this model takes."""
        if (
            trials is None
            and censored is None
            and (exposure is None or self._keyword == "exposure")
        ):
            return exposure
        passed = {"exposure": exposure, "trials": trials, "censored": censored}
        for name, value in passed.items():
            if value is not None and name != self._keyword:
                raise TypeError(f"{type(self).__name__} takes no {name}=")
        return passed[self._keyword]

    def _given(self, extra: Any) -> float:
        return 1.0 if extra is None else self._read_given(extra)

    def _read_given(self, extra: Any) -> float:
        if not self._keyword:
            raise TypeError(f"{type(self).__name__} takes no exposure=")
        given = number(extra, self._keyword)
        return 1.0 - given if self._keyword == "censored" else given

    def _time(self, t: Time) -> float:
        if t is None and (self._memory is None or not self._memory.timed):
            return 0.0
        return self._read_time(t)

    def _read_time(self, t: Time) -> float:
        if t is None:
            raise ValueError(f"{self!r} forgets by elapsed time, so each value needs its t=")
        return moment(t)

    def _check(self, x: float, w: float, given: float, row: int) -> int:
        if not (0.0 <= w <= 1e100 and (isnan(x) or self._admits(x, given))):
            with cython.gil:
                self._refuse(x, w, given, row)
        return 0

    def _refuse(self, x: float, w: float, given: float, row: int) -> int:
        where = f" in row {row}" if row >= 0 else ""
        if not 0.0 <= w <= 1e100:
            raise ValueError(f"the weight{where} must be between 0 and 1e100, not {w!r}")
        shown = 1.0 - given if self._keyword == "censored" else given
        extra = f" with {self._keyword}={shown!r}" if self._keyword and given != 1.0 else ""
        name = type(self).__name__
        raise ValueError(
            f"{name} needs {self._support}, but got {self._shown(x)!r:.200}{extra}{where}"
        )

    def _batch(self, x: Column, w: Values, t: Values, extra: Values) -> Batch:
        batch = Batch()
        batch.x = x
        batch.w = beside(x.rows, w, "w", 1.0)
        batch.t = filled(self._time(t)) if t is None else beside(x.rows, t, "t", 0.0, many_seconds)
        if extra is not None and self._keyword == "censored":
            extra = 1.0 - floats(np.broadcast_to(extra, x.rows), "censored")
        batch.given = beside(x.rows, extra, self._keyword, 1.0)
        for row in range(x.rows):
            self._check(x.data[row], batch.w.at(row), batch.given.at(row), row)
        return batch

    def _alike(self, other: Any) -> Model:
        if type(other) is not type(self):
            raise TypeError(f"cannot merge {other!r:.80} into a {type(self).__name__}")
        if repr(other) != repr(self):
            raise ValueError(f"cannot merge {other!r} into {self!r}: their settings differ")
        return cython.cast(Model, other)

    # Learning.

    def _learn(self, x: float, w: float, t: float, given: float) -> int:
        if self._memory is not None:
            self._memory.advance(self._seen, t)
        if isnan(x) or w == 0.0:
            return 0
        if self._memory is None:
            self._absorb(x, w, given)
        else:
            w = self._memory.open(self._seen, w, t)
            if w > 0.0:
                self._absorb(x, w, given)
            self._memory.close(self._seen, t)
        if isnan(self._baseline) and self._proper():
            self._mark()
        return 0

    def _update(self, x: Any, w: float, t: Time, extra: Any) -> int:
        value, given = self._value(x), self._given(extra)
        self._check(value, w, given, -1)
        return self._learn(value, w, self._time(t), given)

    def update(
        self,
        x: Any,
        w: float = 1.0,
        t: Time = None,
        *,
        exposure: Value = None,
        trials: Value = None,
        censored: bool | None = None,
    ) -> None:
        """Learn one value, with weight `w`, seen at time `t`."""
        self._update(x, number(w, "w"), t, self._extra(exposure, trials, censored))

    def _learn_plain(self, x: Column) -> bool:
        """Try the pair's quick way; leave everything as it was if that declines."""
        backup, baseline = self._seen.copy(), self._baseline
        row = 0
        while isnan(self._baseline) and row < x.rows and self._admits(x.data[row], 1.0):
            self._learn(x.data[row], 1.0, 0.0, 1.0)
            row += 1
        if not isnan(self._baseline):
            with cython.nogil:
                done = self._absorb_all(x.data + row, x.rows - row)
            if done:
                return True
        self._seen.assign(backup)
        self._baseline = baseline
        return False

    def _walk(
        self,
        batch: Batch,
        scratch: Distribution | None,
        side: int,
        scores: Doubles,
        expected: Doubles,
    ) -> int:
        for row in range(batch.x.rows):
            x, t, given = batch.x.data[row], batch.t.at(row), batch.given.at(row)
            if scratch is not None:
                if self._memory is not None:
                    self._memory.advance(self._seen, t)
                self._aim(scratch, given)
                scores[row] = scratch._score(x, side)
                expected[row] = scratch._expected() if scratch.proper else nan
            self._learn(x, batch.w.at(row), t, given)
        return 0

    def _run(
        self,
        batch: Batch,
        scratch: Distribution | None,
        side: int,
        scores: Doubles,
        expected: Doubles,
    ) -> int:
        if self._needs_gil():
            return self._walk(batch, scratch, side, scores, expected)
        with cython.nogil:
            return self._walk(batch, scratch, side, scores, expected)

    def update_many(
        self,
        xs: Values,
        w: Values = None,
        t: Values = None,
        *,
        exposure: Values = None,
        trials: Values = None,
        censored: Values = None,
    ) -> None:
        """Learn a batch, whole or not at all. Other arguments hold one value, or one a row."""
        x, extra = self._values(xs), self._extra(exposure, trials, censored)
        plain = w is None and t is None and extra is None and self._memory is None
        if not (plain and self._learn_plain(x)):
            self._run(self._batch(x, w, t, extra), None, 0, cython.NULL, cython.NULL)

    def scan(
        self,
        xs: Values,
        w: Values = None,
        t: Values = None,
        *,
        side: Side = "both",
        exposure: Values = None,
        trials: Values = None,
        censored: Values = None,
    ) -> Scan:
        """Score each value and then learn it."""
        batch = self._batch(self._values(xs), w, t, self._extra(exposure, trials, censored))
        scores, expected = np.empty(batch.x.rows), np.empty(batch.x.rows)
        self._run(batch, self._blank(), self._side(side), address(scores), address(expected))
        return Scan(scores, p_values(scores), expected)

    def revert(
        self,
        x: Any,
        w: float = 1.0,
        t: Time = None,
        *,
        exposure: Value = None,
        trials: Value = None,
        censored: bool | None = None,
    ) -> None:
        """Undo an update by subtraction, or raise if too few digits would be left.

        A model with `window=` forgets exactly and never fails.
        """
        if self._memory is not None:
            raise ValueError(f"{self!r} forgets by itself, so it cannot revert")
        kept, baseline = self._seen.copy(), self._baseline
        self._seen.clear()
        try:
            self._update(x, number(w, "w"), t, self._extra(exposure, trials, censored))
            leaving = self._seen.copy()
        finally:
            self._seen.assign(kept)
            self._baseline = baseline
        if leaving.weight.value > 0.0 and not kept.subtract(leaving):
            raise ValueError(
                f"cannot revert {x!r}: it was never learned, or subtracting it would destroy the "
                "precision of what is left; use window= to forget exactly"
            )
        self._seen.assign(kept)
        if not self._proper():
            self._baseline = nan

    def merge(self, other: Self) -> None:
        """Learn all that `other`, a model with the same settings, has. The prior counts once."""
        theirs = self._alike(other)
        if self._memory is None or theirs._memory is None:
            self._seen.merge(theirs._seen.copy())
        else:
            self._memory.merge(self._seen, theirs._memory, theirs._seen)
        if isnan(self._baseline):
            self._baseline = theirs._baseline
        if isnan(self._baseline) and self._proper():
            self._mark()

    # Reading.

    def _look(self, predictive: Distribution, t: Time, given: float) -> int:
        """Aim at the next value as it would be at time `t`, without moving the clock."""
        if t is not None:
            when = moment(t)
            if self._memory is not None and self._memory.timed and when > self._memory.clock:
                backup = self._seen.copy()
                try:
                    self._memory.preview(self._seen, when)
                    return self._aim(predictive, given)
                finally:
                    self._seen.assign(backup)
        return self._aim(predictive, given)

    def _forecast(self, predictive: Distribution, t: Time, extra: Any) -> int:
        given = self._given(extra)
        if given != 1.0:
            self._check(0.0, 1.0, given, -1)
        return self._look(predictive, t, given)

    def _surprise(self, scratch: Distribution, x: Any, side: int, t: Time, extra: Any) -> float:
        value, given = self._value(x), self._given(extra)
        # A censored value can be scored even by a model that cannot learn from it.
        self._check(value, 1.0, 1.0 if given == 0.0 and self._keyword == "censored" else given, -1)
        self._look(scratch, t, given)
        return scratch._score(value, side)

    def predictive(self, t: Time = None, *, exposure: Value = None, trials: Value = None) -> Any:
        """The distribution of the next value."""
        predictive = self._blank()
        self._forecast(predictive, t, self._extra(exposure, trials, None))
        return predictive

    def score(
        self,
        x: Any,
        side: Side = "both",
        t: Time = None,
        *,
        exposure: Value = None,
        trials: Value = None,
        censored: bool | None = None,
    ) -> float:
        """-log10 of `p_value`. Always finite, and 0 while the posterior is improper."""
        extra = self._extra(exposure, trials, censored)
        return self._surprise(self._blank(), x, self._side(side), t, extra)

    def p_value(
        self,
        x: Any,
        side: Side = "both",
        t: Time = None,
        *,
        exposure: Value = None,
        trials: Value = None,
        censored: bool | None = None,
    ) -> float:
        """P(X >= x) for "up", P(X <= x) for "down", twice the smaller (at most 1) for "both"."""
        extra = self._extra(exposure, trials, censored)
        return exp(-LN10 * self._surprise(self._blank(), x, self._side(side), t, extra))

    @property
    def n(self) -> float:
        """The total weight of what is remembered."""
        return self._seen.weight.value

    @property
    def prior(self) -> Any:
        """The belief before any data."""
        return self.fresh().posterior

    @property
    def log_evidence(self) -> float:
        """The log marginal likelihood of what is remembered.

        Under an improper prior it is conditional on the values that made the posterior proper.
        """
        return self._log_evidence()

    def _log_evidence(self) -> float:
        if not self._proper():
            return 0.0
        windowed = isinstance(self._memory, Window)
        return self._log_normaliser() - (self._window_baseline() if windowed else self._baseline)

    def _window_baseline(self) -> float:
        return cython.cast(Model, self._window_opening())._log_normaliser()

    def _window_opening(self) -> Model:
        """A twin that has learned just enough of the window's first values to be proper."""
        twin = cython.cast(Model, self.fresh())
        for row in cython.cast(Window, self._memory).contents():
            if twin._proper():
                break
            twin._seen.merge(row)
        return twin

    def plot(self, ax: Any = None) -> Any:
        """Draw the prior against the posterior, and return the axes."""
        from priorstream.plots import plot_beliefs

        return plot_beliefs(self, ax)

    def _evidence_for(self, others: list[Model]) -> float:
        """The total log evidence that this unused model's prior gives to what others have seen."""
        total = 0.0
        for other in others:
            self._seen.assign(cython.cast(Model, other)._seen)
            total += self._log_normaliser() - self._baseline
        self._seen.clear()
        return total

    def _sketch(self, others: list[Model], weight: float) -> None:
        """Learn what the others have seen, shrunk to this total weight."""
        for other in others:
            self._seen.merge(cython.cast(Model, other)._seen)
        self._seen.scale(weight / self._seen.weight.value)

    # Saving.

    def _settings(self) -> dict[str, Any]:
        return self._prior() | ({} if self._memory is None else self._memory.settings())

    def _state(self) -> Any:
        memory = None if self._memory is None else self._memory.dump()
        return {"seen": self._seen.dump(), "baseline": self._baseline, "memory": memory}

    def _restore(self, state: Any) -> None:
        self._seen.restore(state["seen"])
        self._baseline = state["baseline"]
        if self._memory is not None:
            self._memory.restore(self._seen, state["memory"])
