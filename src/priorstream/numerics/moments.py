"""Welford's running mean and squared deviations, with weights and Chan's merge."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp2, fabs, floor, isfinite, log2, sqrt

    from priorstream.numerics.accumulators import Accumulator, plus, times
    from priorstream.numerics.c_types import Doubles, Sum


def _nudged(total: Sum, step: float) -> Sum:
    """Kahan's addition: half the work of `plus`, and as good while the step is the smaller."""
    step += total.error
    rounded = total.value + step
    total.error = step - (rounded - total.value)
    total.value = rounded
    return total


class Moments(Accumulator):
    """Weight, mean and sum of squared deviations.

    The mean is compensated, so an offset of 1e9 costs no digits. Deviations are multiplied by
    `per_unit`, a power of two, so that squaring 1e-300 or 1e300 stays within range.
    """

    mean: Sum
    squares: float
    per_unit: float
    # For `subtract`: the largest `squares` that it has met, the newest value, and the smallest
    # step between successive values (0 before any step, negative where it is unknown).
    peak: float
    last: float
    finest: float

    def __cinit__(self) -> None:
        self.per_unit = 1.0

    def gap(self, x: float) -> float:
        """How far x is above the mean."""
        return (x - self.mean.value) - self.mean.error

    def pooled(self, mean: float, weight: float) -> Sum:
        """The mean of these values together with others of the given mean and weight."""
        own = self.weight.value
        if own > weight:
            return plus(self.mean, self.gap(mean) * (weight / (own + weight)))
        theirs = plus(times(self.mean, 0.0), mean)
        return plus(theirs, -self.gap(mean) * (own / (own + weight))) if own > 0.0 else theirs

    def root_squares(self) -> float:
        """The root of the sum of squared deviations, in the data's unit."""
        return sqrt(self.squares) / self.per_unit

    def add(self, x: float, w: float) -> None:
        if w > self.weight.value:
            # Step from the heavier side: a faded history must not leave its rounding behind.
            gap, lighter = -self.gap(x), self.weight.value
            self.weight = plus(times(self.weight, 0.0), w)
            self.mean = plus(times(self.mean, 0.0), x)
            if lighter > 0.0:
                self.finest = -1.0
                self._join(lighter, gap, 0.0)
        else:
            step = fabs(x - self.last)
            if step > 0.0 and (step < self.finest or self.finest == 0.0):
                self.finest = step
            self._join(w, self.gap(x), 0.0)
        self.last = x

    def _join(self, w: float, gap: float, root_squares: float) -> None:
        """Chan's merge with a group whose mean is `gap` above ours."""
        before = self.weight.value
        share = w / (before + w)
        self.weight = _nudged(self.weight, w)
        self.mean = _nudged(self.mean, gap * share)
        size = max(fabs(gap), root_squares)
        if size * self.per_unit > 1e50 or self.squares < 1e-100:
            self._fit(size)
        gap *= self.per_unit
        root_squares *= self.per_unit
        self.squares += gap * gap * (before * share) + root_squares * root_squares

    def _fit(self, size: float) -> None:
        """Choose the unit in which both `size` and the deviations so far are near 1."""
        size = max(size, self.root_squares())
        if size > 0.0:
            per_unit = exp2(-min(max(floor(log2(size)), -1000.0), 1000.0))
            root, root_peak = self.root_squares(), sqrt(self.peak) / self.per_unit
            self.squares = (root * per_unit) * (root * per_unit)
            self.peak = min((root_peak * per_unit) * (root_peak * per_unit), 1e300)
            self.per_unit = per_unit

    def add_all(self, xs: Doubles, count: int) -> bool:
        """Add values of weight 1, a block at a time. False if they need `add`'s care instead."""
        sums = cython.declare(cython.double[4])
        squares = cython.declare(cython.double[4])
        while count > 0:
            size = min(count, 256)
            # Centring on one of the block's own values bounds cancellation by the block's size.
            centre = xs[0]
            for lane in range(4):
                sums[lane] = squares[lane] = 0.0
            for row in range(size // 8):
                # Spelled out so that the compiler keeps four independent lanes in registers.
                at = xs + 8 * row
                a, b, c, d = at[0] - centre, at[1] - centre, at[2] - centre, at[3] - centre
                e, f, g, h = at[4] - centre, at[5] - centre, at[6] - centre, at[7] - centre
                sums[0] += a + e
                sums[1] += b + f
                sums[2] += c + g
                sums[3] += d + h
                squares[0] += a * a + e * e
                squares[1] += b * b + f * f
                squares[2] += c * c + g * g
                squares[3] += d * d + h * h
            for row in range(size - size % 8, size):
                sums[0] += xs[row] - centre
                squares[0] += (xs[row] - centre) * (xs[row] - centre)
            total = (sums[0] + sums[1]) + (sums[2] + sums[3])
            total_squares = (squares[0] + squares[1]) + (squares[2] + squares[3])
            if not (isfinite(total_squares) and fabs(centre) < 1e150):
                return False
            if total_squares < 1e-250:  # constant, or so fine that the squares vanished
                for row in range(size):
                    self.add(xs[row], 1.0)
            else:
                if self.weight.value == 0.0:
                    self.mean = plus(times(self.mean, 0.0), centre)
                offset = total / size
                self._join(size, self.gap(centre) + offset, sqrt(total_squares - total * offset))
                self.last, self.finest = xs[size - 1], -1.0
            xs += size
            count -= size
        return True

    def size(self) -> int:
        return 9

    def clear(self) -> int:
        Accumulator.clear(self)
        self.per_unit = 1.0
        return 0

    def merge(self, other: Accumulator) -> int:
        if self.weight.value == 0.0:
            return self.assign(other)
        if other.weight.value > 0.0:
            self._merge(cython.cast(Moments, other))
        return 0

    def _merge(self, other: Moments) -> None:
        gap = self.gap(other.mean.value) + other.mean.error
        w = other.weight.value
        if w > self.weight.value:
            gap, w = -gap, self.weight.value
            self.mean, self.weight = other.mean, other.weight
        self._join(w, gap, other.root_squares())
        self.last, self.finest = other.last, -1.0

    def scale(self, factor: float) -> int:
        if self.weight.value * factor < 1e-290:
            return self.clear()
        self.squares *= factor
        self.peak *= factor
        return Accumulator.scale(self, factor)

    def subtract(self, other: Accumulator) -> bool:
        part = cython.cast(Moments, other)
        before, w = self.weight.value, part.weight.value
        gap = self.gap(part.mean.value) + part.mean.error
        if not Accumulator.subtract(self, part):
            return False
        rest = self.weight.value
        if rest == 0.0:
            self.clear()
            return True
        self.peak = max(self.peak, self.squares)
        self.mean = plus(self.mean, -gap * (w / rest))
        gap *= self.per_unit
        self.squares -= gap * gap * (before * w / rest)
        if self.squares > 1e-9 * self.peak:
            return True
        # Hardly any spread is left: either the values that remain are equal, or digits were lost.
        noise = 1e-12 * self.peak
        finest = max(self.finest, 0.0) * self.per_unit
        must_be_equal = rest <= 1.0 or self.finest == 0.0 or finest * finest > 100.0 * noise
        if not (must_be_equal and fabs(self.squares) <= noise):
            return False
        if fabs(self.gap(self.last)) * self.per_unit <= 1e-12 * sqrt(self.peak):
            self.mean = plus(times(self.mean, 0.0), self.last)
        elif 1e-14 < fabs(self.mean.value) * self.per_unit / sqrt(self.peak) < 1e-9:
            return False
        self.squares = self.peak = 0.0
        return True

    def plausible(self) -> bool:
        return min(self.weight.value, self.squares, self.peak) >= 0.0 and self.per_unit > 0.0
