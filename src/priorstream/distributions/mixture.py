"""A weighted mixture of distributions."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from collections.abc import Sequence
    from math import inf, log
    from typing import Any

    from priorstream.distributions.base import BOTH, DOWN, UP, Distribution
    from priorstream.numerics.special import log_add


class Mixture(Distribution):
    """`parts`, all discrete or all continuous, in the proportions `weights`."""

    parts: tuple[Distribution, ...]
    weights: tuple[float, ...]

    def __init__(self, parts: Sequence[Distribution], weights: Sequence[float]) -> None:
        if not (
            0 < len(parts) == len(weights)
            and all([isinstance(p, Distribution) and p._ordered for p in parts])
        ):
            raise ValueError("a mixture needs distributions of numbers, and one weight for each")
        self.parts = tuple(parts)
        self.place(weights)

    def place(self, weights: Sequence[float]) -> int:
        total = sum(weights)
        self.proper = total > 0 and min(weights) >= 0 and all([p.proper for p in self.parts])
        self.weights = tuple([float(w / total if self.proper else w) for w in weights])
        self.discrete = self.parts[0].discrete
        return 0

    def _settings(self) -> dict[str, Any]:
        return {"parts": self.parts, "weights": self.weights}

    def _combined(self, x: float, side: int) -> float:
        """The log tail on one side, or with BOTH the log density."""
        total = -inf
        for part, weight in zip(self.parts, self.weights, strict=True):
            if part._lowest() <= x <= part._highest():
                own = part._log_density(x) if side == BOTH else part._log_tail(x, side == UP)
            else:
                own = 0.0 if side == (UP if x < part._lowest() else DOWN) else -inf
            total = log_add(total, log(weight) + own) if weight > 0.0 else total
        return total

    def _log_density(self, x: float) -> float:
        return self._combined(x, BOTH)

    def _log_tail(self, x: float, upper: bool) -> float:
        return min(self._combined(x, UP if upper else DOWN), 0.0)

    def _average(self, values: list[float]) -> float:
        return sum([w * v for w, v in zip(self.weights, values, strict=True) if w > 0.0])

    def _mean(self) -> float:
        return self._average([part.mean() for part in self.parts])

    def _expected(self) -> float:
        return self._average([cython.cast(Distribution, p)._expected() for p in self.parts])

    def _variance(self) -> float:
        return self._average([part.mse(self.mean()) for part in self.parts])

    def _width(self) -> float:
        return self._average([cython.cast(Distribution, p)._width() for p in self.parts])

    def _mode(self) -> float:
        """The likeliest of the parts' modes."""
        return max([part.mode() for part in self.parts], key=self.logpdf)

    def _lowest(self) -> float:
        return min([cython.cast(Distribution, part)._lowest() for part in self.parts])

    def _highest(self) -> float:
        return max([cython.cast(Distribution, part)._highest() for part in self.parts])

    def _draw(self, rng: np.random.Generator, size: Any) -> Any:
        draws = np.array([part._draw(rng, size) for part in self.parts])
        chosen = np.asarray(rng.choice(len(self.parts), size, p=self.weights))
        return np.take_along_axis(draws, chosen[np.newaxis], axis=0)[0]
