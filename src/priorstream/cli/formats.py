"""Whole lines of CSV or JSON into Arrow tables, and the line that a row came from."""

from __future__ import annotations

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.json

from priorstream.inputs.spellings import looks_like_time

LONGEST_LINE = 16 << 20
csv.field_size_limit(LONGEST_LINE)


class BadLine(ValueError):
    """What is wrong with a line, which is counted from 0 within its block."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def _text(block: bytes) -> str:
    try:
        return block.decode()
    except UnicodeDecodeError as error:
        message = "the text is not UTF-8; name its --encoding, such as cp1252 or utf-16"
        raise BadLine(block.count(b"\n", 0, error.start), message) from None


def _reader(block: bytes, delimiter: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(_text(block), newline=""), delimiter=delimiter, strict=strict)


def _records(block: bytes, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The records that are not blank, each with its first line."""
    reader, line = _reader(block, delimiter), 0
    for cells in reader:
        if any(cell.strip() for cell in cells):
            yield line, cells
        line = reader.line_num


def _check_quotes(block: bytes, delimiter: str) -> None:
    """A stray quote would swallow the rows after it."""
    reader = _reader(block, delimiter, strict=True)
    while True:
        line = reader.line_num
        try:
            if next(reader, None) is None:
                return
        except csv.Error:
            if reader.line_num > line + 1:
                raise BadLine(line, "a quote opens here and is not closed") from None


@dataclass(frozen=True)
class Delimited:
    """CSV and its kin. Every column is read as text."""

    delimiter: str
    names: list[str]
    preamble: int  # lines before the data
    header: bytes

    @classmethod
    def fitted(cls, block: bytes) -> Delimited:
        """By the delimiter that gives the most lines the same several fields, header included."""
        lines = block.splitlines(keepends=True)[:100]
        layouts = [cls._with(delimiter, lines) for delimiter in ",\t;|"]
        return max(layouts, key=lambda layout: layout[0])[1]

    @classmethod
    def _with(cls, delimiter: str, lines: list[bytes]) -> tuple[tuple[bool, bool, int], Delimited]:
        """The header is the record before the first one that holds a time."""
        records = list(_records(b"".join(lines), delimiter)) or [(0, [""])]
        widths = Counter(len(cells) for _, cells in records)
        width = max(widths, key=lambda width: (widths[width], width))
        full = [(line, cells) for line, cells in records if len(cells) == width]
        timed = (i for i, (_, cells) in enumerate(full) if any(map(looks_like_time, cells)))
        first = next(timed, 1)
        if first == 0:
            above = [cells for line, cells in records if line < full[0][0]]
            layout = cls(delimiter, [str(column + 1) for column in range(width)], full[0][0], b"")
            return (width > 1 and not above, False, widths[width]), layout
        line, cells = full[first - 1]
        preamble = line + 1 + "".join(cells).count("\n")
        layout = cls(delimiter, _distinct_names(cells), preamble, lines[line].rstrip(b"\r\n"))
        return (width > 1, True, widths[width]), layout

    def _without_headers(self, block: bytes) -> bytes:
        """Logs that were rotated or joined repeat their header."""
        if self.header and self.header in block:
            return re.sub(
                rb"(?m)^(\xef\xbb\xbf)?" + re.escape(self.header) + rb"(?=\r?$)", b"", block
            )
        return block

    def table(self, block: bytes, columns: list[str], skip_bad: bool) -> tuple[pa.Table, int]:
        """The rows that are not blank, and the number of bad lines that were skipped."""
        block, bad = self._without_headers(block), []

        def irregular(row: Any) -> str:
            if row.text.replace(self.delimiter, "").strip():
                bad.append(row.text)
            return "skip"

        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block or b"\n"),
                pyarrow.csv.ReadOptions(
                    column_names=self.names, block_size=len(block) + 2, use_threads=False
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.delimiter,
                    newlines_in_values=b'"' in block,
                    invalid_row_handler=irregular,
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(columns, pa.string()), include_columns=columns
                ),
            )
        except pa.ArrowInvalid:
            _text(block)
            raise
        if b'"' in block and len(table) + len(bad) < len(block.splitlines()):
            _check_quotes(block, self.delimiter)
        if bad and not skip_bad:
            line, cells = next(
                (r for r in _records(block, self.delimiter) if len(r[1]) != len(self.names)),
                (0, bad[:1]),
            )
            text = self.delimiter.join(cells)
            raise BadLine(
                line,
                f"{text!r:.80} has {len(cells)} fields, not {len(self.names)}",
            )
        return self._without_blanks(table, block), len(bad)

    def _without_blanks(self, table: pa.Table, block: bytes) -> pa.Table:
        if not len(table) or pc.min(pc.binary_length(table.column(0))).as_py() > 3:
            return table
        regular = [
            cells for cells in _reader(block, self.delimiter) if len(cells) == len(self.names)
        ]
        return table.filter(pa.array([any(map(str.strip, cells)) for cells in regular]))

    def line_of(self, block: bytes, row: int) -> int:
        return [line for line, _ in _records(self._without_headers(block), self.delimiter)][row]


def _distinct_names(cells: list[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(cells, 1):
        names.append(f"{cell.strip()}#{position}" if cell.strip() in ("", *names) else cell.strip())
    return names


@dataclass(frozen=True)
class JsonLines:
    """One JSON object a line. Its fields have the types that the first lines gave them."""

    types: dict[str, Any]
    preamble = 0

    @property
    def names(self) -> list[str]:
        return list(self.types)

    @staticmethod
    def _objects(block: bytes) -> Iterator[tuple[int, Any]]:
        for line, text in enumerate(io.StringIO(_text(block), newline=None)):
            if text.strip():
                try:
                    yield line, json.loads(text)
                except (ValueError, RecursionError):
                    yield line, text.strip()

    @classmethod
    def fitted(cls, block: bytes) -> JsonLines:
        types: dict[str, Any] = {}
        for _, record in cls._objects(b"\n".join(block.splitlines()[:1000])):
            for name, value in record.items() if isinstance(record, dict) else []:
                if isinstance(value, (str, int, float)):
                    small = not isinstance(value, int) or abs(value) < 1 << 63
                    types.setdefault(name, pa.scalar(value if small else 0.0).type)
        return cls(types)

    def table(self, block: bytes, columns: list[str], skip_bad: bool) -> tuple[pa.Table, int]:
        """Every column comes out as text, so that a field may change its type from line to line."""
        schema = pa.schema({name: self.types[name] for name in columns})
        try:
            table = pyarrow.json.read_json(
                pa.BufferReader(block),
                pyarrow.json.ReadOptions(block_size=len(block) + 1, use_threads=False),
                pyarrow.json.ParseOptions(
                    explicit_schema=schema, unexpected_field_behavior="ignore"
                ),
            )
            return table.cast(pa.schema(dict.fromkeys(columns, pa.string()))), 0
        except pa.ArrowInvalid:
            return self._line_by_line(block, columns, skip_bad)

    def _line_by_line(
        self, block: bytes, columns: list[str], skip_bad: bool
    ) -> tuple[pa.Table, int]:
        cells: dict[str, list[str | None]] = {name: [] for name in columns}
        bad = 0
        for line, record in self._objects(block):
            if isinstance(record, dict):
                for name, column in cells.items():
                    value = record.get(name)
                    column.append(value if isinstance(value, str | None) else json.dumps(value))
            elif skip_bad:
                bad += 1
            else:
                raise BadLine(line, f"{record!r:.80} is not a JSON object")
        return pa.table(cells, pa.schema(dict.fromkeys(columns, pa.string()))), bad

    def line_of(self, block: bytes, row: int) -> int:
        return [line for line, _ in self._objects(block)][row]


def format_of(block: bytes) -> Delimited | JsonLines:
    start = block.lstrip()[:1]
    if start == b"[" and block.lstrip()[1:].lstrip()[:1] == b"{":
        raise ValueError("this is one JSON array; write it as JSON Lines, with one object a line")
    return JsonLines.fitted(block) if start == b"{" else Delimited.fitted(block)
