"""Doing a task: reading its files, tagging them and rendering the output, a piece at a time."""

import os
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from nercfast._errors import Error
from nercfast._jobs.tasks import Task
from nercfast._native.rows import count_labels
from nercfast._reading import Transcript, read

if TYPE_CHECKING:
    from nercfast._tagging.tagger import Tagger
    from nercfast._writing.formats import Format

PIECE = 1 << 22
"""Characters in a piece. It is the same for any number of threads, so a job resumes with any."""

_PER_TRANSCRIPT = 200
_TIMED = 8  # Times take this many times the memory of their words.


class Piece(NamedTuple):
    """A part of the output. `failures` has a message for each file that failed in it."""

    data: bytes
    crc: int
    last: bool
    entities: dict[str, int]
    failures: list[str]


@dataclass
class _Chunk:
    """What one piece is made from. If `continued`, its first file began in an earlier chunk."""

    continued: bool = False
    last: bool = False
    transcripts: list[Transcript] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


class Work(NamedTuple):
    """All that a process needs to do any task of a job. `reading` holds the options of `read`."""

    tagger: "Tagger"
    reading: dict[str, Any]
    format: "Format"

    def pieces(self, task: Task, threads: int) -> Iterator[Piece]:
        """The pieces of `task` that are not saved yet. They depend on its files alone."""
        if task.done:
            return
        _keep_freed_memory()
        chunks = islice(self._chunks(task), task.skip, None)
        if threads == 1 or not task.large:
            yield from (self._piece(chunk, threads) for chunk in chunks)
            return

        from concurrent.futures import ThreadPoolExecutor

        # Tagging needs no GIL, so the next chunk is read meanwhile.
        with ThreadPoolExecutor(1) as helper:
            running = None
            for chunk in chunks:
                earlier, running = running, helper.submit(self._piece, chunk, threads)
                if earlier is not None:
                    yield earlier.result()
            if running is not None:
                yield running.result()

    def _chunks(self, task: Task) -> Iterator[_Chunk]:
        if task.problem is not None:
            yield _Chunk(last=True, failures=[task.problem])
            return
        chunk, size = _Chunk(), 0
        for path in task.paths:
            source = path if path.isascii() else _printable(path)
            begun = False
            try:
                for transcript in read(path, **self.reading):
                    if size >= PIECE:
                        yield chunk
                        chunk, size = _Chunk(continued=begun), 0
                    begun, transcript.source = True, source
                    chunk.transcripts.append(transcript)
                    scale = 1 if transcript._timeline is None else _TIMED
                    size += scale * (len(transcript.text) + _PER_TRANSCRIPT)
            except Exception as error:  # No file may end a job of days, whatever it holds.
                chunk.failures.append(_failure(source, error))
        chunk.last = True
        yield chunk

    def _piece(self, chunk: _Chunk, threads: int) -> Piece:
        try:
            data, entities = self._render(chunk.transcripts, chunk.continued, threads)
        except Exception:
            # Times are parsed only when they are needed. Find the file at fault, and keep the rest.
            data, entities = b"", Counter()
            for number, (source, own) in enumerate(groupby(chunk.transcripts, lambda t: t.source)):
                try:
                    part, found = self._render(list(own), chunk.continued and not number, threads)
                except Exception as error:
                    chunk.failures.append(_failure(source, error))
                else:
                    data, entities = data + part, entities + found
        return Piece(data, zlib.crc32(data), chunk.last, dict(entities), chunk.failures)

    def _render(
        self, transcripts: list[Transcript], continued: bool, threads: int
    ) -> tuple[bytes, Counter[str]]:
        if not transcripts:
            return b"", Counter()
        batch = self.tagger.tag_batch(transcripts, threads=threads)
        return self.format.render(transcripts, batch, continued), Counter(count_labels(batch))


@cache
def _keep_freed_memory() -> None:
    """Faulting memory in anew for each piece costs more than rendering it.

    glibc gives freed memory back to the system, but keeps twice the largest block freed so far.
    """
    bytes(1 << 23)


def _printable(path: str) -> str:
    """A name that is not UTF-8 keeps its bytes, written as \\xe9."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _failure(source: str, error: Exception) -> str:
    if not isinstance(error, Error):
        return f"{source}: cannot be tagged ({type(error).__name__}: {error}). Check the file."
    message = str(error)
    return message if message.startswith(source) else f"{source}: {message}"
