"""The seasons: profiles of each cycle, weighted by how well they predict."""

from __future__ import annotations

import cython

from priorstream.monitor.forecast.layout import grids

if not cython.compiled:
    from math import fabs, floor, inf, isnan
    from typing import Any

    from priorstream.monitor.forecast.coefficients import Coefficients
    from priorstream.monitor.forecast.profile import Profile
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
        Moment,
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
    turn: int  # of the filters
    excess: Doubles  # how much more each one's residuals vary than the level's own
    given: bool  # by the user
    weights: Doubles
    profiles: Any  # the seven again, for loops without the GIL

    def __init__(self) -> None:
        self.regression = Coefficients()
        self.regression.append(0.5)
        self.set_weights()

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
        self.set_weights()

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
        """Start the profiles for this interval: until `grown`, only those that come round soon."""
        self.interval = interval
        for name, grid in grids(interval).items():
            old = getattr(self, name)
            if old is not None and old.slots >= grid.slots:
                old.rows_a_slot = grid.rows_a_slot * grid.slots / old.slots
            elif grown or (
                grid.types == 1 and grid.prior != 1.0 and grid.slots * grid.rows_a_slot < 100
            ):
                profile = Profile(grid.slots, grid.types)
                profile.rows_a_slot, profile.prior = grid.rows_a_slot, grid.prior
                profile.smooth = grid.smooth
                if name == "day_type" and self.daily is not None:
                    profile.reference = self.daily.reference
                profile.joined = grid.types > 1 and self.daily is not None and self.daily.joined
                # Most streams have no monthly shape, and many no weekly or yearly one.
                weight = 0.0 if name == "monthly" else 0.5 if grid.prior else 1.0
                self._install(name, profile, weight)
        return 0

    def adopt(self, period: float, by_time: bool, now: float) -> int:
        """Start a profile of `period` rows."""
        profile = Profile(min(round(period), 256 if self.daily is not None else 1440))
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
            profile.joined = self.found.joined
            profile.reference, profile.last = self.found.reference, self.found.last
        for name in NAMES[:FOUND]:  # what recurred in them may have been this
            if self.found is None and getattr(self, name) is not None:
                getattr(self, name).precedents = None
        self.by_time, self.origin, self.period = by_time, now, length
        self._install("found", profile, 1.0)
        return 0

    def set_weights(self) -> None:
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

    def _read_profiles(self, moment: Moment, weekday: int, readings: Any) -> float:
        """Read each as on this weekday, and return their weighted sum."""
        time = moment.time_of_day
        if self.daily is not None:
            self.daily.read(time * self.daily.slots, readings + DAILY)
        # The day's finer profiles hold the whole shape, and each adds what the coarser one lacks.
        if self.day_type is not None:
            self.day_type.read((time + (weekday >= 5)) * self.day_type.slots, readings + DAY_TYPE)
            detail = readings[DAY_TYPE].value - readings[DAILY].value
            readings[DAY_TYPE].effect = 0.0 if isnan(detail) or not self.day_type.joined else detail
        if self.fine is not None:
            kind = min(max(weekday - 4, 0), self.fine.types - 1)
            self.fine.read((time + kind) * self.fine.slots, readings + FINE)
            detail = readings[FINE].value - readings[DAY_TYPE].value
            detail = self._other_detail(time, kind) if isnan(detail) else detail
            readings[FINE].effect = detail if self.fine.joined else 0.0
            readings[FINE].doubt = readings[DAILY].doubt  # edges are mostly the same on every day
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

    def _other_detail(self, time: float, kind: int) -> float:
        """The fine profile's effect on the last other type of day that it knows."""
        if self.fine is None or self.day_type is None:
            return 0.0
        fine = cython.declare(Reading)
        coarse = cython.declare(Reading)
        for _ in range(self.fine.types - 1):
            kind = (kind + self.fine.types - 1) % self.fine.types
            self.fine.read((time + kind) * self.fine.slots, cython.address(fine))
            self.day_type.read((time + min(kind, 1)) * self.day_type.slots, cython.address(coarse))
            if not isnan(fine.value - coarse.value):
                return fine.value - coarse.value  # type: ignore[no-any-return]
        return 0.0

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

    def rebase(self, amount: float, factor: float) -> None:
        """The level has moved by `amount`, and the seasons have grown by `factor`."""
        for cycle in range(CYCLES):
            if self.profiles[cycle]:
                cython.cast(Profile, self.profiles[cycle]).rebase(amount, factor)
        if factor != 1.0 and self.pasts is not None:
            pasts = self.pasts.doubles
            for cell in range(self.pasts.size):
                pasts[cell] *= factor

    def follow_trend(self, amount: float) -> None:
        """Within its first cycle, a profile cannot tell a trend from its own shape."""
        for cycle in range(CYCLES):
            if self.profiles[cycle] and cython.cast(Profile, self.profiles[cycle]).joined:
                cython.cast(Profile, self.profiles[cycle]).rebase(amount, 1.0)
