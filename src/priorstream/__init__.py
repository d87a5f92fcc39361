"""Streaming Bayesian inference with conjugate priors."""

from priorstream.changes.detector import Changepoints
from priorstream.changes.results import Change, Segmentation
from priorstream.distributions.base import Distribution
from priorstream.distributions.counts import NegativeBinomial, OverdispersedCounts
from priorstream.distributions.joint import Dirichlet, InverseWishart, NormalInverseWishartPosterior
from priorstream.distributions.labels import Categorical, OpenLabels
from priorstream.distributions.mixture import Mixture
from priorstream.distributions.normal_gamma import NormalGammaPosterior, NormalMeanPosterior
from priorstream.distributions.positive import Beta, Gamma
from priorstream.distributions.real import LogStudentT, StudentT
from priorstream.distributions.trials import BetaBinomialCounts, BetaFailureCounts
from priorstream.distributions.vectors import DirichletCounts, MultivariateT
from priorstream.distributions.waiting import CompoundGamma, Pareto
from priorstream.distributions.warped import WarpedT
from priorstream.frames import watch
from priorstream.models.average import ModelAverage
from priorstream.models.base import Model
from priorstream.models.beta_binomial import BetaBinomial, BetaNegativeBinomial
from priorstream.models.comparing import compare
from priorstream.models.dirichlet import DirichletCategorical, DirichletMultinomial
from priorstream.models.family import ExponentialFamily
from priorstream.models.gamma_poisson import GammaPoisson
from priorstream.models.gamma_rate import (
    GammaExponential,
    GammaGamma,
    GammaInverseGamma,
    GammaPareto,
    GammaWeibull,
)
from priorstream.models.log_normal import LogNormal
from priorstream.models.multivariate import (
    MultivariateKnownCovariance,
    MultivariateKnownMean,
    NormalInverseWishart,
)
from priorstream.models.normal_gamma import NormalGamma
from priorstream.models.normal_known_mean import NormalKnownMean
from priorstream.models.normal_known_variance import NormalKnownVariance
from priorstream.models.overdispersed import OverdispersedPoisson
from priorstream.models.population import fit_prior
from priorstream.models.risk import risk
from priorstream.models.uniform_pareto import UniformPareto
from priorstream.models.vocabulary import OpenCategorical
from priorstream.monitor.holidays import Holidays
from priorstream.monitor.monitor import Monitor
from priorstream.monitor.results import Assessment, Run
from priorstream.monitor.summary import Summary
from priorstream.state.files import dumps, load, loads, save
from priorstream.streams.buckets import Buckets
from priorstream.streams.checkpoint import Checkpoint
from priorstream.streams.watcher import Watcher

__version__ = "0.2.0.dev0"

__all__ = [
    "Assessment",
    "Beta",
    "BetaBinomial",
    "BetaBinomialCounts",
    "BetaFailureCounts",
    "BetaNegativeBinomial",
    "Buckets",
    "Categorical",
    "Change",
    "Changepoints",
    "Checkpoint",
    "CompoundGamma",
    "Dirichlet",
    "DirichletCategorical",
    "DirichletCounts",
    "DirichletMultinomial",
    "Distribution",
    "ExponentialFamily",
    "Gamma",
    "GammaExponential",
    "GammaGamma",
    "GammaInverseGamma",
    "GammaPareto",
    "GammaPoisson",
    "GammaWeibull",
    "Holidays",
    "InverseWishart",
    "LogNormal",
    "LogStudentT",
    "Mixture",
    "Model",
    "ModelAverage",
    "Monitor",
    "MultivariateKnownCovariance",
    "MultivariateKnownMean",
    "MultivariateT",
    "NegativeBinomial",
    "NormalGamma",
    "NormalGammaPosterior",
    "NormalInverseWishart",
    "NormalInverseWishartPosterior",
    "NormalKnownMean",
    "NormalKnownVariance",
    "NormalMeanPosterior",
    "OpenCategorical",
    "OpenLabels",
    "OverdispersedCounts",
    "OverdispersedPoisson",
    "Pareto",
    "Run",
    "Segmentation",
    "StudentT",
    "Summary",
    "UniformPareto",
    "WarpedT",
    "Watcher",
    "compare",
    "dumps",
    "fit_prior",
    "load",
    "loads",
    "risk",
    "save",
    "watch",
]
