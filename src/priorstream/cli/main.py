"""Options and exit codes. The work is imported on use, so that `--help` answers at once."""

from __future__ import annotations

import codecs
import io
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from priorstream import __version__
from priorstream.changes.detector import HAZARD

ALERTS, BAD_INPUT, INTERRUPTED = 1, 2, 130
_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)

_INPUT_OPTIONS = [
    click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True)),
    click.option("--time", metavar="COL", help="The column of times."),
    click.option("--value", metavar="COL", help="The column of values."),
    click.option("--count", is_flag=True, help="Count the rows, and use no value column."),
    click.option("--key", metavar="COL", help="Treat each value of this column as its own stream."),
    click.option("--every", metavar="5m", help="The width of a bucket: 30s, 5m, 1h, 1d, 1w, 1y."),
    click.option("--agg", type=click.Choice(["mean", "sum"]), help="Of a bucket.  [default: mean]"),
    click.option("--timezone", metavar="ZONE", help="Such as Europe/Berlin.  [default: UTC]"),
    click.option(
        "--time-format", metavar="FORMAT", help="iso, s, ms, us, ns, year, excel, '%d/%m/%Y'."
    ),
    click.option(
        "--decimal", type=click.Choice([".", ","]), help="The decimal mark of the values."
    ),
    click.option("--encoding", default="utf-8", show_default=True, help="Of a text file."),
    click.option(
        "--skip-bad-rows", is_flag=True, help="Count bad rows instead of stopping at one."
    ),
    click.option(
        "--format", "style", type=click.Choice(["table", "jsonl", "csv"]), default="table"
    ),
]


def _rate(text: str) -> float | str:
    return text if "/" in text else float(text)


def _reads_a_file(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_INPUT_OPTIONS):
        command = option(command)
    return command


@contextmanager
def _plain_endings() -> Iterator[None]:
    """A message and an exit code for whatever the user can put right, and silence for `| head`."""
    try:
        yield
    except BrokenPipeError:
        sys.stdout = None  # or Python would try to flush it again on the way out
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (ValueError, OSError, EOFError, zlib.error, NotImplementedError, ImportError) as error:
        from priorstream.report.wording import printable

        click.secho(f"Error: {printable(str(error))}", err=True, fg="red")
        sys.exit(BAD_INPUT)


def _input(given: dict[str, Any], follow: bool) -> tuple[Any, Any]:
    """Take the options that describe the input out of `given`."""
    from priorstream.cli.choices import Named
    from priorstream.cli.sources import Source

    if given["count"] and given["value"]:
        raise ValueError("give --value or --count, not both")
    try:
        codecs.lookup(given["encoding"])
    except LookupError as error:
        raise ValueError(error) from None
    columns = ("time", "value", "key", "count", "time_format", "decimal")
    named = Named(**{name: given.pop(name) for name in columns}, timezone=given["timezone"])
    source = partial(
        Source, given.pop("file"), follow, given.pop("encoding"), given.pop("skip_bad_rows")
    )
    return source, named


@click.group(context_settings={"max_content_width": 100, "help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Find anomalies and changes in metrics and event logs."""


@main.command()
@_reads_a_file
@click.option(
    "--side", type=click.Choice(["up", "down", "both"]), help="What to alert on.  [default: both]"
)
@click.option("--budget", metavar="1/week", help="False alarms for all keys together, or 'off'.")
@click.option(
    "--false-alarm-rate",
    type=_rate,
    metavar="1/week",
    help="False alarms for each key, by time or as a share of its rows.  [default: 1/week]",
)
@click.option("--lateness", metavar="1m", help="How long a bucket waits for late events.")
@click.option("--peers/--no-peers", default=None, help="Whether keys learn from each other.")
@click.option(
    "--max-keys", type=int, help="Beyond this, idle keys are forgotten.  [default: 200000]"
)
@click.option("--all", "everything", is_flag=True, help="Print every row, not only alerts.")
@click.option("--state", type=_OUTPUT, help="Resume from this file, and save to it.")
@click.option("--follow", is_flag=True, help="Keep reading as the file grows or is rotated.")
@click.option("--report", type=_OUTPUT, help="Write a page of incidents and charts to this file.")
@click.option("--fail-on-alert", is_flag=True, help="Exit with 1 if anything alerted.")
def watch(
    style: str,
    everything: bool,
    state: Path | None,
    follow: bool,
    report: Path | None,
    fail_on_alert: bool,
    **given: Any,
) -> None:
    """Print the alerts in FILE, or in standard input if FILE is -.

    FILE is CSV, TSV, JSON Lines or Parquet, gzipped or not. With a value column it watches the
    values, and without one the rate of rows. It picks what is not named, and says what it picked.

    Exit codes: 0 done, 1 alerts with --fail-on-alert, 2 bad input or options, 130 interrupted.
    """
    with _plain_endings():
        from priorstream.cli.watching import watch

        paths = [Path(path).resolve() for path in (given["file"], state, report) if path]
        if len(set(paths)) < len(paths):
            raise ValueError("the input, the state and the report must be different files")
        source, named = _input(given, follow)
        options = {name: value for name, value in given.items() if value is not None}
        if options.get("budget") == "off":
            options["budget"] = None
        session = watch(source, named, options, style, everything, state, report)
        if session.stopped and not session.source.feed.live:
            sys.exit(INTERRUPTED)
        if fail_on_alert and session.alerts:
            sys.exit(ALERTS)


@main.command()
@_reads_a_file
@click.option(
    "--model", type=click.Choice(["normal", "lognormal", "counts", "poisson", "binary", "waits"])
)
@click.option(
    "--hazard", default=HAZARD, show_default=True, help="The prior chance of a change a row."
)
@click.option("--plot", type=_OUTPUT, help="Draw the segments to this PNG, SVG or PDF file.")
def changes(model: str | None, hazard: float, style: str, plot: Path | None, **given: Any) -> None:
    """Print when the level of FILE's values, or the rate of its rows, changed.

    It reads what `watch` reads. Before and after are the means of the two segments.
    """
    with _plain_endings():
        from priorstream.cli.changes import find_changes

        source, named = _input(given, False)
        find_changes(
            source(rows=1 << 18), named, given["every"], given["agg"], model, hazard, style, plot
        )


@main.command()
@click.option("--report", type=_OUTPUT, default="priorstream-demo.html", show_default=True)
def demo(report: Path) -> None:
    """Watch a real sensor and a simulated service log, and write a report."""
    with _plain_endings():
        from priorstream.cli.demo import run_demo

        run_demo(report)


class _WithoutPandas:
    """Arrow imports pandas if it can, which takes longer than all the rest of a small job."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def run() -> None:
    """The installed command."""
    if sys.argv[1:2] != ["demo"]:
        sys.meta_path.insert(0, _WithoutPandas())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    main(prog_name="priorstream")
