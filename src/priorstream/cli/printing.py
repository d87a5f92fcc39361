"""Rows to standard output, as a table, JSON Lines or CSV."""

from __future__ import annotations

import csv
import json
import math
import sys
from collections.abc import Iterable, Mapping
from datetime import tzinfo
from typing import Any

import click

from priorstream.report.wording import iso_time, plain_time, printable, short_number, short_range
from priorstream.streams.events import Rows
from priorstream.streams.tables import RESULTS

FORMATS = ("table", "jsonl", "csv")


def say(message: str) -> None:
    click.secho(printable(message), err=True, dim=True)


def _for_spreadsheet(cell: Any) -> Any:
    if isinstance(cell, str):
        return f"'{printable(cell)}" if cell.lstrip()[:1] in tuple("=+-@") else printable(cell)
    return str(cell).lower() if isinstance(cell, bool) else cell


class Printer:
    """Prints records whose `times` columns hold epoch seconds. Non-finite numbers are missing."""

    def __init__(self, style: str, columns: list[str], times: list[str], local: tzinfo) -> None:
        self._style, self._columns, self._times, self._local = style, columns, times, local
        self._csv = csv.writer(sys.stdout, lineterminator="\n")
        self._widths: dict[str, int] = {}
        self._started = False

    def print(self, columns: Mapping[str, Iterable[Any]]) -> None:
        cells = zip(*(columns[name] for name in self._columns), strict=True)
        records = [dict(zip(self._columns, row, strict=True)) for row in cells]
        if self._style == "table":
            self._tabulate([self._readable(record) for record in records])
        else:
            self._write(map(self._exact, records))
        sys.stdout.flush()

    def _exact(self, record: dict[str, Any]) -> dict[str, Any]:
        finite = {
            k: None if type(v) is float and not math.isfinite(v) else v for k, v in record.items()
        }
        return finite | {name: iso_time(record[name], self._local) for name in self._times}

    def _write(self, records: Iterable[dict[str, Any]]) -> None:
        if self._style == "jsonl":
            sys.stdout.writelines(json.dumps(record, default=str) + "\n" for record in records)
            return
        if not self._started:
            self._csv.writerow(self._columns)
        self._started = True
        self._csv.writerows([*map(_for_spreadsheet, record.values())] for record in records)

    def _readable(self, record: dict[str, Any]) -> dict[str, str]:
        texts = {
            name: short_number(cell) if isinstance(cell, float) else printable(str(cell))
            for name, cell in record.items()
        }
        return texts | {name: plain_time(record[name], self._local) for name in self._times}

    def _tabulate(self, records: list[dict[str, str]]) -> None:
        for name in records[0] if records else []:
            longest = max(len(record[name]) for record in records)
            self._widths[name] = max(self._widths.get(name, len(name)), min(longest, 40))
        if records and not self._started:
            self._started = True
            click.secho(self._line({name: name for name in records[0]}), bold=True)
        for record in records:
            click.echo(self._line(record))

    def _line(self, record: dict[str, str]) -> str:
        words = ("key", "reason", *self._times)
        cells = (
            (text.ljust if name in words else text.rjust)(self._widths[name])
            for name, text in record.items()
        )
        return "  ".join(cells).rstrip()


class RowPrinter(Printer):
    """Prints the alerts among judged rows, or with `everything` all of them."""

    def __init__(self, style: str, keyed: bool, everything: bool, local: tzinfo) -> None:
        super().__init__(style, ["time", *["key"] * keyed, *RESULTS], ["time"], local)
        self.everything = everything

    def rows(self, rows: Rows) -> None:
        shown = rows if self.everything else rows[rows.alert]
        self.print({name: getattr(shown, name).tolist() for name in self._columns})

    def _readable(self, record: dict[str, Any]) -> dict[str, str]:
        texts = super()._readable(record)
        return {
            name: texts[name] for name in ("time", "key", "value", "expected") if name in texts
        } | {
            "range": short_range(record["lower"], record["upper"]),
            "score": f"{record['score']:.1f}" if record["score"] < 1e4 else texts["score"],
            "reason": ("! " if self.everything and record["alert"] else "") + texts["reason"],
        }
