"""The first few rows, held back until their median can say which of them to believe."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, isnan, nan, sqrt

    MOST_ROWS, WIDTH = 10, 5  # as in the .pxd


def _median(values: Doubles, count: int) -> float:
    """The lower median, which is one of the values. They are left sorted."""
    for i in range(1, count):
        while i > 0 and values[i] < values[i - 1]:
            values[i], values[i - 1] = values[i - 1], values[i]
            i -= 1
    return values[(count - 1) >> 1] if count else nan


def _natural_spread(support: Support, level: float) -> float:
    """What the spread is roughly proportional to, from one stream of a fleet to the next."""
    step = 1.0 / (support.unit or 1.0)
    return fabs(level) if support.fractional else sqrt((fabs(level) + step) * step)


def relative_spread(forecaster: Forecaster) -> float:
    """What a new stream of the same fleet can borrow."""
    natural = _natural_spread(forecaster.support, forecaster.mean)
    return sqrt(forecaster.spread.variance) / natural if natural > 0.0 else 0.0


class Opening(Part):
    count: int
    passed: float  # rows, with the missing ones
    peer_spread: float  # what like streams have shown, relative to their level; 0 without any
    trials: bool
    rows: Table  # x, t, offset, size and number of each

    def __init__(self) -> None:
        self.rows = Table(WIDTH * MOST_ROWS, 8)

    def derive(self) -> None:
        self.count = index(self.count, MOST_ROWS)

    def _row(self, number: int) -> Observation:
        cells = self.rows.doubles + WIDTH * number
        return Observation(cells[0], cells[1], cells[2], cells[3], self.trials, False)

    def median(self) -> float:
        """Of x over its size."""
        rates = cython.declare(cython.double[MOST_ROWS])
        for number in range(self.count):
            rates[number] = self._row(number).x / self._row(number).size
        return _median(rates, self.count)

    def add(self, row: Observation) -> bool:
        """Hold a row, and say whether there are enough."""
        if not isnan(row.x):
            cells = self.rows.doubles + WIDTH * self.count
            cells[0], cells[1], cells[2], cells[3] = row.x, row.t, row.offset, row.size
            cells[4], self.trials = self.passed, row.trials
            self.count += 1
        self.passed += 1.0
        return self.count >= (min(TUNING.patience, MOST_ROWS) if self.peer_spread else MOST_ROWS)

    def start(self, forecaster: Forecaster, holidays: Holidays | None, period: float, interval: float) -> int:
        """Give the forecaster a level, a scale and an interval, and then the rows."""
        values = cython.declare(cython.double[MOST_ROWS])
        clock, support, first = forecaster.clock, forecaster.support, self._row(0)
        prediction = cython.declare(Prediction)
        gaps = 0
        for number in range(1, self.count):
            rows_apart = self.rows.doubles[WIDTH * number + 4] - self.rows.doubles[WIDTH * number - 1]
            values[gaps] = (self._row(number).t - self._row(number - 1).t) / rows_apart
            gaps += values[gaps] > 0.0
        if not isnan(first.t) and (gaps or interval):
            clock.last, clock.offset = first.t, first.offset
            clock.set_interval(interval or _median(values, gaps))
            clock.last -= clock.interval
            forecaster.seasons.lay_out(clock.interval, False)
        if period:
            forecaster.seasons.adopt(period, False, 0.0)
            forecaster.seasons.given = True
        forecaster.history = History()

        typical = Observation(self.median(), nan, 0.0, 1.0, self.trials, False)
        support.unit = support.unit_for(cython.address(typical)) if typical.x else 0.0
        if not support.unit:  # the least value that is not 0 cannot be the only giant
            for number in range(self.count):
                row = self._row(number)
                if row.x and (not typical.x or fabs(row.x / row.size) < fabs(typical.x)):
                    typical.x = row.x / row.size
            support.unit = support.unit_for(cython.address(typical)) if typical.x else 0.0
        level = self.median() / (support.unit or 1.0)
        for number in range(1, self.count):
            row, before = self._row(number), self._row(number - 1)
            values[number - 1] = fabs(support.rate(cython.address(row)) - support.rate(cython.address(before)))
        # For normal noise the median step is about one standard deviation.
        scale, worth = _median(values, self.count - 1), TUNING.patience
        support.mean_size = first.size
        for number in range(self.count):
            row = self._row(number)
            support.learn(cython.address(row), number + 1.0, True)
        if self.peer_spread:
            scale, worth = max(scale, self.peer_spread * _natural_spread(support, level)), TUNING.prior_rows
        forecaster.spread.start(scale, worth)
        # A trend would leave the first value far from the median, but not a giant's distance.
        start = level + clip(support.rate(cython.address(first)) - level, TUNING.outlier**2 * scale)
        start = start if start == support.rate(cython.address(first)) else level
        shift(forecaster.level.means, start)
        forecaster.mean, forecaster.level.seen = start, 1.0
        forecaster.level.set_rates(1.0)
        for number in range(self.count):
            row, clock.rows = self._row(number), self.rows.doubles[WIDTH * number + 4]
            forecaster.predict(cython.address(row), holidays, cython.address(prediction))
            if fabs(support.rate(cython.address(row)) - level) > TUNING.outlier**3 * prediction.scale:
                row.x = nan
            learn_row(forecaster, cython.address(row), cython.address(prediction), Caution(False, False, False, False, 0.0))
        return 0
