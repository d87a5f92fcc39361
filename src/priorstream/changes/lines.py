"""A second opinion on a change: is it a step, or only more of a trend?"""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import log

    from priorstream.numerics.accumulators import Accumulator

# The log likelihood ratio by which two levels must beat one line. Two lines need twice as much.
EVIDENCE = 5.5


class Line(Accumulator):
    """A straight line fitted to the values against their rows, with what it leaves over."""

    rows: float
    mean_row: float
    mean: float
    row_squares: float
    cross: float
    squares: float
    step_squares: float  # of the differences between neighbours
    first: float
    last: float

    def size(self) -> int:
        return 11

    def add(self, row: float, value: float) -> None:
        self.rows += 1.0
        share, row_gap, gap = 1.0 / self.rows, row - self.mean_row, value - self.mean
        self.mean_row += row_gap * share
        self.mean += gap * share
        self.row_squares += row_gap * (row - self.mean_row)
        self.cross += row_gap * (value - self.mean)
        self.squares += gap * (value - self.mean)
        if self.rows == 1.0:
            self.first = self.last = value
        self.step_squares += (value - self.last) * (value - self.last)
        self.last = value

    def left_over(self) -> float:
        if self.row_squares <= 0.0:
            return self.squares
        return max(self.squares - self.cross * self.cross / self.row_squares, 0.0)


def _fit(first_rows: float, first: float, second_rows: float, second: float, least: float) -> float:
    """The log likelihood of two stretches with these squared errors, each with its own variance."""
    prior = 2.0 * (first + second) / (first_rows + second_rows) + least
    first_cost = first_rows * log((first + prior) / (first_rows + 2.0))
    return -0.5 * (first_cost + second_rows * log((second + prior) / (second_rows + 2.0)))


def is_step(before: Line, after: Line) -> bool:
    """Whether two stretches differ in a way that one straight line does not explain."""
    rows = before.rows + after.rows
    pull, row_gap, gap = (
        before.rows * after.rows / rows,
        after.mean_row - before.mean_row,
        after.mean - before.mean,
    )
    squares = before.squares + after.squares + pull * gap * gap
    cross = before.cross + after.cross + pull * gap * row_gap
    one_line = squares - cross * cross / (
        before.row_squares + after.row_squares + pull * row_gap * row_gap
    )
    least = 1e-9 * squares / rows + 1e-300
    straight = -0.5 * rows * log(max(one_line, 0.0) / rows + least)
    steps = _fit(before.rows, before.squares, after.rows, after.squares, least)
    lines = _fit(before.rows, before.left_over(), after.rows, after.left_over(), least)
    # Errors that follow one another, as on a curve or a random walk, are fewer than they look.
    # The 1.5 gives back some of that, since a true step also makes them follow one another.
    step_total = after.last - before.first
    jump = after.first - before.last
    step_squares = (
        before.step_squares
        + after.step_squares
        + jump * jump
        - step_total * step_total / (rows - 1.0)
    )
    roughness = max(step_squares, 0.0) / (2.0 * max(one_line, 0.0) + least)
    independent = min(1.5 * roughness / max(2.0 - roughness, 1e-9), 1.0)
    return (steps - straight) * independent > EVIDENCE or (
        lines - straight
    ) * independent > 2.0 * EVIDENCE
