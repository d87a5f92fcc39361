"""The seasons: profiles of each cycle, weighted by how well they predict."""

from __future__ import annotations

import cython

from priorstream.monitor.forecast.layout import grids

if not cython.compiled:
    from math import fabs, floor, inf, isnan, nan, sqrt
    from typing import Any

    from priorstream.monitor.forecast.coefficients import Coefficients, student_weight
    from priorstream.monitor.forecast.level import Level
    from priorstream.monitor.forecast.profile import Profile
    from priorstream.monitor.forecast.smoothers import filtered
    from priorstream.monitor.parts import Part, Table
    from priorstream.monitor.records import (
        CYCLES,
        DAILY,
        DAY_TYPE,
        FINE,
        FOUND,
        MONTHLY,
        WEEKLY,
        YEARLY,
        Lesson,
        Moment,
        Prediction,
        Reading,
        Seasonal,
    )
    from priorstream.monitor.tuning import SMOOTHERS, TUNING
    from priorstream.numerics.c_types import Doubles

    PROPORTION, COLUMNS = 0, 8  # as in the .pxd

NAMES = ("daily", "day_type", "fine", "weekly", "monthly", "yearly", "found")


class Seasons(Part):
    """The regression's columns are how proportional the seasons are, and then the profiles."""

    daily: Profile | None
    day_type: Profile | None  # working days and weekends, by the hour
    fine: Profile | None  # the same by the minute, for sharp edges
    weekly: Profile | None
    monthly: Profile | None
    yearly: Profile | None
    found: Profile | None
    regression: Coefficients
    pasts: Table | None  # running means of each profile, as the level has of itself
    interval: float  # that the profiles were laid out for
    period: float  # of `found`, in seconds if it goes `by_time` and otherwise in rows
    origin: float
    by_time: bool
    fixed: bool  # whether the last regression used the fixed filter
    excess: float  # how much more its residuals vary
    given: bool  # by the user
    weights: Doubles
    profiles: Any  # the seven again, for loops without the GIL

    def __init__(self) -> None:
        self.regression = Coefficients()
        self.regression.append(0.5)
        self._set_weights()

    def restore(self, state: dict[str, Any]) -> None:
        size = state["regression"]["size"]
        if not 1 <= size <= COLUMNS:
            raise ValueError("the monitor's seasons do not fit their weights")
        self.pasts = Table((size - 1) * SMOOTHERS, 8) if size > 1 else None
        Part.restore(self, state)

    def blank(self, name: str) -> Profile:
        return Profile()

    def derive(self) -> None:
        if (self.fine is not None and self.day_type is None) or (
            self.day_type is not None and self.daily is None
        ):
            raise ValueError("the monitor's daily profiles are incomplete")
        for cycle, name in enumerate(NAMES):
            profile, self.profiles[cycle] = getattr(self, name), cython.NULL
            if profile is not None:
                if not 1 <= profile.column < self.regression.size:
                    raise ValueError("the monitor's seasons do not fit their weights")
                self.profiles[cycle] = cython.cast(cython.p_void, profile)
        self._set_weights()

    def _install(self, name: str, profile: Profile, weight: float) -> None:
        if getattr(self, name) is not None:
            profile.column = getattr(self, name).column
        elif self.regression.size < COLUMNS:
            profile.column, pasts = self.regression.size, Table(self.regression.size * SMOOTHERS, 8)
            pasts.restore(b"" if self.pasts is None else self.pasts.dump())
            self.regression.append(weight)
            self.pasts = pasts
        setattr(self, name, profile)
        self.derive()

    def lay_out(self, interval: float, grown: bool) -> int:
        """Start the profiles for this interval: until `grown`, only one that comes round soon."""
        self.interval = interval
        for name, grid in grids(interval).items():
            old = getattr(self, name)
            if old is not None and old.slots >= grid.slots:
                old.rows_a_slot = grid.rows_a_slot * grid.slots / old.slots
            elif grown or (
                grid.types == 1 and not grid.prior and grid.slots * grid.rows_a_slot < 100
            ):
                profile = Profile(grid.slots, grid.types)
                profile.rows_a_slot, profile.prior = grid.rows_a_slot, grid.prior
                profile.smooth = grid.smooth
                if name == "day_type" and self.daily is not None:
                    profile.reference = self.daily.reference
                # Most streams have no monthly shape, and many no weekly or yearly one.
                weight = 0.0 if name == "monthly" else 0.5 if grid.prior else 1.0
                self._install(name, profile, weight)
        return 0

    def adopt(self, period: float, by_time: bool, now: float) -> int:
        """Start a profile of `period` rows."""
        profile = Profile(min(round(period), 200 if self.daily is not None else 1440))
        profile.rows_a_slot = period / profile.slots
        profile.smooth = profile.rows_a_slot != 1.0
        length = period * self.interval if by_time else period
        if self.found is not None and self.by_time == by_time:  # which serves until it has learned
            reading = cython.declare(Reading)
            for slot in range(profile.slots):
                turns = (now + length * slot / profile.slots - self.origin) / self.period
                turns += 0.5 / self.found.slots
                self.found.read((turns - floor(turns)) * self.found.slots, cython.address(reading))
                profile.means.singles[slot] = reading.value
            profile.reference, profile.last = self.found.reference, self.found.last
        self.by_time, self.origin, self.period = by_time, now, length
        self._install("found", profile, 1.0)
        return 0

    def _set_weights(self) -> None:
        self.regression.means(self.weights)
        # A profile is a mean of what happened, so more than a little of it over is never right.
        for column in range(self.regression.size):
            self.weights[column] = min(
                max(self.weights[column], 0.0), 1.0 + TUNING.floor * (column > 0)
            )

    def weight(self, cycle: int) -> float:
        if not self.profiles[cycle]:
            return 0.0
        return self.weights[cython.cast(Profile, self.profiles[cycle]).column]

    def posterior(self) -> tuple[list[float], list[float]]:
        """Each column's weight, and its precision."""
        size = self.regression.size
        return [self.weights[k] for k in range(size)], self.regression.belief.array()[
            :size
        ].tolist()

    def doubtful(self, seasonal: Seasonal) -> float:
        """What the longer cycles add. A trend that they had taken for a season would go unseen."""
        total = 0.0
        for cycle in range(WEEKLY, FOUND):
            if self.profiles[cycle] and cython.cast(Profile, self.profiles[cycle]).prior:
                total += self.weight(cycle) * seasonal.readings[cycle].effect
        return total

    def _read_profiles(self, moment: Moment, weekday: int, readings: Any) -> float:
        """Read each as on this weekday, and return their weighted sum."""
        time, weekend = moment.time_of_day, weekday >= 5
        if self.daily is not None:
            self.daily.read(time * self.daily.slots, readings + DAILY)
        # The day's finer profiles hold the whole shape, and each adds what the coarser one lacks.
        if self.day_type is not None:
            self.day_type.read((time + weekend) * self.day_type.slots, readings + DAY_TYPE)
            detail = readings[DAY_TYPE].value - readings[DAILY].value
            readings[DAY_TYPE].effect = 0.0 if isnan(detail) else detail
            if self.fine is not None:
                self.fine.read((time + weekend) * self.fine.slots, readings + FINE)
                detail = readings[FINE].value - readings[DAY_TYPE].value
                readings[FINE].effect = (
                    self._detail(moment, 1.0 - weekend) if isnan(detail) else detail
                )
        if self.weekly is not None:
            self.weekly.read((weekday + time) * self.weekly.slots / 7.0, readings + WEEKLY)
        if self.monthly is not None:  # its first and last days have a slot for each hour
            hours, position = (self.monthly.slots - 31) >> 1, 1.0 * moment.day_of_month
            if hours and (position == 0.0 or position == 30.0):
                position = 31.0 + hours * (time + position / 30.0)
            self.monthly.read(position, readings + MONTHLY)
            readings[MONTHLY].doubt = 1.0 if hours else readings[MONTHLY].doubt
        if self.yearly is not None:
            position = moment.time_of_year + (time - 0.5) / 366.0
            self.yearly.read(position * self.yearly.slots, readings + YEARLY)
        if self.found is not None:
            turns = ((moment.t if self.by_time else moment.row) - self.origin) / self.period
            turns += 0.5 / (self.found.slots * self.found.rows_a_slot)
            self.found.read((turns - floor(turns)) * self.found.slots, readings + FOUND)
        total = 0.0
        for cycle in range(CYCLES):
            total += self.weight(cycle) * readings[cycle].effect if self.profiles[cycle] else 0.0
        return total

    def _detail(self, moment: Moment, weekend: float) -> float:
        """The fine profile's effect on the other type of day, which is the next best."""
        if self.fine is None or self.day_type is None:
            return 0.0
        fine = cython.declare(Reading)
        coarse = cython.declare(Reading)
        self.fine.read((moment.time_of_day + weekend) * self.fine.slots, cython.address(fine))
        self.day_type.read(
            (moment.time_of_day + weekend) * self.day_type.slots, cython.address(coarse)
        )
        return 0.0 if isnan(fine.value - coarse.value) else fine.value - coarse.value

    def read(self, moment: Moment, seasonal: Seasonal) -> None:
        readings = cython.address(seasonal.readings[0])
        seasonal.below = seasonal.above = 0.0
        if moment.holiday:  # it is taken for a Sunday, but may be like a Saturday or like itself
            itself = self._read_profiles(moment, moment.weekday, readings)
            saturday = self._read_profiles(moment, 5, readings)
            seasonal.total = self._read_profiles(moment, 6, readings)
            seasonal.below = max(seasonal.total - min(itself, saturday), 0.0)
            seasonal.above = max(max(itself, saturday) - seasonal.total, 0.0)
        else:
            seasonal.total = self._read_profiles(moment, moment.weekday, readings)
        seasonal.recalled = inf
        seasonal.empty = readings[WEEKLY].empty if self.weekly is not None else 0.0
        if self.daily is not None:
            finest = (
                FINE if self.fine is not None else DAY_TYPE if self.day_type is not None else DAILY
            )
            seasonal.empty = max(seasonal.empty, readings[finest].empty)
            while finest > DAILY and isnan(readings[finest].value):
                finest -= 1
            if not isnan(readings[finest].value):
                seasonal.recalled = self.daily.reference + readings[finest].value
        precedent, doubt, leap, size = 0.0, 0.0, 0.0, 0.0
        for cycle in range(CYCLES):
            if self.profiles[cycle]:
                step = readings[cycle].effect - cython.cast(Profile, self.profiles[cycle]).last
                doubt += self.weight(cycle) * step * readings[cycle].doubt
                precedent, leap = max(precedent, readings[cycle].precedent), max(leap, fabs(step))
                size += fabs(readings[cycle].effect)
        seasonal.leap, seasonal.size = leap, size
        seasonal.precedent, seasonal.variance = precedent, doubt * doubt

    def regress(self, prediction: Prediction, level: Level, residual: float, keep: float) -> float:
        """Cochrane and Orcutt's step: each column is filtered as the level is, and then regressed.

        It returns what the new weights add to this row's seasons.
        """
        effects = cython.declare(cython.double[COLUMNS])
        features = cython.declare(cython.double[COLUMNS])
        before = cython.declare(cython.double[COLUMNS])
        if self.pasts is None:
            return 0.0
        size, pasts, fitted, reach = self.regression.size, self.pasts.doubles, 0.0, 0.0
        self._effects(cython.address(prediction.seasonal), effects)
        # Every other time the filter is a fixed one. Otherwise an autoregression that has stood in
        # for a smooth season would hide it for good.
        self.fixed = not self.fixed and not level.unseen
        for column in range(1, size):
            past = pasts + (column - 1) * SMOOTHERS
            features[column] = effects[column] - (
                past[1] if self.fixed else filtered(past, level.taps)
            )
        features[PROPORTION] = prediction.proportional
        if self.fixed or prediction.seasonal.precedent:
            features[PROPORTION] = 0.0
        scale, variance = prediction.scale, prediction.noise**2 * (1.0 + level.variance)
        if self.fixed:
            gap = filtered(level.means, level.taps) - level.means[1]
            self.excess += (gap * gap - self.excess) * max(1.0 - keep, TUNING.rates[2])
            residual, variance, scale = (
                residual + gap,
                variance + self.excess * TUNING.spans[1],
                sqrt(scale * scale + self.excess),
            )
        # A new period keeps its weight until the autoregression has stopped standing in for it.
        if (
            self.found is not None
            and prediction.seasonal.readings[FOUND].doubt * TUNING.patience > 1.0
        ):
            features[self.found.column] = 0.0
        for column in range(size):
            before[column] = self.weights[column]
            fitted += before[column] * features[column]
            reach = max(reach, fabs(features[column]))
        # A residual that the columns could explain is no outlier.
        weight = student_weight(residual, scale + reach / TUNING.outlier)
        self.regression.fade(keep)
        self.regression.learn(features, fitted + residual, weight / variance)
        self._set_weights()
        # The level's means become what they would have been under the new weights.
        added = 0.0
        for column in range(1, size):
            change = self.weights[column] - before[column]
            added += change * effects[column]
            for k in range(SMOOTHERS):
                level.seasons[k] += change * pasts[(column - 1) * SMOOTHERS + k]
                level.means[k] -= change * pasts[(column - 1) * SMOOTHERS + k]
        return added

    def _effects(self, seasonal: Seasonal, effects: Doubles) -> None:
        for column in range(COLUMNS):
            effects[column] = 0.0
        for cycle in range(CYCLES):
            if self.profiles[cycle]:
                column = cython.cast(Profile, self.profiles[cycle]).column
                effects[column] = seasonal.readings[cycle].effect

    def follow(self, seasonal: Seasonal, rates: Doubles) -> None:
        """Keep the running means in step with the level's."""
        if self.pasts is None:
            return
        own = cython.declare(cython.double[SMOOTHERS])  # a copy, so that the loops are vectorised
        moved = cython.declare(cython.double[SMOOTHERS])
        for k in range(SMOOTHERS):
            own[k] = rates[k]
        for cycle in range(CYCLES):
            if self.profiles[cycle]:
                past = self.pasts.doubles + SMOOTHERS * (
                    cython.cast(Profile, self.profiles[cycle]).column - 1
                )
                effect = seasonal.readings[cycle].effect
                for k in range(SMOOTHERS):
                    moved[k] = past[k] + own[k] * (effect - past[k])
                for k in range(SMOOTHERS):
                    past[k] = moved[k]

    def learn(self, prediction: Prediction, lesson: Lesson) -> int:
        """Each cycle learns what the shorter ones leave, and the found period what all leave."""
        readings = cython.address(prediction.seasonal.readings[0])
        plain = lesson.teaches and not (
            lesson.outlier or prediction.seasonal.precedent or prediction.moment.holiday
        )
        # Until the day is known, the longer cycles would learn it too.
        last = FINE if self.daily is not None and isnan(readings[DAILY].value) else YEARLY
        found = self.weight(FOUND) * readings[FOUND].effect if self.found is not None else 0.0
        shorter = 0.0
        for cycle in range(CYCLES):
            if not self.profiles[cycle]:
                continue
            profile = self.profiles[cycle]
            cython.cast(Profile, profile).last = readings[cycle].effect
            if (
                readings[cycle].slot != cython.cast(Profile, profile).slot
                or prediction.moment.steps > 1.0
            ):
                cython.cast(Profile, profile).enter(
                    readings[cycle].slot, prediction.moment.steps, TUNING.cycles
                )
            value = (
                lesson.winsorised
                if plain
                else self._admitted(cycle, cython.cast(Profile, profile), prediction, lesson)
            )
            if cycle <= FINE and self.day_type is not None:  # which has no weekends to mislead it
                cython.cast(Profile, profile).reference = self.day_type.reference
            if (cycle <= last or cycle == FOUND) and not isnan(value):
                others = found if cycle <= FINE else shorter if cycle == FOUND else found + shorter
                cython.cast(Profile, profile).learn(
                    value - others, readings[cycle].value, lesson.value == 0.0
                )
            shorter += self.weight(cycle) * readings[cycle].effect
        return 0

    def _admitted(
        self, cycle: int, profile: Profile, prediction: Prediction, lesson: Lesson
    ) -> float:
        """What a profile may learn from an unusual row, or NaN. It counts an outlier meanwhile."""
        readings, anywhere = (
            cython.address(prediction.seasonal.readings[0]),
            prediction.seasonal.precedent,
        )
        again = lesson.age >= profile.rows_a_slot * profile.slots  # the same excursion, come round
        if (prediction.moment.holiday and cycle != FOUND) or (prediction.outage and again):
            return nan
        confirmed = readings[cycle].precedent > 0.0
        if cycle <= FINE and self.daily is not None:
            confirmed = readings[DAILY].precedent > 0.0 or (
                self.day_type is not None and readings[DAY_TYPE].precedent > 0.0
            )
        if (
            lesson.outlier
            and cycle != FINE
            and (confirmed or not anywhere)
            and not (
                (again and lesson.age >= TUNING.patience * profile.rows_a_slot * profile.slots)
                or (again and not confirmed)
            )
        ):
            profile.note(
                lesson.outlier,
                1.0
                if confirmed or not lesson.teaches or profile.prior > 1.0
                else 1.0 / profile.rows_a_slot,
            )
        if confirmed:
            profile.hurried = profile.hurried or lesson.outlier > 0.0
            return lesson.value
        return lesson.winsorised if lesson.teaches and not (lesson.outlier and anywhere) else nan

    def rebase(self, amount: float, factor: float) -> None:
        """The level has moved by `amount`, and the seasons have grown by `factor`."""
        for cycle in range(CYCLES):
            if self.profiles[cycle]:
                cython.cast(Profile, self.profiles[cycle]).rebase(amount, factor)
        if factor != 1.0 and self.pasts is not None:
            pasts = self.pasts.doubles
            for cell in range(self.pasts.size):
                pasts[cell] *= factor
