"""Beliefs about a normal mean, with or without its precision."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from priorstream.distributions.positive import Gamma
from priorstream.distributions.real import StudentT


class NormalGammaPosterior(StudentT):
    """A Normal-Gamma belief. As a distribution it is the marginal of the mean, a Student-t.

    `precision` is the other marginal, and `joint_logpdf` the density of both.
    """

    __slots__ = ("_alpha", "_nu", "_root_beta")

    def __init__(self, mu: float, nu: float, alpha: float, root_beta: float) -> None:
        # β is a square, so it leaves the range of floats long before the data do.
        scale = root_beta / math.sqrt(alpha * nu) if alpha > 0 and nu > 0 else math.nan
        super().__init__(2 * alpha, mu, scale)
        self._nu, self._alpha, self._root_beta = nu, alpha, root_beta

    @property
    def mu(self) -> float:
        return self.loc

    @property
    def nu(self) -> float:
        return self._nu

    @property
    def alpha(self) -> float:
        return self._alpha

    @property
    def beta(self) -> float:
        return self._root_beta * self._root_beta

    @property
    def precision(self) -> Gamma:
        """The belief about 1 / variance."""
        return Gamma(self.alpha, self.beta)

    def joint_logpdf(self, mean: Any, precision: Any) -> Any:
        """The log density of a mean and a precision together."""
        sharpness = self.nu * np.asarray(precision)
        normal = 0.5 * (
            np.log(sharpness / math.tau) - sharpness * (np.asarray(mean) - self.mu) ** 2
        )
        return normal + self.precision.logpdf(precision)

    def _settings(self) -> dict[str, Any]:
        return {"mu": self.mu, "nu": self.nu, "alpha": self.alpha, "root_beta": self._root_beta}

    def __repr__(self) -> str:
        values = ", ".join(f"{k}={getattr(self, k)!r}" for k in ("mu", "nu", "alpha", "beta"))
        return f"{type(self).__name__}({values})"


class NormalMeanPosterior(StudentT):
    """The normal belief about a mean, from `nu` values with the standard deviation `sigma`."""

    __slots__ = ("_nu", "_sigma")

    def __init__(self, mu: float, nu: float, sigma: float) -> None:
        super().__init__(math.inf, mu, sigma / math.sqrt(nu) if nu > 0 else math.nan)
        self._nu, self._sigma = nu, sigma

    @property
    def mu(self) -> float:
        return self.loc

    @property
    def nu(self) -> float:
        return self._nu

    def _settings(self) -> dict[str, Any]:
        return {"mu": self.mu, "nu": self.nu, "sigma": self._sigma}
