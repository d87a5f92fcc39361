"""How rare a miss is, from the largest misses so far."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, expm1, inf, log, log1p

    from priorstream.monitor.parts import Part, index
    from priorstream.monitor.tuning import Tuning


class Extremes(Part):
    """One tail of a statistic, by peaks over a threshold.

    The peaks' excesses are taken as exponential with a Gamma-distributed rate, so the next one is
    Lomax. An excess is measured by Box and Cox's transform: as a difference where the peaks lie
    close together, and as a log ratio, which makes the tail Pareto, where they are far apart.

    The table holds the logarithms of the peaks, largest first, and then the row of each.
    """

    last: int
    row: float
    fitted_at: float
    entry: float  # the least value that would enter the table
    # The fitted tail.
    evidence: float  # the Gamma's shape
    total_excess: float  # and its rate
    log_threshold: float
    threshold: float
    power: float
    rarity: float  # -log of the share of values above the threshold

    def __init__(self, tuning: Tuning) -> None:
        self.last = index(tuning.peaks, 1000)
        self.keep(cython.address(self.row), 2 * self.last + 2, -inf)

    def _excess(self, log_z: float) -> float:
        return expm1(min(self.power * (log_z - self.log_threshold), 600.0)) / self.power

    def surprise(self, z: float) -> float:
        """-log P(Z >= z); 0 below the threshold."""
        if self.evidence < 1.0 or z <= self.threshold:
            return 0.0
        excess = self._excess(log(min(z, 1e300)))
        return self.rarity + self.evidence * log1p(excess / self.total_excess)

    def bound(self, surprise: float) -> float:
        """The largest z that is no more surprising than this."""
        if self.evidence < 1.0:
            return inf
        excess = self.total_excess * expm1(max(surprise - self.rarity, 0.0) / self.evidence)
        return exp(self.log_threshold + log1p(self.power * excess) / self.power)

    def learn(self, z: float, tuning: Tuning) -> bool:
        """Take in a value, and say whether the fit has changed."""
        self.row += 1.0
        if z > self.entry:
            self._insert(log(min(z, 1e300)))
        elif self.row - self.fitted_at < min(0.05 * self.row, 200.0):
            return False
        # The start of a stream drops out early, because its first forecasts are poor.
        window = min(self.row, 0.6 * self.row + 100.0, 2.0 * tuning.memory)
        self._expire(self.row - window)
        self.entry, self.fitted_at = exp(self.table[self.last]), self.row
        self._fit(window, tuning)
        return True

    def _insert(self, log_z: float) -> None:
        rows, at = self.table + (self.last + 1), self.last
        while at > 0 and self.table[at - 1] < log_z:
            self.table[at], rows[at] = self.table[at - 1], rows[at - 1]
            at -= 1
        self.table[at], rows[at] = log_z, self.row

    def _expire(self, oldest: float) -> None:
        rows = self.table + (self.last + 1)
        kept = 0
        for at in range(self.last + 1):
            if rows[at] > oldest or self.table[at] == -inf:
                self.table[kept], rows[kept] = self.table[at], rows[at]
                kept += 1
        # The next largest values were not kept; in an exponential tail they lie this far apart.
        lowest = self.table[self.last]
        spacing = 1.44 * (self.table[self.last // 2] - lowest) / self.last if lowest > -inf else 0.0
        for at in range(kept, self.last + 1):
            lowest -= spacing
            self.table[at], rows[at] = lowest, self.row

    def _mean_log_excess(self, peaks: int, trimmed: int) -> float:
        total = 0.0
        for at in range(peaks):
            total += self.table[max(at, trimmed)] - self.table[peaks]
        return total / (peaks - trimmed)

    def _fit(self, window: float, tuning: Tuning) -> None:
        peaks = index(window / 8.0, self.last + 1)
        while peaks > 0 and self.table[peaks] == -inf:
            peaks -= 1
        if peaks == 0:
            self.evidence = 0.0
            return
        if peaks >= 8 and self._mean_log_excess(peaks // 2, 0) < 0.35 * self._mean_log_excess(
            peaks, 0
        ):
            peaks //= 2  # the threshold had fallen below a gap, as it does among whole numbers
        trimmed = peaks // 10  # the largest few count as censored, so outliers cannot blind it
        self.evidence = peaks - trimmed
        self.log_threshold = self.table[peaks]
        self.threshold = exp(self.log_threshold)
        self.rarity = log(window / (peaks + 1.0))
        # While the threshold is low, even a normal tail's log excess is large: about 0.5 / rarity.
        heaviness = self._mean_log_excess(peaks, trimmed) + 0.25 / self.evidence
        heaviness -= max(0.5 / self.rarity - 0.125, 0.0)
        self.power = min(max(1.5 * (1.0 - heaviness / tuning.heavy), 1e-6), 1.0)
        # The prior: even a hard edge is a little blurred, and a few peaks may be close by luck.
        self.total_excess = 0.005 * peaks + 2.0 / self.evidence
        for at in range(peaks):
            self.total_excess += self._excess(self.table[max(at, trimmed)])
