"""Pictures, drawn with matplotlib from the extra `plot`. Each returns the axes that it drew on."""

from __future__ import annotations

from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from priorstream.report.chart import value_range

if TYPE_CHECKING:
    from priorstream.changes.results import Segmentation
    from priorstream.inputs.types import Floats
    from priorstream.models.base import Model
    from priorstream.models.risk import RiskComparison
    from priorstream.monitor.results import Run

INK, BLUE, RED = "#1c2430", "#2e7dd1", "#d92d20"


def _pyplot() -> Any:
    try:
        from matplotlib import pyplot
    except ImportError:
        raise ImportError("pictures need matplotlib: install priorstream's extra [plot]") from None
    return pyplot


def _axes(ax: Any, size: tuple[float, float] = (7, 4)) -> Any:
    if ax is None:
        ax = _pyplot().subplots(figsize=size, layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def plot_run(run: Run, ax: Any = None) -> Any:
    ax, (low, high) = _axes(ax, (12, 4)), value_range(run)
    at: Any = np.arange(len(run.value)) if run.time is None else (run.time * 1e3).astype("M8[ms]")
    lower, upper = np.clip(run.lower, low, high), np.clip(run.upper, low, high)
    ax.fill_between(at, lower, upper, color=BLUE, alpha=0.25, lw=0, label="expected range")
    ax.plot(at, run.value, color=INK, lw=0.6, label="value")
    ax.plot(at[run.alert], run.value[run.alert], "o", color=RED, label="alert")
    ax.set_ylim(low, high)
    ax.legend(loc="upper left", ncols=3, frameon=False)
    return ax


def plot_risk(risk: RiskComparison, ax: Any = None) -> Any:
    ax = _axes(ax)
    ax.plot(risk.truth, risk.bayes.mse, color=BLUE, label="posterior mean")
    ax.plot(risk.truth, risk.maximum_likelihood.mse, "--", color=INK, label="maximum likelihood")
    ax.set(xlabel="true value", ylabel=f"mean square error from {risk.n:g} values", ylim=0)
    ax.legend(frameon=False)
    return ax


def plot_beliefs(model: Model, ax: Any = None) -> Any:
    beliefs = {"prior": (model.prior, INK), "posterior": (model.posterior, BLUE)}
    if not hasattr(model.posterior, "ppf"):
        raise TypeError(f"{type(model).__name__} has no single parameter to draw")
    ax = _axes(ax)
    for label, (belief, colour) in beliefs.items():
        if belief.proper:
            low, high = belief.interval(0.995)
            at = np.linspace(low, high, 400)
            ax.fill_between(at, belief.pdf(at), color=colour, alpha=0.3, lw=0, label=label)
        else:
            ax.plot([], [], " ", label=f"{label}: improper")
    ax.set(xlabel="parameter", ylabel="density", ylim=0)
    ax.legend(frameon=False)
    return ax


def plot_segmentation(result: Segmentation, times: Floats | None = None) -> Any:
    size = len(result.value)
    at: Any = (
        np.arange(size) + result.first_row if times is None else (times * 1e3).astype("M8[ms]")
    )
    _, (top, bottom) = _pyplot().subplots(2, sharex=True, figsize=(12, 6), layout="constrained")
    _axes(top).plot(at, result.value, color=INK, lw=0.6)
    for (first, after), mean in zip(pairwise(result.edges), result.means, strict=True):
        if after > first:
            top.plot(at[[first, after - 1]], [mean, mean], color=BLUE, lw=2.5)
        if first:
            top.axvline(at[first], color=RED, lw=1)
    top.set_ylabel("value")
    shown = islice(enumerate(result.run_lengths()), 0, None, size // 3000 + 1)
    dots = [(row, *entry) for row, posterior in shown for entry in posterior.items()]
    rows, lengths, chances = np.reshape(dots, (-1, 3)).T
    dots_at = at[rows.astype(int)]
    _axes(bottom).scatter(dots_at, lengths, s=5, color=INK, alpha=np.sqrt(chances.clip(0, 1)), lw=0)
    bottom.set_ylabel("run length (darker is likelier)")
    return top, bottom
