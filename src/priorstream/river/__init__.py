"""priorstream's models in River's roles: `import priorstream.river as psr`."""

from priorstream.river.targets import Regressor, Scorer, threshold

__all__ = ["Regressor", "Scorer", "threshold"]
