"""From files, folders and globs to the files of a job, each once and in a stable order."""

import glob
import os
import stat
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from nercfast._reading import is_transcript
from nercfast._writing.formats import format_of
from nercfast._writing.signatures import is_output

Identity = tuple[int, int]


class Input(NamedTuple):
    """A file to read, or with a `problem`, a path that gave none."""

    path: str
    status: os.stat_result | None = None
    problem: str | None = None


def identity(status: os.stat_result) -> Identity:
    return status.st_dev, status.st_ino


def status_of(path: str | int) -> os.stat_result | None:
    """`None` if there is no such file. Whoever opens it reports the cause."""
    try:
        return os.stat(path)
    except OSError:
        return None


class Walk:
    """Arguments are taken in their order, and the names in a folder or glob by code point.

    A file that an argument names is read, or refused by name. One that is only found is passed over
    unless it looks like a transcript and is neither one of `own` nor an earlier output. Only
    folders and arguments are remembered, so memory does not grow with the files that are found.
    """

    def __init__(self, arguments: Iterable[str], own: Container[Identity] = ()) -> None:
        self._arguments = arguments
        self._own = own
        self._walked: set[Identity] = set()
        self._named: defaultdict[Identity, set[str]] = defaultdict(set)
        self._found = 0
        self.passed_over = 0
        self.namesakes: tuple[str, str] | None = None
        """The first two files found that differ only by extension, as one recording's may."""
        self._last = ""

    def __iter__(self) -> Iterator[Input]:
        for argument in dict.fromkeys(self._arguments):
            if argument == "-":
                yield Input(argument)
                continue
            before = self._found
            if os.path.lexists(argument) or not glob.has_magic(argument):
                yield from self._argument(argument, found=False)
            else:
                for match in sorted(glob.iglob(argument, recursive=True), key=_by_folder):
                    yield from self._argument(match, found=True)
            if self._found == before:
                advice = "Check the path, or name the files one by one."
                yield Input(argument, problem=f"{argument}: no transcript was found. {advice}")

    def _argument(self, path: str, *, found: bool) -> Iterator[Input]:
        status = status_of(path)
        if status is not None and stat.S_ISDIR(status.st_mode):
            yield from self._folder(path, status)
            return
        if found and not self._wanted(path, status):
            return
        self._found += 1
        named_file = not found and status is not None and stat.S_ISREG(status.st_mode)
        if named_file and format_of(path) not in (None, "conll") and is_output(path):
            cause = "nercfast tag wrote this, and it holds no transcript. Leave it out."
            yield Input(path, problem=f"{path}: {cause}")
            return
        folder, name = os.path.split(path)
        if status is not None and (parent := status_of(folder or ".")):
            names = self._named[identity(parent)]
            walked = identity(parent) in self._walked and _is_wanted(path, status, self._own)
            if walked or name in names:
                return
            names.add(name)
        yield Input(path, status)

    def _folder(self, folder: str, status: os.stat_result) -> Iterator[Input]:
        if identity(status) in self._walked:  # Given twice, or reached again through a link.
            self._found += 1
            return
        self._walked.add(identity(status))
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            self._found += 1
            cause = f"cannot be listed ({error.strerror}). Check its rights."
            yield Input(folder, problem=f"{folder}: {cause}")
            return
        named = self._named.get(identity(status), ())
        prefix = os.path.join(folder, "")
        for name in names:
            if name[0] == ".":
                continue
            path = prefix + name
            entry = status_of(path)
            if entry is not None and stat.S_ISDIR(entry.st_mode):
                yield from self._folder(path, entry)
            elif name in named:
                self._found += 1
            elif self._wanted(path, entry):
                self._found += 1
                yield Input(path, entry)

    def _wanted(self, path: str, status: os.stat_result | None) -> bool:
        wanted = _is_wanted(path, status, self._own)
        self.passed_over += not wanted and not (status and identity(status) in self._own)
        if wanted:
            if not self.namesakes and _stem(path) == _stem(self._last):
                self.namesakes = self._last, path
            self._last = path
        return wanted


def _is_wanted(path: str, status: os.stat_result | None, own: Container[Identity]) -> bool:
    if not is_transcript(path):
        return False
    if status is None:
        return True  # A broken link is reported, not hidden.
    if not stat.S_ISREG(status.st_mode) or identity(status) in own:
        return False
    return not (format_of(path) and is_output(path))


def _stem(path: str) -> str:
    """A numbered ending, as in call.1 and call.2, is no extension."""
    stem, _, extension = path.removesuffix(".gz").rpartition(".")
    return stem if extension.isalpha() else path


def _by_folder(path: str) -> str:
    """The order of a walk, in which "a/z" comes before "a-b"."""
    return path.replace(os.sep, "\0")
