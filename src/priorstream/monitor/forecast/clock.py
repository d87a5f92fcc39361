"""How often the rows come, and where each falls in the calendar."""

from __future__ import annotations

import cython

from priorstream.inputs import times

if not cython.compiled:
    from math import fabs, floor, isnan, log, nan

    from priorstream.monitor.holidays import Holidays
    from priorstream.monitor.parts import Part, clip, index
    from priorstream.monitor.records import Moment
    from priorstream.monitor.tuning import TUNING

DAY, MONTH = times.DAY, times.YEAR / 12
EPOCH = 719468  # days count from 1 March of the year 0, so that a leap day ends its year


def _days_before(year: int) -> int:
    return 365 * year + year // 4 - year // 100 + year // 400


def _place_in_year(moment: Moment) -> None:
    day = moment.day
    year = 400 * (day + 2) // 146097
    year -= _days_before(year) > day
    day -= _days_before(year)
    month = (5 * day + 2) // 153  # from March on, every five months have 153 days
    first, after = (153 * month + 2) // 5, (153 * month + 155) // 5
    if month == 11:
        after = _days_before(year + 1) - _days_before(year)
    moment.day_of_month = 30 if day + 1 == after else day - first
    moment.time_of_year = (month + (day - first + 0.5) / (after - first)) / 12.0


class Clock(Part):
    rows: float
    last: float  # the time of the last row, and the local clocks' offset then
    offset: float
    interval: float  # the usual time between rows; 0 without times
    phase: float  # moves rows to the middle of their interval, where jitter changes no slot
    doubts: float  # how far the gaps that do not fit the interval outnumber those that do
    rival: float  # the interval that they suggest
    latest: float
    log_interval: float
    day: int  # of the last row, and its place in the calendar
    day_of_month: int
    time_of_year: float

    def __init__(self) -> None:
        self.last, self.day = nan, -1

    def derive(self) -> None:
        self.log_interval = log(self.interval)

    def set_interval(self, interval: float) -> None:
        self.interval, self.log_interval, self.doubts = interval, log(interval), 0.0
        width, local = min(interval, DAY), self.last + self.offset
        self.phase = (floor(local / width) + 0.5) * width - local if interval > 0.0 else 0.0

    def next_time(self) -> float:
        """When the next row is due. Months differ in length, so those go from mid-month."""
        months = floor(self.interval / MONTH + 0.5)
        if not 0.0 <= fabs(self.interval - months * MONTH) < 3.0 * DAY * min(months, 1.0):
            return self.last + self.interval
        last = cython.declare(Moment)
        self.locate(self.last, self.offset, None, cython.address(last))
        return self.last + (15 - last.day_of_month) * DAY + months * MONTH  # type: ignore[no-any-return]

    def locate(self, t: float, offset: float, holidays: Holidays | None, moment: Moment) -> None:
        """A row without a time, among rows that have one, comes when it is due."""
        if isnan(t) and self.interval > 0.0 and not isnan(self.last):
            t, offset = self.next_time(), self.offset
        moment.t, moment.offset, moment.row = t, offset, self.rows
        moment.steps = moment.elapsed = 1.0
        moment.day, moment.weekday, moment.holiday = self.day, 0, False
        moment.day_of_month, moment.time_of_year = self.day_of_month, self.time_of_year
        moment.time_of_day = 0.0
        if not self.interval > 0.0:
            return
        if t - self.last != self.interval:
            moment.elapsed = clip((t - self.last) / self.interval, TUNING.memory)
            moment.steps = max(floor(moment.elapsed + 0.5), 1.0)
        days = (t + offset + self.phase) / DAY
        moment.day = index(days + EPOCH, 1 << 22)
        moment.time_of_day, moment.weekday = (
            max(days - (moment.day - EPOCH), 0.0),
            (moment.day + 2) % 7,
        )
        moment.holiday = holidays is not None and holidays.has(moment.day - EPOCH)
        if moment.day != self.day:
            _place_in_year(moment)

    def tick(self, moment: Moment) -> None:
        self.rows += 1.0
        self.day, self.day_of_month = moment.day, moment.day_of_month
        self.time_of_year = moment.time_of_year
        if not isnan(moment.t):
            self.last, self.offset = moment.t, moment.offset

    def learn(self, moment: Moment) -> None:
        """Tick, and take up a new interval once most gaps have long been far from the old one."""
        gap = moment.t - self.last
        self.tick(moment)
        if not gap > 0.0:
            return
        if 0.5 * gap < self.interval < 2.0 * gap:
            self.doubts = max(self.doubts - TUNING.patience, 0.0)
            return
        self.doubts += 1.0
        if gap == self.latest or self.doubts == 1.0:
            self.rival = gap
        else:  # a mean, in which a pause counts for little
            self.rival += (min(gap, TUNING.outlier * self.rival) - self.rival) / self.doubts
        self.latest = gap
        if self.doubts >= (TUNING.spans[3] if self.interval else TUNING.calm):
            self.set_interval(self.rival)

    def copy(self) -> Clock:
        clock = cython.cast(Clock, Clock.__new__(Clock))
        clock.rows, clock.last, clock.offset = self.rows, self.last, self.offset
        clock.interval, clock.phase, clock.day = self.interval, self.phase, -1
        return clock
