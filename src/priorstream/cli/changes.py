"""`priorstream changes`: the changepoints of each key's series."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from pathlib import Path

import numpy as np

from priorstream.changes.detector import Changepoints
from priorstream.cli.choices import Named, choose_reader
from priorstream.cli.printing import Printer, say
from priorstream.cli.session import file_events
from priorstream.cli.sources import Source
from priorstream.cli.watching import buckets_for, describe
from priorstream.inputs.times import zone
from priorstream.inputs.types import Floats
from priorstream.models.base import Model
from priorstream.models.beta_binomial import BetaBinomial
from priorstream.models.gamma_poisson import GammaPoisson
from priorstream.models.gamma_rate import GammaExponential
from priorstream.models.log_normal import LogNormal
from priorstream.models.normal_gamma import NormalGamma
from priorstream.models.overdispersed import OverdispersedPoisson
from priorstream.streams.buckets import Aggregate, Buckets, Closed
from priorstream.streams.events import Events
from priorstream.streams.replay import losses, without_strays

MODELS: dict[str, Callable[[], Model]] = {
    "normal": NormalGamma,
    "lognormal": LogNormal,
    "counts": OverdispersedPoisson,
    "poisson": GammaPoisson,
    "binary": BetaBinomial,
    "waits": GammaExponential,
}


def _model_for(values: Floats, counted: bool) -> str:
    """Large whole numbers are as often rounded readings as counts, and the normal suits both."""
    values = values[~np.isnan(values)]
    if not (len(values) and np.all((values >= 0) & (values % 1 == 0))):
        return "normal"
    if values.max() <= 1 and not counted:
        return "binary"
    return "counts" if np.median(values) < 30 else "normal"


def _bucketed(events: Events, every: str, agg: Aggregate, timezone: str | None) -> Events:
    buckets = Buckets(every, agg, timezone=timezone)
    kept = without_strays(events, buckets.width)
    closed = Closed.joined([*buckets.adding(kept), *buckets.finishing()])
    lost = {"wild": buckets.wild, "skipped": buckets.skipped}
    for loss in losses(lost, len(events) - len(kept)):
        say(f"Note: {loss}.")
    values = np.where(closed.partial, np.nan, closed.value)
    return Events(closed.time, closed.number.astype(np.int64), values, buckets.keys.names.tolist())


def _by_key(series: Events) -> Iterator[tuple[Hashable, Events]]:
    order = np.argsort(series.codes, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(series.codes[order])) + 1):
        if len(rows):
            yield series.names[series.codes[rows[0]]], series[rows]


def find_changes(
    source: Source,
    named: Named,
    every: str | None,
    agg: str | None,
    model: str | None,
    hazard: float,
    style: str,
    plot: Path | None,
) -> None:
    reader = choose_reader(source.sample, named)
    if plot and reader.key:
        raise ValueError("--plot draws one series, so it cannot go with --key")
    width, kind = buckets_for(source, reader, every, agg)
    series = Events.joined(file_events(source, reader)).in_time_order()
    if source.skipped:
        say(f"Note: {source.skipped:,} bad row(s) were skipped.")
    if kind:
        series = _bucketed(series, width, kind, named.timezone)
    model = model or _model_for(series.values, kind == "count")
    say(f"Looking for changes in {describe(reader, width, kind)}, with the model {model!r}.")

    columns = ["start", *["key"] * bool(reader.key), "noticed", "probability", "before", "after"]
    found: dict[str, list[object]] = {name: [] for name in [*columns, "key"]}
    for key, own in _by_key(series):
        result = Changepoints(MODELS[model](), hazard=hazard).scan(own.values)
        means = result.means.tolist()
        for change, before, after in zip(result.changes, means, means[1:], strict=False):
            start, noticed = own.times[[change.start, change.noticed]].tolist()
            cells = {
                "start": start,
                "key": key,
                "noticed": noticed,
                "before": before,
                "after": after,
            }
            for name, cell in (cells | {"probability": change.probability}).items():
                found[name].append(cell)
        if plot:
            result.plot(own.times)[0].figure.savefig(plot)
    Printer(style, columns, ["start", "noticed"], zone(named.timezone)).print(found)
    say(f"{len(found['start']):,} change(s) in {len(series):,} row(s).")
