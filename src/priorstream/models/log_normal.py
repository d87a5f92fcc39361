"""Positive values whose logarithms are normal."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import log

    from priorstream.distributions.base import Distribution
    from priorstream.distributions.real import LogStudentT
    from priorstream.models.normal_gamma import NormalGamma
    from priorstream.numerics.c_types import Doubles


class LogNormal(NormalGamma):
    """`NormalGamma` on the logarithms, which its prior and posterior describe.

    Predictions are on the original scale. `expected` is the median, as the mean is infinite.

    >>> latency = ps.LogNormal()
    >>> latency.update_many([10.0, 100.0, 1000.0])
    >>> round(latency.predictive().median())
    100
    """

    _support = "a positive, finite number"

    def _admits(self, x: float, given: float) -> bool:
        return 0.0 < x <= 1e308

    def _absorb(self, x: float, w: float, given: float) -> int:
        self._moments.add(log(x), w)
        return 0

    def _absorb_all(self, xs: Doubles, count: int) -> bool:
        return False

    def _blank(self) -> Distribution:
        return LogStudentT(0.0)

    def _aim(self, predictive: Distribution, given: float) -> int:
        self._predict(cython.cast(LogStudentT, predictive).log)
        predictive.proper = cython.cast(LogStudentT, predictive).log.proper
        return 0

    def _log_normaliser(self) -> float:
        jacobian = self._moments.weight.value * self._moments.mean.value
        return NormalGamma._log_normaliser(self) - jacobian
