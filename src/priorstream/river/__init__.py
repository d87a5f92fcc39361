"""priorstream's models in River's roles: `import priorstream.river as psr`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from priorstream.river.features import FeatureScorer, NaiveBayes
from priorstream.river.regression import LinearRegression, PoissonRegression
from priorstream.river.targets import Regressor, Scorer, threshold

if TYPE_CHECKING:
    from priorstream.river.metrics import (
        IntervalCoverage,
        LogScore,
        PoissonDeviance,
        WithDistribution,
    )
    from priorstream.river.roles import Distribution, DriftDetector, Forecaster

# The parts of River behind these take a second to import, so they wait until they are used.
_LATER = {
    **dict.fromkeys(["Distribution", "DriftDetector", "Forecaster"], "roles"),
    **dict.fromkeys(
        ["IntervalCoverage", "LogScore", "PoissonDeviance", "WithDistribution"], "metrics"
    ),
}

__all__ = [
    "Distribution",
    "DriftDetector",
    "FeatureScorer",
    "Forecaster",
    "IntervalCoverage",
    "LinearRegression",
    "LogScore",
    "NaiveBayes",
    "PoissonDeviance",
    "PoissonRegression",
    "Regressor",
    "Scorer",
    "WithDistribution",
    "threshold",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
