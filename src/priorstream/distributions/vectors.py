"""Distributions of vectors. Only their densities take values; they have no cumulative functions."""

from __future__ import annotations

import cython
import numpy as np

from priorstream.inputs.numbers import floats

if not cython.compiled:
    from math import inf, isfinite, log, log1p
    from typing import Any

    from priorstream.distributions.base import DENSITY, LOG_DENSITY, Distribution
    from priorstream.distributions.trials import log_binomial_at_most
    from priorstream.inputs.numbers import address
    from priorstream.inputs.stage import Stage
    from priorstream.inputs.types import Floats
    from priorstream.numerics.c_types import Doubles
    from priorstream.numerics.special import HALF_LOG_2PI, log_factorial, log_rising
    from priorstream.numerics.tails import log_beta_cdf, log_gamma_tail


class VectorDistribution(Distribution):
    """Its compiled methods take the number of a row on its stage."""

    _ordered = False

    _stage: Stage

    def _map(self, function: int, x: Any) -> Any:
        if function not in (DENSITY, LOG_DENSITY):
            raise TypeError(f"the values of a {type(self).__name__} have no order")
        single = np.ndim(x) < 2
        rows = self._stage.many([x] if single else x)
        results = np.array([self._evaluate(function, rows.at(i)) for i in range(rows.rows)])
        return float(results[0]) if single else results

    def std(self) -> Any:
        return np.sqrt(self.var())


class MultivariateT(VectorDistribution):
    """Student's t in several dimensions; the normal distribution when `df` is infinite."""

    df: float
    # Rows: the location, its rounding error, room for a deviation, and the shape matrix, which
    # `factorise` overwrites with L below the diagonal and D on it, so that shape = L D L'.
    _array: Floats
    _cells: Doubles

    def __init__(self, df: float, loc: Any, shape: Any) -> None:
        loc = floats(loc, "loc")
        self._allocate(Stage(list(range(len(loc)))))
        self._array[0], self._array[3:] = loc, np.reshape(shape, (len(loc), len(loc)))
        self.factorise(df)

    def _allocate(self, stage: Stage) -> int:
        self._stage, self._array = stage, np.zeros((stage.width + 3, stage.width))
        self._cells = address(self._array)
        return 0

    def factorise(self, df: float) -> None:
        size = self._stage.width
        matrix, scaled = self._cells + 3 * size, self._cells + 2 * size
        self.df, self.proper = df, df > 0.0
        for i in range(size):
            row = matrix + i * size
            pivot = row[i]
            for j in range(i):
                total = row[j]
                for k in range(j):
                    total -= scaled[k] * matrix[j * size + k]
                scaled[j], row[j] = total, total / matrix[j * size + j]
                pivot -= total * row[j]
            if not 1e-12 * row[i] < pivot < inf:  # a feature is constant, or follows the others
                self.proper = False
                return
            row[i] = pivot

    def _distance(self, x: float) -> float:
        """The squared Mahalanobis distance."""
        size, values = self._stage.width, self._stage.row(x)
        matrix, whitened = self._cells + 3 * size, self._cells + 2 * size
        total = 0.0
        for i in range(size):
            gap = (values[i] - self._cells[i]) - self._cells[size + i]
            for j in range(i):
                gap -= matrix[i * size + j] * whitened[j]
            whitened[i] = gap
            total += gap * (gap / matrix[i * size + i])
        return total if total < 1e300 else 1e300

    def log_determinant(self) -> float:
        size, total = self._stage.width, 0.0
        for i in range(size):
            total += log(self._cells[(3 + i) * size + i])
        return total

    def _log_density(self, x: float) -> float:
        half, distance = 0.5 * self._stage.width, self._distance(x)
        height = -2.0 * half * HALF_LOG_2PI - 0.5 * self.log_determinant()
        if self.df == inf:
            return height - 0.5 * distance
        height += log_rising(0.5 * self.df, half) - half * log(0.5 * self.df)
        return height - (0.5 * self.df + half) * log1p(distance / self.df)

    def _log_p_value(self, x: float, side: int) -> float:
        half, distance = 0.5 * self._stage.width, self._distance(x)
        if self.df == inf:
            return log_gamma_tail(half, 0.5 * distance, True)
        total = self.df + distance
        return log_beta_cdf(0.5 * self.df, half, self.df / total, distance / total)

    @property
    def loc(self) -> Any:
        return self._array[0].copy()

    @property
    def shape(self) -> Floats:
        lower = np.tril(self._array[3:], -1) + np.eye(self._stage.width)
        return lower * np.diag(self._array[3:]) @ lower.T

    def _settings(self) -> dict[str, Any]:
        return {"df": self.df, "loc": self.loc.tolist(), "shape": self.shape.tolist()}

    def mean(self) -> Any:
        return self.loc if self.proper else self.loc * np.nan

    def mode(self) -> Any:
        return self.mean()

    def cov(self) -> Floats:
        return self.shape * (
            1.0 / (1.0 - 2.0 / self.df) if self.proper and self.df > 2.0 else np.nan
        )

    def var(self) -> Any:
        return np.diag(self.cov())

    def deviates(self, x: Any) -> Any:
        """How far each part of `x` is from what its other parts suggest, in units of scale."""
        if not (self.proper and isfinite(self._stage.one(x))):
            return np.zeros(self._stage.width)
        units = np.sqrt(np.diag(self.shape))
        precision = np.linalg.inv(self.shape / np.outer(units, units))
        gaps = (self._stage.array[0] - self.loc) / units
        return precision @ gaps / np.sqrt(np.diag(precision))

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        normal = rng.multivariate_normal(0 * self.loc, self.shape, size, method="cholesky")
        stretch = 1.0 if self.df == inf else np.sqrt(self.df / rng.chisquare(self.df, size))
        return self.loc + normal * np.expand_dims(stretch, -1)

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.multivariate_t(self.loc, self.shape, self.df)  # type: ignore[arg-type]


class DirichletCounts(VectorDistribution):
    """How some trials fall among categories: the Dirichlet-multinomial.

    `pmf` is conditional on the total of the counts that it is given; the moments and the draws
    are for `trials`.
    """

    trials: float
    _array: Floats
    _cells: Doubles

    def __init__(self, alpha: Any, trials: float = 1.0) -> None:
        self._array = floats(alpha, "alpha").copy()
        self._cells, self._stage = address(self._array), Stage(list(range(len(self._array))))
        self.trials, self.discrete = trials, True
        self.proper = bool((self._array > 0).all())

    @property
    def alpha(self) -> Floats:
        return self._array.copy()

    def _settings(self) -> dict[str, Any]:
        return {"alpha": self._array.tolist(), "trials": self.trials}

    def _sum(self, cells: Doubles) -> float:
        total = 0.0
        for i in range(self._stage.width):
            total += cells[i]
        return total

    def _log_density(self, x: float) -> float:
        counts = self._stage.row(x)
        n = self._sum(counts)
        total = log_factorial(n) - log_rising(self._sum(self._cells), n)
        for i in range(self._stage.width):
            if counts[i] < 0.0:
                return -inf
            total += log_rising(self._cells[i], counts[i]) - log_factorial(counts[i])
        return total

    def _log_tail_of(self, counts: Doubles, i: int, n: float, size: float) -> float:
        """The tail on the side where category i's count lies."""
        own, others = self._cells[i], size - self._cells[i]
        if counts[i] * size > n * own:
            return log_binomial_at_most(n - counts[i], n, others, own)
        return log_binomial_at_most(counts[i], n, own, others)

    def _log_p_value(self, x: float, side: int) -> float:
        """The oddest category's two-sided p-value, times the number that could have been it."""
        counts, width, smallest = self._stage.row(x), self._stage.width, 0.0
        n, size = self._sum(counts), self._sum(self._cells)
        for i in range(width):
            smallest = min(smallest, self._log_tail_of(counts, i, n, size))
        return min(smallest + log(2.0 * width if width > 2 else 2.0), 0.0)

    def deviates(self, x: Any) -> Any:
        """How far each count is from its expected share of the total, in standard deviations."""
        if not (self.proper and isfinite(self._stage.one(x)) and self._stage.array[0].any()):
            return np.zeros(self._stage.width)
        counts = self._stage.array[0]
        expected = DirichletCounts(self._array, counts.sum())
        return (counts - expected.mean()) / expected.std()

    def mean(self) -> Any:
        return self.trials * self._array / (self._array.sum() if self.proper else np.nan)

    def var(self) -> Any:
        size = self._array.sum()
        return self.mean() * (1 - self._array / size) * (size + self.trials) / (size + 1)

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        return rng.multinomial(int(self.trials), rng.dirichlet(self._array, size))

    def to_scipy(self) -> Any:
        from scipy import stats

        return stats.dirichlet_multinomial(self._array, np.array(self.trials, int))
