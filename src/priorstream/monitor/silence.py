"""The view of zeros in a count stream: chance, a schedule, or an outage."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, floor, isnan, log

    from priorstream.monitor.forecast import Forecast
    from priorstream.monitor.parts import Part, index, pace
    from priorstream.monitor.tuning import Tuning


class Silence(Part):
    """The probability of the present run of zeros.

    For each hour of the day the table holds the last day on which it was silent, and then a bit
    for each of the 15 days up to that one.
    """

    # What `aim` works out for the next count.
    forecast_zero: float  # its chance of being zero, by the forecast alone
    one_more: float  # the surprise of its being zero
    scheduled: bool
    # What has been learned.
    seen: float
    run: float
    evidence: float
    outage: float  # its zeros so far
    # How much likelier a zero has been than the forecast said, after an event and after a zero.
    extra_first: float
    extra_next: float
    seen_next: float

    def __init__(self) -> None:
        self.keep(cython.address(self.seen), 48)

    def _history(self, hour: int, day: float) -> int:
        """Bit k is set if this hour was silent k days ago."""
        bits = index(self.table[24 + hour], 1 << 15)
        return (bits << index(day - self.table[hour], 16)) & 0x7FFF if bits else 0

    def aim(self, forecast: Forecast, variance: float) -> None:
        """`variance` is that of miss / scale. The count is taken as negative binomial."""
        doubt = forecast.slack - 0.25 * forecast.resolution
        mean = (min(forecast.usual, forecast.centre) - doubt) * forecast.exposure
        self.one_more = 0.0
        if mean > 0.0:
            scale = forecast.scale * forecast.exposure
            odds = min(max(variance * scale * (scale / mean) - 1.0, 1e-3), 1e100)
            self.one_more = mean * log(1.0 + odds) / odds
        self.forecast_zero = exp(-self.one_more) if self.one_more < 30.0 else 0.0
        extra = max(self.extra_next, self.extra_first) if self.run > 0.0 else self.extra_first
        if extra > 0.0:
            self.one_more = max(-log(self.forecast_zero + 1.5 * extra), 0.0)
        self.scheduled = False
        if not (isnan(forecast.t) or self.outage):
            day = floor(forecast.t / 86400.0)
            history = self._history(index(forecast.t / 3600.0 - 24.0 * day, 24), day)
            # Silent at this hour on the last three days, or in the last two weeks.
            self.scheduled = history & 0b1110 == 0b1110 or history & 0x4080 == 0x4080

    def with_one_more(self) -> float:
        """The run's surprise after another zero. The allowance stops sparse streams adding up."""
        return max(self.evidence + self.one_more - 0.25, self.evidence if self.outage else 0.0)

    def note(self, t: float) -> None:
        """Mark this hour as silent."""
        if not isnan(t):
            day = floor(t / 86400.0)
            hour = index(t / 3600.0 - 24.0 * day, 24)
            if day >= self.table[hour] or not self.table[24 + hour]:
                self.table[24 + hour] = self._history(hour, day) | 1
                self.table[hour] = day

    def learn(self, x: float, tuning: Tuning) -> None:
        miss = (1.0 if x == 0.0 else 0.0) - self.forecast_zero
        if 0.0 < self.outage <= 2.0 and x > 0.0:
            miss += 1.0  # over so soon, it was a zero of the kind that this stream has
        if self.run > 0.0 and not self.outage:
            self.seen_next += 1.0
            self.extra_next += (miss - self.extra_next) / min(self.seen_next + 20.0, tuning.memory)
        else:
            self.seen += 1.0
            self.extra_first += (miss - self.extra_first) * pace(self.seen, 2.0 * tuning.memory)
        self.evidence = self.with_one_more() if x == 0.0 else 0.0
        self.run = self.run + 1.0 if x == 0.0 else 0.0
        self.outage = 0.0
