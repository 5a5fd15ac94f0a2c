"""A job's saved state, from which `--resume` goes on. This is a released format.

It is a hidden folder beside the output, with two files that only ever grow:

- `pieces` holds the pieces of the output, one after another.
- `journal` is ASCII: the line `nercfast job 1`, a line with the digest of the job's settings, and a
  line for each piece. That is the CRC-32 of the rest in 8 hex digits, a space, and JSON: the
  piece's task, its number in the task, its place and CRC-32, and its counts.

Nothing is synced while the job runs. A piece is trusted only if its checksum is right when it is
wanted again, so a kill, a power cut or damage costs no more than the pieces that it touched.
"""

import fcntl
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from nercfast._errors import InputError, UsageError

MAGIC = b"nercfast job "
VERSION = 1

_WRITE_BACK = 1 << 24


class Record(NamedTuple):
    task: str
    number: int
    last: bool
    at: int
    size: int
    crc: int
    entities: dict[str, int]


class State(ExitStack):
    """The state of the job that writes `output`. Only one process can have it open."""

    def __init__(self, output: Path, settings: str, *, resume: bool) -> None:
        super().__init__()
        self.folder = output.with_name(f".{output.name}.job")
        self.pieces_path = self.folder / "pieces"
        self.earlier_settings: str | None = None
        self.size = self._written_back = 0
        self._records: dict[tuple[str, int], Record] = {}

        self.folder.mkdir(mode=0o700, exist_ok=True)
        with ExitStack() as stack:
            self._journal = stack.enter_context(open(self.folder / "journal", "a+b", buffering=0))
            try:
                # Unlike flock's, this lock is not handed on to forked workers.
                fcntl.lockf(self._journal, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError) as error:
                raise UsageError(
                    f"{output}: another job is writing it. Wait for that, or choose another name."
                ) from error
            self._pieces = stack.enter_context(open(self.pieces_path, "a+b", buffering=0))
            length = self._load() if resume else 0
            self._journal.truncate(length)
            self._pieces.truncate(self.size)
            if not length:
                _append(self._journal.fileno(), b"%b%d\n%b\n" % (MAGIC, VERSION, settings.encode()))
            self.push(stack.pop_all())

    def saved(self, task: str) -> Iterator[Record]:
        """The first pieces of a task, as far as they are whole."""
        number = 0
        while (record := self._records.pop((task, number), None)) is not None:
            if zlib.crc32(self.read(record.at, record.size)) != record.crc:
                return
            yield record
            number += 1

    def add(self, data: bytes) -> int:
        """Store a piece and give its place."""
        at = self.size
        _append(self._pieces.fileno(), data)
        self.size += len(data)
        if self.size - self._written_back > _WRITE_BACK and hasattr(os, "posix_fadvise"):
            # This starts the disk now, and leaves little for the sync at the end to wait for.
            first = max(self._written_back - 4 * _WRITE_BACK, 0)
            os.posix_fadvise(self._pieces.fileno(), first, 0, os.POSIX_FADV_DONTNEED)
            self._written_back = self.size
        return at

    def note(self, record: Record) -> None:
        """Offer a stored piece to a later run."""
        _append(self._journal.fileno(), _signed(json.dumps(record._asdict()).encode()) + b"\n")

    def read(self, at: int, size: int) -> bytes:
        return os.pread(self._pieces.fileno(), size, at)

    def remove(self) -> None:
        with suppress(OSError):  # The output is whole by now, and that is what counts.
            shutil.rmtree(self.folder)

    def _load(self) -> int:
        """Read the journal, and give the length of its sound part."""
        self._journal.seek(0)
        lines = self._journal.readall().split(b"\n")[:-1]
        if len(lines) < 2 or not lines[0].startswith(MAGIC):
            return 0
        version = lines[0].removeprefix(MAGIC)
        if version != b"%d" % VERSION:
            raise InputError(
                f"{self.folder}: the job's state has version {version.decode('latin-1')[:20]!r}, "
                f"and this nercfast reads {VERSION}. Upgrade nercfast, or leave out --resume."
            )
        self.earlier_settings = lines[1].decode("latin-1")
        stored = os.fstat(self._pieces.fileno()).st_size
        length = len(lines[0]) + len(lines[1]) + 2
        for line in lines[2:]:
            fields = line.partition(b" ")[2]
            if not fields or line != _signed(fields):
                break
            record = Record(**json.loads(fields))
            if record.at + record.size > stored:
                break
            self._records[record.task, record.number] = record
            self.size = max(self.size, record.at + record.size)
            length += len(line) + 1
        return length


def _signed(fields: bytes) -> bytes:
    return b"%08x %b" % (zlib.crc32(fields), fields)


def _append(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]
