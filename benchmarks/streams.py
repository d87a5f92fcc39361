"""Stationary streams of every kind that the monitor promises to handle.

Each kind gives a draw for any quantile levels, so that a value of known rarity can be planted.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import signal, stats

DAY = 86400.0


@dataclass(frozen=True)
class Kind:
    noise: Callable  # times -> a frozen SciPy distribution, with parameters for each row
    interval: float = 300.0
    finish: Callable = lambda values, rng: values

    def draw(self, seed: int, size: int, last_tail: float | None = None):
        """Values and times. With `last_tail`, the last value has that upper tail probability."""
        rng = np.random.default_rng(seed)
        times = 1.7e9 + self.interval * (rng.integers(10_000) + np.arange(size))
        values = self.noise(times).rvs(size, random_state=rng).astype(float)
        if last_tail is None:
            return self.finish(values, rng), times
        last = self.noise(times[-1:])
        values[-1] = np.ravel(last.isf(last_tail))[0] + hasattr(last, "pmf")
        state = rng.bit_generator.state
        for _ in range(1000):  # until the last value is in the upper mode, or is not zeroed
            finished = self.finish(values, rng)
            if finished[-1] >= values[-1] - 0.5 or rng.bit_generator.state == state:
                break
        return finished, times


def daily(times):
    return np.sin(2 * np.pi * times / DAY)


def weekend(times):
    return times // DAY % 7 >= 5


def steady(distribution, **options):
    return Kind(lambda times: distribution, **options)


def autocorrelated(phi):
    return lambda values, rng: signal.lfilter([1], [1, -phi], values)


def zeroed(share):
    return lambda values, rng: values * (rng.random(len(values)) >= share)


KINDS = {
    "normal": steady(stats.norm()),
    "far from zero": steady(stats.norm(1e9, 0.01)),
    "rounded": steady(stats.norm(20, 0.7), finish=lambda values, rng: np.round(values) / 10),
    "exponential": steady(stats.expon()),
    "log-normal": steady(stats.lognorm(1)),
    "Student t3": steady(stats.t(3)),
    "Student t5": steady(stats.t(5)),
    "Pareto 2.5": steady(stats.pareto(2.5)),
    "two modes": steady(stats.norm(), finish=lambda v, rng: v - 10 * (rng.random(len(v)) < 0.7)),
    "AR 0.9": steady(stats.norm(), finish=autocorrelated(0.9)),
    "AR 0.99": steady(stats.norm(), finish=autocorrelated(0.99)),
    "AR 0.8, t4": steady(stats.t(4), finish=autocorrelated(0.8)),
    "Poisson 0.001": steady(stats.poisson(0.001)),
    "Poisson 0.02": steady(stats.poisson(0.02)),
    "Poisson 0.5": steady(stats.poisson(0.5)),
    "Poisson 6": steady(stats.poisson(6)),
    "Poisson 2e6": steady(stats.poisson(2e6)),
    "overdispersed": steady(stats.nbinom(5, 0.2)),
    "very overdispersed": steady(stats.nbinom(0.5, 0.01)),
    "zero-inflated": steady(stats.poisson(30), finish=zeroed(0.4)),
    "mostly zero": steady(stats.nbinom(2, 0.2), finish=zeroed(0.95)),
    "daily": Kind(lambda t: stats.norm(50 + 10 * daily(t))),
    "daily spread": Kind(lambda t: stats.norm(10 * daily(t), 2 + 1.5 * daily(t))),
    "daily counts": Kind(lambda t: stats.poisson(50 + 48 * daily(t))),
    "daily, by minute": Kind(lambda t: stats.norm(10 * daily(t)), interval=60.0),
    "office hours": Kind(lambda t: stats.norm(20.0 * (daily(t + 1) > 0.3)), interval=600.0),
    "weekly": Kind(lambda t: stats.norm(8 * daily(t) - 10 * weekend(t)), interval=3600.0),
    "weekly counts": Kind(
        lambda t: stats.poisson((200 + 150 * daily(t)) * (1 - 0.6 * weekend(t))), interval=1800.0
    ),
    "random walk": steady(stats.norm(), finish=autocorrelated(1.0)),
    "normal, by the hour": steady(stats.norm(), interval=3600.0),
    "normal, by the day": steady(stats.norm(), interval=DAY),
}
# Outside the promise: spread that itself comes in bursts is what the monitor calls erratic.
BURSTY = {
    "log-normal AR 0.8": steady(
        stats.norm(0, 0.3), finish=lambda v, rng: np.exp(autocorrelated(0.8)(v, rng))
    ),
}
