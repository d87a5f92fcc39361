"""The first few rows, held back until their median can say which of them to believe."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import fabs, isnan, nan, sqrt

    from priorstream.monitor.forecast.forecaster import Forecaster
    from priorstream.monitor.forecast.history import History
    from priorstream.monitor.forecast.learning import learn_row
    from priorstream.monitor.forecast.smoothers import shift
    from priorstream.monitor.forecast.support import Support
    from priorstream.monitor.holidays import Holidays
    from priorstream.monitor.parts import Part, Table, index
    from priorstream.monitor.records import Caution, Observation, Prediction
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.c_types import Doubles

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

    def _number(self, held: int) -> float:
        """Of a held row among all, the missing ones too."""
        return self.rows.doubles[WIDTH * held + 4]

    def _interval(self) -> float:
        """The median time between rows, or NaN."""
        gaps = cython.declare(cython.double[MOST_ROWS])
        count = 0
        for held in range(1, self.count):
            gap = self._row(held).t - self._row(held - 1).t
            if gap > 0.0:
                gaps[count] = gap / (self._number(held) - self._number(held - 1))
                count += 1
        return _median(gaps, count)

    def _start_support(self, support: Support) -> None:
        # The unit is the median's or, if that is 0, that of the least other value: not a giant's.
        typical = Observation(self.median(), nan, 0.0, 1.0, self.trials, False)
        mostly_zero = typical.x == 0.0
        for held in range(self.count):
            rate = self._row(held).x / self._row(held).size
            if mostly_zero and rate and (not typical.x or fabs(rate) < fabs(typical.x)):
                typical.x = rate
        support.unit = support.unit_for(cython.address(typical)) if typical.x else 0.0
        for held in range(self.count):
            row = self._row(held)
            support.learn(cython.address(row), held + 1.0, True, False)

    def start(
        self, forecaster: Forecaster, holidays: Holidays | None, period: float, interval: float
    ) -> int:
        """Give the forecaster an interval, a level and a scale, and then the rows."""
        clock, support, first = forecaster.clock, forecaster.support, self._row(0)
        interval = interval or self._interval()
        if interval > 0.0 and not isnan(first.t):
            clock.last, clock.offset = first.t, first.offset
            clock.set_interval(interval)
            clock.last -= interval
            forecaster.seasons.lay_out(interval, False)
        if period:
            forecaster.seasons.adopt(period, False, 0.0)
            forecaster.seasons.given = True
        forecaster.history = History()
        self._start_support(support)

        rates = cython.declare(cython.double[MOST_ROWS])
        steps = cython.declare(cython.double[MOST_ROWS])
        for held in range(self.count):
            row = self._row(held)
            rates[held] = support.rate(cython.address(row))
            steps[held] = fabs(rates[held] - rates[held - 1]) if held else 0.0
        # For normal noise the median step is about one standard deviation.
        level, scale = self.median() / (support.unit or 1.0), _median(steps + 1, self.count - 1)
        if self.peer_spread:
            scale = max(scale, self.peer_spread * _natural_spread(support, level))
        forecaster.spread.start(scale, TUNING.prior_rows if self.peer_spread else TUNING.patience)
        # A trend leaves the first value far from the median, but not as far as a giant is.
        forecaster.mean = rates[0] if fabs(rates[0] - level) <= TUNING.outlier**2 * scale else level
        shift(forecaster.level.means, forecaster.mean)
        forecaster.level.seen = 1.0
        forecaster.level.set_rates(1.0)

        prediction = cython.declare(Prediction)
        for held in range(self.count):
            row, clock.rows = self._row(held), self._number(held)
            forecaster.predict(cython.address(row), holidays, cython.address(prediction))
            if fabs(rates[held] - level) > TUNING.outlier**3 * prediction.scale:
                row.x = nan
            learn_row(
                forecaster,
                cython.address(row),
                cython.address(prediction),
                Caution(False, False, False, False, 0.0),
            )
        return 0
