"""The files of `--names` and `--never`. Each name comes with its place, for error messages."""

import csv
import os
from collections.abc import Iterator

from nercfast._errors import InputError
from nercfast._files import StrPath
from nercfast._reading.text import read_text

_HEADERS = (["name"], ["name", "label"])


def read_own_names(path: StrPath) -> Iterator[tuple[str, tuple[str, str]]]:
    for where, cells in _rows(path):
        if len(cells) < 2 or not (cells[0] and cells[1]):
            raise InputError(
                f"{where}: found {cells[0][:60]!r}, but each line needs a name, a tab and a label."
            )
        yield where, (cells[0], cells[1])


def read_never(path: StrPath) -> Iterator[tuple[str, str]]:
    return ((where, cells[0]) for where, cells in _rows(path))


def _rows(path: StrPath) -> Iterator[tuple[str, list[str]]]:
    """The cells of each line that has any, less a header."""
    name = os.fspath(path)
    for number, line in enumerate(read_text(path).splitlines(), 1):
        # A spreadsheet quotes some cells. A line at a time, a stray quote cannot swallow the rest.
        quoted = line.startswith('"') or '\t"' in line
        cells = next(csv.reader([line], "excel-tab")) if quoted else line.split("\t")
        cells = [cell.strip() for cell in cells]
        if any(cells) and not (number == 1 and [cell.lower() for cell in cells[:2]] in _HEADERS):
            yield f"{name}, line {number}", cells
