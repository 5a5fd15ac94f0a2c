"""From a path to text: standard input, gzip, encodings and line ends.

Every kind of line end comes out as "\\n", as it does from Python's `open`.
"""

import codecs
import io
import os
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, TextIO

from nercfast._errors import InputError, LimitError
from nercfast._reading import limits

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

    from nercfast._files import StrPath

_BLOCK = 1 << 16


def read_text(path: "StrPath") -> str:
    """The whole text of a file, or of standard input if `path` is "-"."""
    name = os.fspath(path)
    with closing(read_blocks(name)) as blocks:
        return join_chunks(decode(blocks, name), name)


@contextmanager
def open_text(path: "StrPath") -> Iterator[TextIO]:
    """The text of `read_text` as a file that is read bit by bit, and so may have any size."""
    name = os.fspath(path)
    with closing(read_blocks(name)) as blocks:
        stream = _Stream(map(str.encode, whole_lines(decode(blocks, name), name)))
        yield io.TextIOWrapper(io.BufferedReader(stream, _BLOCK), "utf-8", newline="\n")


def read_blocks(name: str) -> Generator[bytes, None, None]:
    """The file's bytes, unpacked if they are gzip. None of the blocks is empty."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb", _BLOCK) as file:
            first = file.read(_BLOCK)
            rest = iter(partial(file.read, _BLOCK), b"") if len(first) == _BLOCK else ()
            if first.startswith(b"\x1f\x8b"):
                yield from _gunzip(_Stream(chain([first], rest)), name)
            elif first:
                yield first
                yield from rest
    except OSError as error:
        raise InputError(
            f"{name}: cannot be read ({error.strerror or error}). Check the path and its rights."
        ) from error


def decode(blocks: Iterable[bytes], name: str) -> Iterator[str]:
    """The text of `blocks`, in chunks that are not empty and may end anywhere.

    Importing charset-normalizer takes as long as tagging a million words, so it is asked only when
    a block is not UTF-8. ASCII before that block reads the same whatever it answers.
    """
    decoder = codecs.getincrementaldecoder("utf-8")()
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    first = True
    for block in chain(blocks, [b""]):
        held = decoder.getstate()[0]
        try:
            chunk = decoder.decode(block, final=not block)
        except UnicodeDecodeError:
            decoder = codecs.getincrementaldecoder(_encoding(held + block, name))()
            chunk = decoder.decode(held + block)
        if first:
            chunk, first = chunk.removeprefix("\ufeff"), False
        if chunk := line_ends.decode(chunk, final=not block):
            yield chunk


def whole_lines(chunks: Iterable[str], name: str) -> Iterator[str]:
    """The same text in chunks that end with a line, as does the last if the text does."""
    held: list[str] = []
    size = 0
    for chunk in chunks:
        end = chunk.rfind("\n") + 1
        size += chunk.find("\n") if end else len(chunk)
        if size > limits.LINE:
            raise LimitError(
                f"{name}: a line is longer than the limit of {limits.LINE:,} characters. "
                "Split it, or save it as plain text, which has no limit."
            )
        if end:
            yield "".join([*held, chunk[:end]])
            held, size = [], len(chunk) - end
        held.append(chunk[end:])
    if size:
        yield "".join(held)


def join_chunks(chunks: Iterable[str], name: str) -> str:
    """All of `chunks`, for a format that cannot be read bit by bit."""
    held = []
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > limits.WHOLE_FILE:
            raise LimitError(
                f"{name}: a file of this kind is read whole, and this one is longer than the "
                f"limit of {limits.WHOLE_FILE:,} characters. Split it into several files."
            )
        held.append(chunk)
    return "".join(held)


def check_unpacked(name: str, size: int, packed: int) -> None:
    if size > limits.UNPACKED and size > limits.UNPACKED_RATIO * packed:
        raise LimitError(
            f"{name}: unpacks to more than {limits.UNPACKED_RATIO} times its size, "
            "which is the limit. If it really is a transcript, save it without compression."
        )


def _encoding(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # A block may end between the halves of a UTF-16 pair.
    sample = data[:-2] if len(data) >= _BLOCK and max(data[-2:]) in range(0xD8, 0xDC) else data
    best = from_bytes(
        sample,
        cp_isolation=["utf_16", "cp1252"],
        threshold=float("inf"),  # Tables and markup look like noise, and are still text.
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise InputError(
            f"{name}: this is not text in UTF-8, UTF-16 or Windows-1252. If it is a transcript, "
            "save it as UTF-8."
        )
    return best.encoding


def _gunzip(packed: "_Stream", name: str) -> Iterator[bytes]:
    import gzip
    import zlib

    size = 0
    try:
        with gzip.GzipFile(fileobj=io.BufferedReader(packed, _BLOCK)) as file:
            while block := file.read(_BLOCK):
                size += len(block)
                check_unpacked(name, size, packed.size)
                yield block
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"{name}: the gzip data is damaged or cut short ({error}). Copy the file again."
        ) from error


class _Stream(io.RawIOBase):
    """Blocks of bytes as a file. `size` counts the bytes that have been read."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._held = memoryview(b"")
        self.size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        held = self._held or memoryview(next(self._blocks, b""))
        target = memoryview(buffer)
        count = min(len(target), len(held))
        target[:count], self._held = held[:count], held[count:]
        self.size += count
        return count
