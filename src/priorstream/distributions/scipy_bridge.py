"""A `scipy.stats` face for the distributions that SciPy does not have."""

from __future__ import annotations

from typing import Any

from scipy import stats


def frozen(source: Any) -> Any:
    base = stats.rv_discrete if source.discrete else stats.rv_continuous
    methods = {
        "_logpmf" if source.discrete else "_logpdf": lambda _, x: source.logpdf(x),
        "_pmf" if source.discrete else "_pdf": lambda _, x: source.pdf(x),
        "_cdf": lambda _, x: source.cdf(x),
        "_sf": lambda _, x: source.sf(x),
        "_ppf": lambda _, q: source.ppf(q),
        "_stats": lambda _: (source.mean(), source.var(), None, None),
    }
    name = type(source).__name__
    return type(name, (base,), methods)(a=source.ppf(0.0), b=source.ppf(1.0), name=name)()
