"""Regression's verbs, and its two likelihoods."""

from __future__ import annotations

import cython

from priorstream.inputs.numbers import finite_array

if not cython.compiled:
    from collections.abc import Hashable, Mapping
    from math import exp, fabs, isnan, log, log1p, nan, sqrt
    from typing import Any

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.counts import NegativeBinomial
    from priorstream.distributions.real import StudentT
    from priorstream.inputs.instants import moment
    from priorstream.inputs.numbers import number
    from priorstream.inputs.types import Span, Time, Value
    from priorstream.models.base import positive
    from priorstream.models.memory import Decay, choose_memory
    from priorstream.regression.least_squares import LeastSquares
    from priorstream.state.saved import Saved

    Features = Mapping[Hashable, Any]


class Regression(Saved):
    """A likelihood supplies `_admits`, `_absorb`, `_aim` and its own `_numbers`."""

    _support = "a target between -1e140 and 1e140, and no exposure"

    _fit: LeastSquares
    _memory: Decay | None
    _time_feature: Hashable
    _exposure_feature: Hashable
    _ignored: set[Hashable]
    _scratch: Distribution
    _origin: float  # what the first row suggested; the fit is measured from it
    _weight: float  # of the rows behind the estimate of the noise

    def _begin(
        self,
        fit: tuple[float, float],
        half_life: Span,
        time: Hashable,
        exposure: Hashable,
        max_features: int,
    ) -> None:
        self._fit = LeastSquares(
            positive(fit[0], "ridge"), fit[1], int(positive(max_features, "max_features"))
        )
        self._memory = cython.cast(Decay, choose_memory(half_life, None))
        self._time_feature, self._exposure_feature = time, exposure
        self._ignored, self._scratch = {time, exposure} - {None}, self._blank()

    def _blank(self) -> Distribution:
        raise NotImplementedError

    def _admits(self, y: float, exposure: float) -> bool:
        return fabs(y) <= 1e140 and exposure == 1.0

    def _absorb(self, y: float, w: float, exposure: float) -> int:
        raise NotImplementedError

    def _aim(self, predictive: Distribution, exposure: float, remaining: float) -> float:
        """Fill in the predictive at the row that was read, and return the point prediction."""
        raise NotImplementedError

    def _fade(self, factor: float) -> int:
        self._fit.fade(factor)
        self._weight *= factor
        return 0

    def _exposure(self, x: Features, exposure: Value) -> float:
        if exposure is None and self._exposure_feature is not None:
            exposure = x.get(self._exposure_feature)
        return 1.0 if exposure is None else positive(exposure, "exposure")

    def _time(self, x: Features, t: Time) -> float:
        if t is None and self._time_feature is not None:
            t = x.get(self._time_feature)
        return nan if t is None else moment(t)

    def _check(self, x: Features, y: Value, w: float, t: Time, exposure: Value) -> int:
        target = number(y, "y")
        if not 0.0 <= number(w, "w") <= 1e20:
            raise ValueError(f"the weight must be between 0 and 1e20, not {w!r}")
        if not (isnan(target) or self._admits(target, self._exposure(x, exposure))):
            raise ValueError(f"{type(self).__name__} needs {self._support}, but got {y!r}")
        if isnan(self._time(x, t)) and self._memory is not None and self._memory.timed:
            raise ValueError("this half_life goes by elapsed time, so each row needs its time")
        self._fit.read(x, self._ignored)
        return self._fit.check_room(len(self._fit.strangers))

    def _learn(self, x: Features, y: Value, w: float, t: Time, exposure: Value) -> int:
        self._check(x, y, w, t, exposure)
        target, weight = number(y, "y"), number(w, "w")
        if self._memory is not None and self._memory.timed:
            when = self._time(x, t)
            self._fade(self._memory.remaining(when - self._memory.clock))
            weight *= self._memory.remaining(self._memory.clock - when)
            self._memory.clock = max(self._memory.clock, when)
        if isnan(target) or weight == 0.0:
            return 0
        if self._memory is not None and not self._memory.timed:
            self._fade(self._memory.remaining(1.0))
        self._fit.admit()
        return self._absorb(target, weight, self._exposure(x, exposure))

    def _look(self, predictive: Distribution, x: Features, t: Time, exposure: Value) -> float:
        remaining = 1.0
        if self._memory is not None and self._memory.timed:
            remaining = max(self._memory.remaining(self._time(x, t) - self._memory.clock), 1e-12)
        self._fit.read(x, self._ignored)
        return self._aim(predictive, self._exposure(x, exposure), remaining)

    def learn_one(
        self, x: Features, y: Value, w: float = 1.0, t: Time = None, exposure: Value = None
    ) -> None:
        """Learn one row. A feature that is absent, None or NaN counts as 0."""
        self._learn(x, y, w, t, exposure)

    def predict_one(self, x: Features, t: Time = None, exposure: Value = None) -> float:
        """The best single guess; 0.0 before any row."""
        return self._look(self._scratch, x, t, exposure)

    def predict_dist_one(self, x: Features, t: Time = None, exposure: Value = None) -> Any:
        """The whole predictive distribution."""
        predictive = self._blank()
        self._look(predictive, x, t, exposure)
        return predictive

    def _learn_rows(self, xs: list[Features], ys: Any, ws: Any) -> None:
        rows = list(zip(xs, ys.tolist(), ws.tolist(), strict=True))
        names: set[Hashable] = set()
        for row, (x, y, w) in enumerate(rows):
            try:
                self._check(x, y, w, None, None)
            except (TypeError, ValueError) as error:
                raise type(error)(f"row {row}: {error}") from None
            names.update(self._fit.strangers)
        self._fit.check_room(len(names))
        for x, y, w in rows:
            self._learn(x, y, w, None, None)

    @property
    def intercept(self) -> float:
        return self._origin + self._fit.coefficients()[0]

    @property
    def weights(self) -> dict[Hashable, float]:
        """Each feature's posterior mean coefficient."""
        return self._fit.coefficients()[1]

    def _numbers(self) -> list[float]:
        raise NotImplementedError

    def _set_numbers(self, numbers: list[float]) -> None:
        raise NotImplementedError

    def _state(self) -> Any:
        clock = None if self._memory is None else self._memory.dump()
        return {
            "fit": self._fit.dump(),
            "memory": clock,
            "numbers": [self._weight, *self._numbers()],
        }

    def _restore(self, state: Any) -> None:
        self._fit.restore(state["fit"])
        numbers = finite_array(state["numbers"], "the noise", (len(self._numbers()) + 1,)).tolist()
        self._weight = numbers[0]
        self._set_numbers(numbers[1:])
        if self._memory is not None:
            self._memory.restore(None, state["memory"])  # type: ignore[arg-type]


class LinearCore(Regression):
    """Normal-inverse-Gamma regression under the reference prior."""

    _squares: float

    def _blank(self) -> Distribution:
        return StudentT.__new__(StudentT)

    def _fade(self, factor: float) -> int:
        self._squares *= factor
        return Regression._fade(self, factor)

    def _absorb(self, y: float, w: float, exposure: float) -> int:
        if self._fit.precisions[0] == 0.0 and self._fit.theta[0] == 0.0:
            self._origin = y
        miss = (y - self._origin) - self._fit.predict()
        # A row in a new direction is spent on the coefficients; only the rest tells of the noise.
        spent = self._fit.variance > max(0.01 / self._fit.ridge, 100.0)
        self._weight += max(w - 1.0, 0.0) if spent else w
        self._squares += 0.0 if spent else w * miss * miss / (1.0 + w * self._fit.variance)
        self._fit.observe(y - self._origin, w)
        return 0

    def _aim(self, predictive: Distribution, exposure: float, remaining: float) -> float:
        mean = self._origin + self._fit.predict()
        leverage = self._fit.variance / remaining + self._fit.stranger_variance()
        scale = sqrt(self._squares / self._weight * (1.0 + leverage))
        cython.cast(StudentT, predictive).place(self._weight * remaining, mean, 0.0, scale)
        return mean

    @property
    def noise(self) -> float:
        """The estimate of the noise's standard deviation."""
        return sqrt(self._squares / self._weight)

    def _numbers(self) -> list[float]:
        return [self._origin, self._squares]

    def _set_numbers(self, numbers: list[float]) -> None:
        self._origin, self._squares = numbers


class PoissonCore(Regression):
    """West and Harrison's dynamic model: a normal belief about the log rate, matched to a Gamma.

    Two variances are learned from the misses: each row's own noise in the log rate, which is the
    overdispersion, and the random step that the intercept takes between rows.
    """

    _support = "a count between 0 and 1e15"

    _highest: float  # the highest log rate that any row has suggested
    _log_noise: float
    _log_step: float
    _last_miss: float

    def _blank(self) -> Distribution:
        return NegativeBinomial.__new__(NegativeBinomial)

    def _admits(self, y: float, exposure: float) -> bool:
        return 0.0 <= y <= 1e15

    def _absorb(self, y: float, w: float, exposure: float) -> int:
        suggested = log((y + 0.5) / exposure)
        if self._log_step == 0.0:
            self._origin = self._highest = suggested
            self._log_noise, self._log_step = -3.0, -10.0
        self._highest = max(self._highest, suggested)
        fitted = self._fit.predict()
        noise = exp(self._log_noise)
        variance = self._fit.variance + noise
        mean = exposure * self._rate(fitted)
        # The conjugate step: Gamma(1 / variance, 1 / (variance * mean)) meets the count.
        after = mean * (1.0 + variance * w * y) / (1.0 + variance * w * mean)
        # The coefficients' share of that move goes in as the normal observation that causes it.
        share = self._fit.variance / variance
        move = log1p(max(share * (after / mean - 1.0), -0.9999))
        vagueness = (noise + exp(-0.5 * move) / mean) / w
        shift = move * (1.0 + vagueness / self._fit.variance)
        self._fit.observe(log(mean / exposure) - self._origin + shift, 1.0 / vagueness)
        self._adapt(
            (y - mean) / sqrt(mean + variance * mean * mean),
            noise * mean / (1.0 + variance * mean),
            w,
        )
        self._fit.wander(exp(self._log_step))
        return 0

    def _rate(self, fitted: float) -> float:
        """Held to 20 times the highest seen, as a log link turns extrapolation into nonsense."""
        return exp(min(max(self._origin + fitted, self._highest - 40.0), self._highest + 3.0))

    def _adapt(self, miss: float, noise_share: float, w: float) -> None:
        """Raise the noise if the misses are too large, and the step if they follow one another."""
        self._weight += w
        pace = min(w, 3.0) * max(3.0 / (self._weight + 10.0), 0.005)
        miss = min(max(miss, -5.0), 5.0)
        self._log_noise += pace * min(miss * miss - 1.0, 10.0) * min(noise_share + 0.2, 1.0)
        self._log_step += 4.0 * pace * min(max(miss * self._last_miss, -3.0), 3.0) - 0.1 * pace
        self._log_noise = min(max(self._log_noise, -30.0), 3.0)
        self._log_step = min(max(self._log_step, -2.0 * log(self._weight + 100.0) - 6.0), -1.0)
        self._last_miss = miss

    def _aim(self, predictive: Distribution, exposure: float, remaining: float) -> float:
        if not self._fit.started:
            cython.cast(NegativeBinomial, predictive).place(0.0, 0.0)
            return 0.0
        mean = exposure * self._rate(self._fit.predict())
        variance = (
            self._fit.variance / remaining + self._fit.stranger_variance() + exp(self._log_noise)
        )
        cython.cast(NegativeBinomial, predictive).place(1.0 / variance, mean * variance)
        return mean

    @property
    def overdispersion(self) -> float:
        """The variance of a count is its mean plus this times the mean's square."""
        return exp(self._log_noise) if self._fit.started else nan

    def _numbers(self) -> list[float]:
        return [self._origin, self._highest, self._log_noise, self._log_step, self._last_miss]

    def _set_numbers(self, numbers: list[float]) -> None:
        self._origin, self._highest, self._log_noise, self._log_step, self._last_miss = numbers
