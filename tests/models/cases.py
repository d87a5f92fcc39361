"""One entry for each pair. The conformance suite runs every law on all of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from scipy import stats

import priorstream as ps


@dataclass
class Case:
    make: Callable  # a model with a proper prior, given forgetting keywords
    parameter: Callable  # rng -> a draw from that prior, made without the library
    likelihood: Callable  # parameter -> a frozen SciPy distribution
    extra: dict = field(default_factory=dict)  # goes with every value
    log_belief: Callable = lambda belief, parameter: belief.logpdf(parameter)
    subtracts: bool = True

    def sample(self, rng, size):
        return self.likelihood(self.parameter(rng)).rvs(size=size, random_state=rng)


def normal_gamma_draw(rng):
    precision = rng.gamma(3, 1 / 2)
    return rng.normal(1, (2 * precision) ** -0.5), precision


PSI = np.array([[4.0, 1.0], [1.0, 3.0]])


def gamma_draw(rng):
    return rng.gamma(9, 1 / 2)


def normal_wishart_draw(rng):
    covariance = stats.invwishart(7, PSI).rvs(random_state=rng)
    return rng.multivariate_normal([1, -1], covariance / 2), covariance


PAIRS = {
    "Bernoulli": Case(partial(ps.BetaBinomial, 2, 3), lambda rng: rng.beta(2, 3), stats.bernoulli),
    "BetaBinomial": Case(
        partial(ps.BetaBinomial, 2, 3),
        lambda rng: rng.beta(2, 3),
        partial(stats.binom, 40),
        {"trials": 40},
    ),
    "geometric": Case(
        partial(ps.BetaNegativeBinomial, 1, 6, 9),
        lambda rng: rng.beta(6, 9),
        partial(stats.nbinom, 1),
    ),
    "BetaNegativeBinomial": Case(
        partial(ps.BetaNegativeBinomial, 2.5, 6, 9),
        lambda rng: rng.beta(6, 9),
        partial(stats.nbinom, 2.5),
    ),
    "DirichletCategorical": Case(
        partial(ps.DirichletCategorical, 3, [1, 2, 3]),
        lambda rng: rng.dirichlet([1, 2, 3]),
        lambda chances: stats.rv_discrete(values=(range(3), chances)),
    ),
    "DirichletMultinomial": Case(
        partial(ps.DirichletMultinomial, 3, [1, 2, 3]),
        lambda rng: rng.dirichlet([1, 2, 3]),
        partial(stats.multinomial, 30),
    ),
    "GammaExponential": Case(
        partial(ps.GammaExponential, 9, 2), gamma_draw, lambda rate: stats.expon(scale=1 / rate)
    ),
    "GammaGamma": Case(
        partial(ps.GammaGamma, 2.5, 9, 2), gamma_draw, lambda rate: stats.gamma(2.5, scale=1 / rate)
    ),
    "GammaWeibull": Case(
        partial(ps.GammaWeibull, 1.7, 9, 2),
        gamma_draw,
        lambda rate: stats.weibull_min(1.7, scale=rate ** (-1 / 1.7)),
    ),
    "GammaInverseGamma": Case(
        partial(ps.GammaInverseGamma, 3, 9, 2),
        gamma_draw,
        lambda scale: stats.invgamma(3, scale=scale),
    ),
    "GammaPareto": Case(
        partial(ps.GammaPareto, 5, 9, 2), gamma_draw, lambda index: stats.pareto(index, scale=5)
    ),
    "UniformPareto": Case(
        partial(ps.UniformPareto, 3, 2),
        lambda rng: 2 + 2 * rng.pareto(3),
        partial(stats.uniform, 0),
        subtracts=False,
    ),
    "NormalKnownVariance": Case(
        partial(ps.NormalKnownVariance, 3, 1, 4),
        lambda rng: rng.normal(1, 1.5),
        lambda mean: stats.norm(mean, 3),
    ),
    "NormalKnownMean": Case(
        partial(ps.NormalKnownMean, 7, 9, 2),
        gamma_draw,
        lambda precision: stats.norm(7, precision**-0.5),
    ),
    "LogNormal": Case(
        partial(ps.LogNormal, 1, 2, 3, 2),
        normal_gamma_draw,
        lambda p: stats.lognorm(p[1] ** -0.5, scale=np.exp(p[0])),
        log_belief=lambda belief, p: belief.joint_logpdf(*p),
    ),
    "NormalInverseWishart": Case(
        partial(ps.NormalInverseWishart, 2, [1, -1], 2, 7, PSI),
        normal_wishart_draw,
        lambda p: stats.multivariate_normal(*p),
        log_belief=lambda belief, p: belief.joint_logpdf(*p),
    ),
    "MultivariateKnownCovariance": Case(
        partial(ps.MultivariateKnownCovariance, PSI, [1, -1], 2),
        lambda rng: rng.multivariate_normal([1, -1], PSI / 2),
        lambda mean: stats.multivariate_normal(mean, PSI),
    ),
    "MultivariateKnownMean": Case(
        partial(ps.MultivariateKnownMean, [1, -1], 7, PSI),
        lambda rng: stats.invwishart(7, PSI).rvs(random_state=rng),
        partial(stats.multivariate_normal, [1, -1]),
    ),
    "GammaPoisson": Case(
        partial(ps.GammaPoisson, 4, 2),
        lambda rng: rng.gamma(4, 1 / 2),
        lambda rate: stats.poisson(2.5 * rate),
        {"exposure": 2.5},
    ),
    "NormalGamma": Case(
        partial(ps.NormalGamma, 1, 2, 3, 2),
        normal_gamma_draw,
        lambda p: stats.norm(p[0], p[1] ** -0.5),
        log_belief=lambda belief, p: belief.joint_logpdf(*p),
    ),
}


def pitman_yor_draw(rng):
    """Stick-breaking for a concentration of 1 and a discount of 1/2."""
    sticks = rng.beta(0.5, 1 + 0.5 * np.arange(1, 3000))
    chances = sticks * np.cumprod(np.append(1, 1 - sticks[:-1]))
    return chances / chances.sum()


# These have no density over a finite list of parameters, and so no Bayes' rule to check.
MODELS = PAIRS | {
    "OpenCategorical": Case(
        ps.OpenCategorical,
        pitman_yor_draw,
        lambda chances: stats.rv_discrete(values=(range(len(chances)), chances)),
    ),
    "OverdispersedPoisson": Case(
        partial(ps.OverdispersedPoisson, 4, 2),
        lambda rng: rng.gamma(4, 1 / 2),
        lambda rate: stats.nbinom(2.5 * rate / 2, 1 / 3),
        {"exposure": 2.5},
    ),
}
