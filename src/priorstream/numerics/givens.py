"""The conjugate update of a normal belief about regression coefficients.

The precision is R'DR, with R unit upper triangular, and the mean solves R m = theta. Rows go in by
Gentleman's square-root-free Givens rotations, so no sum of squares is ever formed.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.numerics.c_types import Doubles, Triangle


def factor_row(belief: Triangle, i: int) -> Doubles:
    """Row i of R, to the right of its diagonal."""
    return belief.factor + (i * belief.stride - belief.taper * (i * (i - 1) >> 1))


def rotate_in(belief: Triangle, row: Doubles, y: float, weight: float) -> None:
    """Learn that `row`, which is overwritten, gave `y` with the precision `weight`."""
    for i in range(belief.size):
        part = row[i]
        grown = belief.precisions[i] + weight * part * part
        if part == 0.0 or not grown > 0.0:
            continue
        keep, take = belief.precisions[i] / grown, weight * part / grown
        weight *= keep
        belief.precisions[i] = grown
        _turn(row + i + 1, factor_row(belief, i), part, keep, take, belief.size - i - 1)
        y, belief.theta[i] = y - part * belief.theta[i], keep * belief.theta[i] + take * y


def _turn(work: Doubles, row: Doubles, part: float, keep: float, take: float, count: int) -> None:
    for k in range(count):
        work[k], row[k] = work[k] - part * row[k], keep * row[k] + take * work[k]


def solve(belief: Triangle, means: Doubles) -> None:
    """The posterior means, by back substitution."""
    for i in range(belief.size - 1, -1, -1):
        row, mean = factor_row(belief, i), belief.theta[i]
        for k in range(belief.size - 1, i, -1):
            mean -= row[k - i - 1] * means[k]
        means[i] = mean
