"""Streaming Bayesian inference with conjugate priors."""

from priorstream.distributions.base import Distribution
from priorstream.distributions.counts import NegativeBinomial, OverdispersedCounts
from priorstream.distributions.normal_gamma import NormalGammaPosterior
from priorstream.distributions.positive import Gamma
from priorstream.distributions.real import StudentT
from priorstream.models.base import Model
from priorstream.models.family import ExponentialFamily
from priorstream.models.gamma_poisson import GammaPoisson
from priorstream.models.normal_gamma import NormalGamma
from priorstream.models.overdispersed import OverdispersedPoisson
from priorstream.models.risk import risk
from priorstream.state.files import dumps, load, loads, save

__version__ = "0.1.0"

__all__ = [
    "Distribution",
    "ExponentialFamily",
    "Gamma",
    "GammaPoisson",
    "Model",
    "NegativeBinomial",
    "NormalGamma",
    "NormalGammaPosterior",
    "OverdispersedCounts",
    "OverdispersedPoisson",
    "StudentT",
    "dumps",
    "load",
    "loads",
    "risk",
    "save",
]
