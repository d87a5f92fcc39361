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
    "memory": 3000.0,  # rows behind the long-run spread and the coefficients: two days of minutes
    "cycles": 8.0,  # visits behind a slot of a season, whose noise then adds 3% to the spread
    "prior_rows": 15.0,  # what the prior of a coefficient is worth: a poor one is soon overruled
    "floor": 0.3,  # the share of the mean below which noise and seasons stop shrinking with it
    "outlier": 4.0,  # scales past which a residual is winsorised, and evidence is taken as sure
    "patience": 3.0,  # outliers running that make a jump, and visits running that make a habit
    "trend_t": 7.0,  # standard errors that make a trend: six slopes of a random walk rarely do
    "periodicity": 0.7,  # the highest dip that is a period: it must explain 30% of the variance
    # One large residual.
    "tail_start": 3.2,  # scales past which the tail is Pareto
    "tail_index": 6.5,  # its prior index: between normal noise's and a real stream's
    "tail_peaks": 22.0,  # the peaks that this prior is worth, so that anomalies move it little
    "tail_rows": 550.0,  # and the rows among which they came, so that a young stream is given room
    "forgiven": 3.5,  # times that something rare may happen before it counts as recurring
    "margin": 1.1,  # what the lesser tests pay in surprise, which leaves each a third of the alarms
    # A run of them.
    "run_power": 0.5,  # bets on the root of each p-value, so that one row cannot make a run
    "run_decay": 0.39,  # what an ordinary row leaves of the odds
    "run_weight": 0.22,  # the prior odds of a run, set so that heavy tails keep the stated rate
    "run_cap": 50.0,  # a run lowers the next row's p-value by at most a factor of eleven
    # A new value.
    "novelty_size": 0.14,  # the share of the span by which one row in n sets a record
    # Incidents.
    "calm": 10.0,  # ordinary rows that end one; also the fewest that an estimate is made from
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
    tail_rows: float
    forgiven: float
    margin: float
    run_power: float
    run_decay: float
    run_weight: float
    run_cap: float
    novelty_size: float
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
