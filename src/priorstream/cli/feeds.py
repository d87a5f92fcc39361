"""Bytes from a file, a pipe or a growing log."""

from __future__ import annotations

import gzip
import io
import os
import queue
import stat
import threading
import time
from collections.abc import Iterator
from enum import Enum
from functools import partial
from typing import Any

BLOCK = 8 << 20
PAUSE = 0.2  # seconds without input after which a live feed is idle


class Signal(Enum):
    IDLE = "nothing has arrived for a moment"
    ROTATED = "a new file has taken the old one's place"


def _unzipped(file: io.BufferedReader) -> Any:
    return gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file


class Feed:
    """`blocks` gives the input from its start; only a feed that is not `live` can do so twice."""

    def __init__(self, name: str, follow: bool) -> None:
        self._file = open(0 if name == "-" else name, "rb", closefd=name != "-")  # noqa: SIM115
        status = os.fstat(self._file.fileno())
        regular = stat.S_ISREG(status.st_mode)
        self.path = os.path.realpath(name) if regular and name != "-" else None
        self.size = status.st_size if regular else None
        self._name, self._stream = name, _unzipped(self._file)
        self._pipe: queue.Queue[bytes | Exception] | None = None
        self.live = follow and self.path is not None
        if self.live and (self._stream is not self._file or self.is_parquet()):
            raise ValueError("--follow needs a plain text file")
        if not regular:
            self._start_pipe()

    def is_parquet(self) -> bool:
        return self._pipe is None and bool(self._stream.peek(4)[:4] == b"PAR1")

    def position(self) -> int:
        return self._file.tell() if self.size else 0

    def rewound(self) -> Any:
        self._stream.seek(0)
        return self._stream

    def blocks(self) -> Iterator[bytes | Signal]:
        if self._pipe is not None:
            return self._piped()
        return self._followed() if self.live else iter(partial(self.rewound().read, BLOCK), b"")

    def _start_pipe(self) -> None:
        """A pipe that ends at once is as good as a file: it can be put in time order."""
        if self.is_parquet():
            self._opening, self._ended = self._stream.read(), True
        else:
            self._pipe = queue.Queue(256)
            threading.Thread(target=self._pump, args=[self._pipe], daemon=True).start()
            self._opening, self._ended = self._drain(self._pipe, 4 * BLOCK, PAUSE)
        if self._ended:
            self._pipe, self._stream = None, io.BufferedReader(io.BytesIO(self._opening))
        self.live = not self._ended

    def _pump(self, pipe: queue.Queue[bytes | Exception]) -> None:
        try:
            while data := self._stream.read1(1 << 16):
                pipe.put(data)
            pipe.put(b"")
        except Exception as error:
            pipe.put(error)

    @staticmethod
    def _drain(
        pipe: queue.Queue[bytes | Exception], most: int, patience: float
    ) -> tuple[bytes, bool]:
        """What has arrived, and whether that was the end. It never waits longer than a second."""
        data, deadline = bytearray(), time.monotonic() + 1.0
        while len(data) < most and time.monotonic() < deadline:
            try:
                piece = pipe.get(timeout=patience if data else PAUSE)
            except queue.Empty:
                break
            if isinstance(piece, Exception):
                raise piece
            if not piece:
                return bytes(data), True
            data += piece
        return bytes(data), False

    def _piped(self) -> Iterator[bytes | Signal]:
        assert self._pipe is not None
        yield self._opening or Signal.IDLE
        while not self._ended:
            data, self._ended = self._drain(self._pipe, BLOCK, 0.005)
            if data or not self._ended:
                yield data or Signal.IDLE

    def _followed(self) -> Iterator[bytes | Signal]:
        tail, offset = b"", 0
        while True:
            replaced = self._replaced()  # asked first, so that the old file's last lines are read
            self._file.raw.seek(offset - len(tail), os.SEEK_SET)
            truncated = self._file.raw.read(len(tail)) != tail
            if not truncated and (data := self._file.raw.read(BLOCK)):
                tail, offset = (tail + data[-64:])[-64:], offset + len(data)
                yield data
            elif replaced or truncated:
                self._file.close()
                self._file, tail, offset = open(self._name, "rb"), b"", 0  # noqa: SIM115
                yield Signal.ROTATED
            else:
                time.sleep(PAUSE)
                yield Signal.IDLE

    def _replaced(self) -> bool:
        """Until the new file has content, its writer may still be using the old one."""
        try:
            status = os.stat(self._name)
        except FileNotFoundError:
            return False
        return status.st_size > 0 and not os.path.samestat(status, os.fstat(self._file.fileno()))
