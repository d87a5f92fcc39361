"""A small Bayesian regression that forgets."""

from __future__ import annotations

import cython

if not cython.compiled:
    from priorstream.monitor.parts import Part, Table, index
    from priorstream.monitor.tuning import TUNING
    from priorstream.numerics.c_types import Doubles, Triangle
    from priorstream.numerics.givens import factor_row, rotate_in, solve


def student_weight(residual: float, scale: float) -> float:
    """A row's weight under Student's t: about 1, and a third of that at `outlier` scales."""
    dof = 0.5 * TUNING.outlier**2
    return (dof + 1.0) / (dof + (residual / scale) ** 2)


class Coefficients(Part):
    size: int
    belief: Table  # D, theta and R, packed

    def __init__(self, size: int = 0) -> None:
        self.size = size
        self.belief = Table(size * (size + 3) // 2, 8)

    def restore(self, state: dict[str, object]) -> None:
        Coefficients.__init__(self, index(state["size"], 16))  # type: ignore[arg-type]
        Part.restore(self, state | {"size": self.size})

    def triangle(self) -> Triangle:
        cells, size = self.belief.doubles, self.size
        return Triangle(cells, cells + size, cells + 2 * size, size, size - 1, 1)

    def append(self, mean: float) -> int:
        """Add a coefficient that is independent of the others."""
        grown = Coefficients(self.size + 1)
        old, new = self.triangle(), grown.triangle()
        for i in range(self.size):
            new.precisions[i], new.theta[i] = old.precisions[i], old.theta[i]
            for k in range(self.size - i - 1):
                factor_row(new, i)[k] = factor_row(old, i)[k]
        new.precisions[self.size], new.theta[self.size] = TUNING.prior_rows, mean
        self.size, self.belief = grown.size, grown.belief
        return 0

    def fade(self, keep: float) -> None:
        """Forget, but never past the prior's precision."""
        precisions = self.belief.doubles
        for i in range(self.size):
            precisions[i] = max(keep * precisions[i], TUNING.prior_rows)

    def learn(self, features: Doubles, y: float, weight: float) -> None:
        rotate_in(self.triangle(), features, y, weight)

    def means(self, into: Doubles) -> None:
        solve(self.triangle(), into)
