"""Empirical Bayes: the prior that a population of models suggests."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from priorstream.inputs.types import Floats
from priorstream.models.base import Model

_M = TypeVar("_M", bound=Model)


def fit_prior(models: Iterable[_M]) -> _M:
    """A new model whose prior maximises the evidence of what each of these has seen.

    The models must have the same settings; their own prior plays no part.

    >>> rng = np.random.default_rng(0)
    >>> shops = [ps.GammaPoisson() for _ in range(2000)]
    >>> for shop in shops:
    ...     shop.update_many(rng.poisson(rng.gamma(4, 1 / 2), 10))
    >>> prior = ps.fit_prior(shops).prior
    >>> round(prior.alpha), round(prior.beta)
    (4, 2)
    """
    from scipy.optimize import minimize

    members: list[Model] = [model for model in models if model.n > 0]
    if len(members) < 2:
        raise ValueError("fitting a prior needs at least two models that have seen data")
    kind, settings, names = type(members[0]), members[0]._settings(), members[0]._fitted.split()
    if not names:
        raise TypeError(f"cannot fit the prior of a {kind.__name__}")
    if any(type(model) is not kind or model._settings() != settings for model in members):
        raise ValueError("the models must be of one kind and have the same settings")

    # Start from the belief after three typical values, which is in the data's own unit.
    sketch = kind(**members[0]._prior())
    sketch._sketch(members, 3.0)
    start = sketch.posterior
    if not (sketch.predictive().proper and start.proper and np.all(start.std() > 0)):
        raise ValueError("the data vary too little to fit a prior")
    width = np.subtract(*start.interval(0.7)[::-1]) if "mu" in names else 1.0
    cuts = np.cumsum([np.size(getattr(start, name)) for name in names])

    def candidate(steps: Floats) -> dict[str, object]:
        chosen = {}
        for name, step in zip(names, np.split(steps, cuts[:-1]), strict=True):
            origin = getattr(start, name)
            moved = origin + step * width if name == "mu" else origin * np.exp(step)
            chosen[name] = moved.reshape(np.shape(origin)).tolist()
        return chosen

    offset = kind(**sketch._settings() | candidate(np.zeros(cuts[-1])))._evidence_for(members)

    def loss(steps: Floats) -> float:
        evidence = kind(**sketch._settings() | candidate(steps))._evidence_for(members)
        return (offset - evidence) / len(members)

    limits = [
        (None, None) if name == "mu" else (-40, 14)
        for name in names
        for _ in np.ravel(getattr(start, name))
    ]
    best = minimize(
        loss, np.zeros(cuts[-1]), method="L-BFGS-B", jac="3-point", bounds=limits, tol=1e-12
    )
    return kind(**settings | candidate(best.x))  # type: ignore[return-value]
