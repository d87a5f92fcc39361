"""`priorstream demo`: the monitor on data that needs no download."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path

import click
import numpy as np

from priorstream.cli.printing import RowPrinter
from priorstream.inputs.times import DAY, HOUR, MINUTE
from priorstream.inputs.types import Floats
from priorstream.report.page import Report
from priorstream.streams.events import Events, Rows
from priorstream.streams.watcher import Watcher

START = datetime(2026, 3, 2, tzinfo=UTC).timestamp()
RATES = {"checkout": 12.0, "search": 60.0, "login": 25.0, "uploads": 8.0, "email": 3.0}


def service_log(seed: int = 0) -> Events:
    """A week of requests with a daily rhythm, a burst, an outage and a slow leak."""
    rng, minutes = np.random.default_rng(seed), np.arange(0, 7 * DAY, MINUTE)

    def during(day: float, hours: float) -> Floats:
        return ((minutes >= day * DAY) & (minutes < day * DAY + hours * HOUR)).astype(float)

    trouble = {
        "checkout": 1 + 1.5 * during(4.6, 0.5),
        "search": 1 - during(5.4, 2),
        "uploads": 1 + 0.6 * np.clip(minutes / DAY - 6, 0, 1),
    }
    rhythm = 1 - 0.6 * np.cos(2 * np.pi * (minutes - 3 * HOUR) / DAY)
    batches = []
    for name, rate in RATES.items():
        times = np.repeat(minutes, rng.poisson(rate * rhythm * trouble.get(name, 1)))
        times += START + rng.uniform(0, MINUTE, len(times))
        batches.append(Events(times, np.zeros(len(times), int), times * np.nan, [name]))
    return Events.joined(batches).in_time_order()


def run_demo(report_path: Path) -> None:
    from river import datasets

    click.secho("Water flow through a pipeline, hour by hour (River's WaterFlow data)\n", bold=True)
    times, flows = zip(*((x["Time"], y) for x, y in datasets.WaterFlow()), strict=True)
    RowPrinter("table", False, False, UTC).rows(Watcher("1h", None).add(times, values=flows))

    click.secho("\nA simulated week of requests to five services, every five minutes\n", bold=True)
    watcher = Watcher("5m")
    rows = Rows.joined([*watcher.adding(service_log()), *watcher.finishing()])
    RowPrinter("table", True, False, UTC).rows(rows)
    click.echo("\nPlanted: a burst in checkout on the 6th, an outage of search on the 7th,")
    click.echo("and a slow rise in uploads through the 8th.")

    report = Report("simulated requests every 5m for each service", UTC)
    report.add(rows)
    report_path.write_text(report.html([]), encoding="utf-8")
    click.echo(f"\nThe report is in {report_path}.")
