"""The files of `--names` and `--never`. Each name comes with its place, for error messages."""

import os
from collections.abc import Iterator

from nercfast._errors import InputError
from nercfast._files import StrPath
from nercfast._reading.name_lists_rows import SEPARATORS, cells, column_names
from nercfast._reading.text import read_text

_TITLE_LINES = 10
_NAMES = ("name", "names", "entity", "term", "text")
_LABELS = ("label", "type", "kind", "category", "tag")


def read_own_names(path: StrPath) -> Iterator[tuple[str, tuple[str, str]]]:
    for where, name, label in _entries(os.fspath(path)):
        if not (name and label):
            raise InputError(
                f"{where}: found {(name or label)[:60]!r}, but each line needs a name, a tab and "
                "a label."
            )
        if name in ("PER", "ORG", "LOC", "MISC") and not label.isupper():
            raise InputError(
                f"{where}: {name} looks like a label. Put the name first, or start the file with "
                "a header that calls the columns label and name."
            )
        yield where, (name, label)


def read_never(path: StrPath) -> Iterator[tuple[str, str]]:
    return ((where, name) for where, name, _ in _entries(os.fspath(path)))


def _entries(path: str) -> Iterator[tuple[str, str, str]]:
    """The place, the name and the label of each row that is not blank or a `# comment`."""
    lines = [
        (number, line)
        for number, line in enumerate(read_text(path).split("\n"), 1)
        if line.strip() and not line.startswith(("# ", "sep="))
    ]
    separator, skip, columns = _layout(path, [line for _, line in lines[:_TITLE_LINES]])
    for number, line in lines[skip:]:
        row = [cell.strip() for cell in cells(line, separator)]
        # With no header, an indent or a second tab only lines things up.
        own = [row[at] if at < len(row) else "" for at in columns] or list(filter(None, row))
        if any(own):
            yield f"{path}, line {number}", own[0], own[1] if len(own) > 1 else ""


def _layout(path: str, head: list[str]) -> tuple[str, int, list[int]]:
    """The separator, the count of lines up to a header's end, and the columns that it names."""
    for index, line in enumerate(head):
        for separator in SEPARATORS:
            header = column_names(line, separator)
            names = [at for at, title in enumerate(header) if title in _NAMES]
            labels = [at for at, title in enumerate(header) if title in _LABELS]
            if names and labels:
                return separator, index + 1, [names[0], labels[0]]
            if index == 0 and header in (["name"], ["names"]):
                return separator, 1, []
        if "\t" in line.strip():  # Only titles stand above a header.
            break
    # Elsewhere a comma is part of a name, as in `Smith, John`.
    for separator in "\t;," if path.lower().endswith((".csv", ".csv.gz")) else "":
        if 2 * sum(len(cells(line, separator)) > 1 for line in head) > len(head):
            return separator, 0, []
    return "\t", 0, []
