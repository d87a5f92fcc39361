"""How large the residuals are: in the long run, at this time of day, and lately."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, sqrt

    from priorstream.monitor.forecast.clock import DAY
    from priorstream.monitor.forecast.deviates import least_scale, slope
    from priorstream.monitor.forecast.profile import Profile
    from priorstream.monitor.parts import Part, index
    from priorstream.monitor.records import Prediction
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.c_types import Doubles

    HORIZONS, KNOTS = 4, 5  # as in the .pxd

PER_DEVIATION = 1.2533141373155003  # a normal's standard deviation over its mean absolute one
LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]
NORMAL = [-1.6448536269514722, -0.6744897501960817, 0.0, 0.6744897501960817, 1.6448536269514722]


class Spread(Part):
    rows: float
    variance: float  # of the plain residuals
    varied: float  # how many of those were not 0, up to 2
    noticed: float  # rows that could tell of the noise
    edges: float  # rows at a sharp edge of a season
    edge_factor: float  # on the variance that is allowed for there
    deviations: Doubles  # running means of the absolute deviance residual, from quick to slow
    skew: Doubles  # how far its quantiles at `LEVELS` are from the normal's
    profile: Profile | None  # of its size, less 1
    weekly: bool  # whether that is over the week, and not the day

    def blank(self, name: str) -> Profile:
        return Profile()

    def lay_out(self, interval: float) -> int:
        weekly = interval >= 0.75 * DAY
        slots = 7 if weekly else min(round(DAY / interval), 24)
        if interval < 1.5 * DAY and (self.profile is None or self.profile.slots != slots):
            self.profile, self.weekly = Profile(slots), weekly
            self.profile.joined = True  # a ratio has no trend to take out
            self.profile.rows_a_slot = (7 * DAY if weekly else DAY) / slots / interval
        return 0

    def start(self, scale: float, rows: float) -> None:
        self.variance, self.rows, self.varied = scale * scale, rows, 2.0 * (scale > 0.0)
        self.edge_factor = 1.0
        self.noticed = rows if scale > 0.0 else 0.0
        for k in range(HORIZONS):
            self.deviations[k] = scale / PER_DEVIATION

    def _season(self, prediction: Prediction) -> float:
        if self.profile is None:
            return 1.0
        phase = prediction.moment.time_of_day
        phase = (prediction.moment.weekday + phase) / 7.0 if self.weekly else phase
        slot = prediction.slot_of_scale = index(phase * self.profile.slots, self.profile.means.size)
        rows = self.profile.visits.octets[slot] * min(self.profile.rows_a_slot, TUNING.calm)
        return 1.0 + self.profile.means.singles[slot] * rows / (rows + TUNING.calm) if rows else 1.0

    def predict(self, prediction: Prediction, variance: float, unseen: float) -> None:
        """Fill in the scales. `variance` is what the `unseen` rows add, in the unit of one step."""
        slowest, recent = self.deviations[HORIZONS - 1], 0.0
        for k in range(HORIZONS - 1):  # each is forgotten at its own rate, once values stop coming
            excess = self.deviations[k] - slowest
            recent += excess / (1.0 + unseen * TUNING.rates[k + 1]) if unseen else excess
        family, season = cython.address(prediction.family), self._season(prediction)
        per_deviate = slope(family, prediction.expected)
        least = least_scale(family, prediction.expected) if family.step else 0.0
        local = max(PER_DEVIATION * season * (slowest + recent / HORIZONS), least)
        usual = max(PER_DEVIATION * season * slowest, least) * per_deviate
        scale = max(sqrt(self.variance / prediction.size), usual, 0.5 * family.step)
        if scale > 0.0:  # rounding is no residual
            rounding = 1e-6 * fabs(prediction.seasonal.total) + 1e-14 * fabs(prediction.expected)
            scale = max(scale, rounding)
            if local * per_deviate < max(rounding, 1e-9 * scale):
                local = max(rounding, 1e-9 * scale) / per_deviate
        prediction.constant = not (self.varied and scale > 0.0)
        prediction.season_of_scale, prediction.inflation = season, 1.0
        doubt = prediction.seasonal.variance * self.edge_factor + prediction.bend
        if (variance or doubt) and scale > 0.0:
            prediction.inflation = sqrt(1.0 + variance + doubt / (local * per_deviate) ** 2)
            scale = sqrt(scale * scale * (1.0 + variance) + doubt)
        prediction.deviate_scale = local * prediction.inflation
        prediction.noise = (
            max(sqrt(self.variance), scale * TUNING.rates[2]) if scale <= family.step else scale
        )
        prediction.usual_scale = min(
            max(usual * prediction.inflation, 0.5 * scale, 0.5 * family.step), scale
        )
        prediction.scale, prediction.local_scale = scale, prediction.deviate_scale * per_deviate

    def learn_long_run(self, prediction: Prediction, residual: float) -> None:
        if prediction.seasonal.variance > self.variance > 0.0:
            self._learn_edge(prediction.seasonal.variance * self.edge_factor, residual)
        square = residual * residual * prediction.size / prediction.inflation**2
        giant = TUNING.outlier**2 * TUNING.outlier**2
        if square > 0.0 and self.varied < 2.0:
            # The first residual sets the scale, unless the second shows that it was a giant.
            if self.varied and self.variance * self.rows > giant * square:
                self.start(0.0, self.rows)
                self.varied = 1.0
            self.varied += 1.0
        else:  # one row may at most triple it
            square = min(
                square,
                min(giant, max(TUNING.outlier**2, self.rows))
                * prediction.scale**2
                * prediction.size,
            )
        self.rows += 1.0
        # The first forecasts are poor, so they fade faster than in a plain mean.
        self.variance += (square - self.variance) / min(0.5 * self.rows + 0.5, TUNING.memory)

    def _learn_edge(self, doubt: float, residual: float) -> None:
        """Some streams repeat their sharp edges exactly, and some hardly at all."""
        share = doubt / (doubt + self.variance)
        self.edges = min(self.edges + share, TUNING.spans[2])
        ratio = min(residual * residual / (doubt + self.variance), TUNING.patience**2)
        factor = self.edge_factor * (1.0 + share * (ratio - 1.0) / (self.edges + 2.0))
        self.edge_factor = min(max(factor, TUNING.rates[2]), TUNING.spans[2])

    def learn_recent(self, prediction: Prediction, deviate: float, steady: bool) -> None:
        """Only a `steady` row teaches the season of the spread."""
        size, family = fabs(deviate), cython.address(prediction.family)
        if not self.noticed and family.step and family.bounded:  # counts start as Poisson
            self.noticed = TUNING.calm
            for k in range(HORIZONS):
                self.deviations[k] = sqrt(family.gain * family.step) / PER_DEVIATION
        elif self.noticed:
            widest = max(prediction.deviate_scale**2, self.variance)
            if size * size > TUNING.outlier**2 * widest:
                size = TUNING.outlier * sqrt(widest)
        size /= prediction.inflation
        slowest = self.deviations[HORIZONS - 1]
        if steady and self.profile is not None and slowest > 0.0:
            self.profile.enter(
                prediction.slot_of_scale, prediction.moment.steps, 2.0 * TUNING.spans[2]
            )
            self.profile.reference = 1.0
            self.profile.learn(
                min(size / slowest, TUNING.outlier**2),
                self.profile.means.singles[self.profile.slot],
                False,
                False,
            )
        size /= prediction.season_of_scale
        least = 2.0 / (self.noticed + 2.0)
        self.noticed += 1.0
        for k in range(HORIZONS):
            self.deviations[k] += max(TUNING.rates[k + 1], least) * (size - self.deviations[k])
        for k in range(2, HORIZONS):  # a wild stretch is forgotten as soon as it is plainly over
            self.deviations[k] = min(self.deviations[k], TUNING.outlier * self.deviations[k - 1])

    def learn_skew(self, z: float, share: float) -> None:
        """Robbins and Monro's step towards each quantile, from this `share` of the rows."""
        step = 1.0 / min(self.rows + TUNING.prior_rows, TUNING.memory * share)
        for k in range(KNOTS):
            below = z <= NORMAL[k] + self.skew[k]
            self.skew[k] += -step / LEVELS[k] if below else step / (1.0 - LEVELS[k])

    def recent(self) -> float:
        return (
            PER_DEVIATION * self.deviations[HORIZONS - 2] if self.noticed else sqrt(self.variance)
        )

    def rescale(self, factor: float) -> None:
        self.variance *= factor * factor
        for k in range(HORIZONS):
            self.deviations[k] *= factor

    def accept(self) -> None:
        """Take the recent spread for the long-run one, if it is wider."""
        self.variance = max(self.variance, self.recent() ** 2)
