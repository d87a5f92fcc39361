"""How rare a residual is on one side, from a prior and from the largest so far."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, expm1, inf, log, sqrt

    from priorstream.distributions.waiting import log_lomax_tail
    from priorstream.monitor.parts import Part, Table, index
    from priorstream.monitor.records import TailPrior
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.special import LN2

    BINS = 16  # as in the .pxd


class Tail(Part):
    """Peaks over a threshold: Beta-Bernoulli for how often, and Gamma-Pareto for how far.

    Far peaks are censored, so that a few anomalies cannot make the whole tail heavy. They are
    counted by size instead, and a size that keeps coming is as likely as its count says.
    """

    peaks: float
    exact: float  # those that were not censored
    excess: float  # the sum of their log excesses
    counts: Table | None  # of the peaks that reached each half octave above the threshold
    # The fit.
    rarity: float  # -log of the share of rows past the threshold, doubled for the two sides
    shape: float
    rate: float
    rows: float
    bound: float  # the largest z that does not alarm

    def blank(self, name: str) -> Table:
        return Table(BINS, 4)

    def fit(self, prior: TailPrior, rows: float, level: float) -> None:
        self.rows = rows + prior.rows
        self.rarity = max(log(self.rows / (2.0 * self.peaks + prior.peaks)), LN2)
        self.shape = prior.peaks + self.exact
        self.rate = prior.peaks / prior.index + self.excess
        if level <= self.rarity:
            self.bound = prior.start * sqrt(max(level, 0.0) / self.rarity)
            return
        excess = self.rate * expm1((level - self.rarity) / self.shape)
        for bin in range(BINS if self.counts is not None else 0):
            spare = level - self._recurring(bin)
            if spare > 0.0:
                reach = 0.5 * LN2 * (bin + 1.0) + spare / prior.index
                excess = max(excess, reach) if bin < BINS - 1 else inf
        self.bound = prior.start * exp(excess)

    def _recurring(self, bin: int) -> float:
        count = cython.cast(Table, self.counts).singles[bin] - TUNING.forgiven
        return max(log(self.rows / (2.0 * count)), self.rarity) if count > 0.0 else inf

    def surprise(self, prior: TailPrior, z: float) -> float:
        """-log of the two-sided p-value. Below the threshold it takes the normal's shape."""
        if z <= prior.start:
            return self.rarity * (z / prior.start) ** 2
        excess = log(z / prior.start)
        surprise = self.rarity - log_lomax_tail(excess / self.rate, self.shape)
        for bin in range(BINS if self.counts is not None else 0):
            beyond = max(excess - 0.5 * LN2 * (bin + 1.0), 0.0) if bin < BINS - 1 else 0.0
            surprise = min(surprise, self._recurring(bin) + prior.index * beyond)
        return surprise

    def learn(self, prior: TailPrior, z: float) -> int:
        """Take in a peak. The caller fits again."""
        excess, censored = log(z / prior.start), log(TUNING.outlier)
        self.peaks += 1.0
        self.exact += excess < censored
        self.excess += min(excess, censored)
        if self.counts is None:
            self._start_counts()
        counts = cython.cast(Table, self.counts).singles
        for bin in range(index(2.0 * excess / LN2, BINS) + 1):
            counts[bin] += 1.0
        return 0

    def _start_counts(self) -> int:
        self.counts = Table(BINS, 4)
        return 0

    def fade(self, keep: float) -> None:
        self.peaks, self.exact, self.excess = (
            keep * self.peaks,
            keep * self.exact,
            keep * self.excess,
        )
        if self.counts is not None:
            counts = self.counts.singles
            for bin in range(BINS):
                counts[bin] *= keep
