"""Every tuned number of the monitor, with its reason. None has a unit.

Other numbers in its code are halves and doubles, the calendar's, guards against overflow, and the
sizes of tables, which its memory limits set. `benchmarks/ablation.py` halves and doubles each.
"""

from __future__ import annotations

from contextlib import contextmanager

import cython

if not cython.compiled:
    from collections.abc import Iterable, Iterator

    from priorstream.numerics.c_types import Doubles

    SMOOTHERS = 6  # as in the .pxd

DEFAULTS = {
    # The forecast.
    "ladder": 4.0,  # from one running mean's span to the next; all short learning rates are rungs
    "memory": 3100.0,  # rows behind the long-run spread and the coefficients: two days of minutes
    "cycles": 8.0,  # visits behind a slot of a season, whose noise then adds 3% to the spread
    "prior_rows": 15.0,  # what a weak prior is worth: a poor one is soon overruled
    "floor": 0.24,  # the share of the mean below which noise and seasons stop shrinking with it
    "outlier": 4.0,  # scales past which a residual is winsorised, and evidence is taken as sure
    "patience": 3.0,  # outliers running that make a jump, and visits running that make a habit
    "trend_t": 2.2,  # times further than it misses that a line must rise: a random walk's rarely do
    "periodicity": 0.7,  # the highest dip that is a period: it must explain 30% of the variance
    # One large residual.
    "tail_start": 1.8,  # long-run scales past which the tail is Pareto
    "tail_index": 5.5,  # its prior index, which is a real stream's
    "tail_peaks": 41.0,  # the peaks that this prior is worth, so that anomalies move it little
    "tail_share": 0.56,  # their share of its rows: far too many, so that a young stream has room
    "local_start": 3.0,  # local scales past which normal noise gives only one row in 370
    "local_index": 10.0,  # the prior index there, which is nearly that of normal noise
    "local_share": 0.024,  # and the prior share of the rows
    "forgiven": 25.0,  # times that a size may come before it counts as recurring
    "margin": 3.6,  # what the lesser tests pay in surprise, which leaves them 3% of the alarms
    # A run of them.
    "run_start": 3.7,  # the surprise past which a row starts one: one row in 40
    "run_cap": 2.7,  # the most that it adds to the next row's: chance pairs keep the stated rate
    "echo": 2.7,  # how near to alarming a row must be for the next few to count as its echo
    # A new value.
    "novelty_size": 0.22,  # the share of the span by which one row in n sets a record
    "gap": 3.0,  # how many times more a distance counts between known values than beyond them
    # Incidents.
    "calm": 8.0,  # ordinary rows that end one; also the fewest that an estimate is made from
    "worse": 4.0,  # how many times further out a value must be to alert again within one
}


class Tuning:
    """The constants as C fields."""

    ladder: float
    memory: float
    cycles: float
    prior_rows: float
    floor: float
    outlier: float
    patience: float
    trend_t: float
    periodicity: float
    tail_start: float
    tail_index: float
    tail_peaks: float
    tail_share: float
    local_start: float
    local_index: float
    local_share: float
    forgiven: float
    margin: float
    run_start: float
    run_cap: float
    echo: float
    novelty_size: float
    gap: float
    calm: float
    worse: float
    spans: Doubles  # the rungs of the ladder: 1, 4, 16, 64, 256 and 1,024 rows
    rates: Doubles  # and their inverses
    muted: int  # a bit for each view that is switched off

    def set(self, muted: Iterable[int] = (), **changes: float) -> None:
        for name, value in (DEFAULTS | changes).items():
            setattr(self, name, value)
        for k in range(SMOOTHERS):
            self.spans[k], self.rates[k] = self.ladder**k, self.ladder**-k
        self.muted = sum([1 << view for view in muted])


TUNING = Tuning()
TUNING.set()


@contextmanager
def retuned(muted: Iterable[int] = (), **changes: float) -> Iterator[None]:
    """Change constants, or switch views off, for all monitors: to measure what each is worth."""
    TUNING.set(muted, **changes)
    try:
        yield
    finally:
        TUNING.set()
