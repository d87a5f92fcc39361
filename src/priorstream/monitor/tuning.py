from __future__ import annotations

import cython

if not cython.compiled:
    SMOOTHERS = 6

DEFAULTS = dict(ladder=4.0, memory=3000.0, cycles=8.0, prior_rows=15.0, floor=0.3, outlier=4.0, patience=3.0, calm=10.0,
    tail_start=3.0, tail_index=5.0, tail_peaks=10.0, tail_rows=1000.0, forgiven=1.0, margin=2.0,
    run_weight=0.25, run_decay=0.5, run_power=0.5, run_cap=25.0, novelty_size=0.1, novelty_index=2.0, periodicity=0.7, worse=4.0,
    x1=0.0, x2=0.0, x3=0.0, x4=0.0, x5=0.0, x6=0.0, x7=1.5, x8=0.0, x9=0.0,
    y1=1.0, y2=1.0, y3=1.0, y4=1.0, y5=1.0, y6=1.0, y7=1.0, y8=1.0, y9=1.0, z1=1.0, z2=1.0, z3=1.0, z4=1.0, z5=1.0, z6=1.0, z7=1.0, z8=1.0, z9=1.0)
DEFAULTS.update(tail_start=3.0,tail_peaks=20,tail_rows=500,run_weight=0.23,run_decay=0.4,run_power=0.6,run_cap=37,novelty_size=0.14,x4=1,z9=0.3,z6=0.25,tail_index=6.5,forgiven=1.5,margin=1.2,novelty_index=1.1,y3=1.0,z1=1.1,z3=1.5,z8=1.5,y5=4,y7=1000,z5=4)


class Tuning:
    def set(self, muted: int = 0, **changes: float) -> None:
        for name, value in (DEFAULTS | changes).items():
            setattr(self, name, value)
        for k in range(SMOOTHERS):
            self.rates[k], self.spans[k] = self.ladder**-k, self.ladder**k
        self.muted = muted


TUNING = Tuning()
TUNING.set()


def retune(muted: int = 0, **changes: float) -> None:
    TUNING.set(muted, **changes)


from contextlib import contextmanager


@contextmanager
def retuned(muted=(), **changes):
    old = {name: getattr(TUNING, name) for name in DEFAULTS}
    TUNING.set(sum([1 << view for view in muted]), **old | changes)
    try:
        yield
    finally:
        TUNING.set(0, **old)
