"""Any supported input as a series of Arrow tables whose rows can be traced to their lines."""

from __future__ import annotations

import codecs
import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from priorstream.cli.feeds import Feed, Signal
from priorstream.cli.formats import LONGEST_LINE, BadLine, Delimited, JsonLines, format_of
from priorstream.streams.events import Events, coded
from priorstream.streams.tables import BadCell, EventReader

Chunk = tuple[pa.Table, Callable[[int], str]]  # with the name of a row's place in the input
_SAMPLE_ROWS = 1 << 18


def _cut(data: bytes) -> int:
    """Where the last whole record ends: at a line's end, outside quotes if that is near."""
    last = end = data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1
    inside = b'"' in data and data.count(b'"', 0, end) % 2
    for _ in range(100):
        if not inside or end == 0:
            break
        start = data.rfind(b"\n", 0, end - 1) + 1
        inside, end = inside ^ data.count(b'"', start, end) % 2, start
    return last if inside or end == 0 else end


def _whole_lines(blocks: Iterable[bytes | Signal], encoding: str) -> Iterator[bytes | Signal]:
    """The same bytes as UTF-8, in pieces that end where records do."""
    decoder, rest = codecs.getincrementaldecoder(encoding)(), b""
    for block in blocks:
        if block is Signal.ROTATED:
            decoder.reset()
            yield rest
            rest = b""
        if isinstance(block, Signal):
            yield block
            continue
        rest += block if codecs.lookup(encoding).name == "utf-8" else decoder.decode(block).encode()
        end = _cut(rest)
        if end:
            yield rest[:end].removeprefix(codecs.BOM_UTF8)
        rest = rest[end:]
        if len(rest) > LONGEST_LINE:
            raise ValueError(f"a line is longer than the limit of {LONGEST_LINE:,} bytes")
    yield rest.removeprefix(codecs.BOM_UTF8)


def _with_tidy_keys(events: Events) -> Events:
    """Spaces around a key, and how its accents are encoded, make no other key."""
    tidy = [normalize("NFC", key.strip()) if isinstance(key, str) else key for key in events.names]
    if tidy == events.names:
        return events
    codes, names = coded(tidy)
    return Events(events.times, codes[events.codes], events.values, names)


class Source:
    """An input, with a `sample` of at least `rows` of its first rows if it has that many."""

    def __init__(self, name: str, follow: bool, encoding: str, skip_bad: bool, rows: int) -> None:
        self.feed, self._encoding, self._skip_bad = Feed(name, follow), encoding, skip_bad
        self.skipped = 0
        if self.feed.is_parquet():
            self._format: Delimited | JsonLines | None = None
            self.sample = next(self._parquet(None))[0]
            return
        self._rest, self._opening = _whole_lines(self.feed.blocks(), encoding), b""
        for block in self._rest:
            self._opening += b"" if isinstance(block, Signal) else block
            if len(self._opening) >= 4 << 20:
                break
            if self.feed.live and self._opening.strip() and self._take_sample() >= rows:
                return
        if not self._opening.strip():
            raise ValueError("the input is empty")
        self._take_sample()

    def _take_sample(self) -> int:
        above = 0
        try:
            self._format = format_of(self._opening)
            above = self._format.preamble
            data = self._after_preamble(self._opening)
            self.sample = self._format.table(data, self._format.names, True)[0][:_SAMPLE_ROWS]
        except BadLine as error:
            raise ValueError(f"line {above + error.line + 1}: {error}") from None
        return len(self.sample)

    def _after_preamble(self, block: bytes) -> bytes:
        assert self._format is not None
        skipped = block[: 1 << 20].splitlines(keepends=True)[: self._format.preamble]
        return block[sum(map(len, skipped)) :]

    def _parquet(self, columns: list[str] | None) -> Iterator[Chunk]:
        import pyarrow.parquet

        file, done = pyarrow.parquet.ParquetFile(self.feed.rewound(), pre_buffer=False), 0
        for batch in file.iter_batches(_SAMPLE_ROWS, columns=columns):
            yield pa.table(batch), partial(lambda before, row: f"row {before + row + 1}", done)
            done += len(batch)
        if not done:
            yield file.schema_arrow.empty_table(), str

    def _text(self, columns: list[str]) -> Iterator[Chunk | Signal]:
        layout = self._format
        assert layout is not None
        blocks: Iterable[bytes | Signal] = itertools.chain([self._opening], self._rest)
        if not self.feed.live:
            blocks = _whole_lines(self.feed.blocks(), self._encoding)
        lines, preamble = 0, layout.preamble
        for block in blocks:
            if isinstance(block, Signal):
                lines = 0 if block is Signal.ROTATED else lines
                yield block
                continue
            if preamble:
                block, lines, preamble = self._after_preamble(block), preamble, 0
            if block and not block.isspace():
                try:
                    table, skipped = layout.table(block, columns, self._skip_bad)
                except BadLine as error:
                    raise ValueError(f"line {lines + error.line + 1}: {error}") from None
                self.skipped += skipped
                yield table, partial(self._line, block, lines)
            lines += int(np.count_nonzero(np.frombuffer(block, np.uint8) == 10)) or block.count(
                b"\r"
            )

    def _line(self, block: bytes, lines_before: int, row: int) -> str:
        assert self._format is not None
        return f"line {lines_before + self._format.line_of(block, row) + 1}"

    def events(self, reader: EventReader) -> Iterator[Events | Signal]:
        """From the start of the input. Only a live input gives signals."""
        self.skipped = 0
        for chunk in (self._parquet if self._format is None else self._text)(reader.columns):
            if isinstance(chunk, Signal):
                yield chunk
                continue
            table, place = chunk
            try:
                events = reader.events(table, skip_bad=self._skip_bad)
            except BadCell as error:
                raise ValueError(f"{place(error.row)}: {error}") from None
            self.skipped += len(table) - len(events)
            yield _with_tidy_keys(events)
