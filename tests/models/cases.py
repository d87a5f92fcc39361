"""One entry for each pair. The conformance suite runs every law on all of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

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
        return self.likelihood(self.parameter(rng)).rvs(size, random_state=rng)


def normal_gamma_draw(rng):
    precision = rng.gamma(3, 1 / 2)
    return rng.normal(1, (2 * precision) ** -0.5), precision


PAIRS = {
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

# Its dispersion has no conjugate prior, so it has no exact form of Bayes' rule to check.
MODELS = PAIRS | {
    "OverdispersedPoisson": Case(
        partial(ps.OverdispersedPoisson, 4, 2),
        lambda rng: rng.gamma(4, 1 / 2),
        lambda rate: stats.nbinom(2.5 * rate / 2, 1 / 3),
        {"exposure": 2.5},
    ),
}
