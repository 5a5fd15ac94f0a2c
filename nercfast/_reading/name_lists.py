"""Reading lists of names for a gazetteer: plain, gzipped or zipped, in any layout we know."""

import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice

from nercfast._errors import InputError
from nercfast._files import StrPath
from nercfast._reading.name_lists_plain import plain_names
from nercfast._reading.name_lists_published import published_layout
from nercfast._reading.name_lists_rows import Entry, Listing
from nercfast._reading.text import check_unpacked, decode, read_blocks, whole_lines

_HEAD = 200
_BLOCK = 1 << 16
_NO_LIST = re.compile(
    r"(^|/)(\.|__MACOSX/|(read_?me|licen[cs]e|notice|disclaimer)[^/]*$)"
    r"|(/|\.(xml|html?|pdf|jpe?g|png|gif|xlsx?|docx?|md|json))$",
    re.IGNORECASE,
)


def read_names(path: StrPath, kind: str | None = None) -> Iterator[Entry]:
    """Each name of a list with its kind and level, read bit by bit. A name may come many times.

    The layout is told from the contents. `kind` takes the place of the kinds that the file gives.
    """
    name = os.fspath(path)
    with closing(read_blocks(name)) as blocks:
        first = next(blocks, b"")
        if first.startswith((b"PK\3\4", b"PK\5\6")):
            entries = _zipped(name, chain([first], blocks), kind)
        else:
            listing = _listing(name, chain([first] if first else [], blocks), kind)
            entries = (published_layout(listing) or plain_names)(listing)
        entry = next(entries, None)
        if entry is None:
            raise InputError(f"{name}: there is no name in it. Give a list with a name a line.")
        entries = chain([entry], entries)
        yield from entries if kind is None else ((text, kind, level) for text, _, level in entries)


def _listing(name: str, blocks: Iterable[bytes], kind: str | None) -> Listing:
    lines = enumerate(chain.from_iterable(_lines(name, blocks)), 1)
    filled = (line for line in lines if line[1] and not line[1].isspace())
    return Listing(name, list(islice(filled, _HEAD)), filled, kind)


def _lines(name: str, blocks: Iterable[bytes]) -> Iterator[list[str]]:
    for chunk in whole_lines(decode(blocks, name), name):
        if "\0" in chunk:
            raise InputError(f"{name}: this is not text. Give a text file, or a .zip or .gz of it.")
        # Files that were joined end to end have a byte order mark in the middle.
        yield chunk.replace("\ufeff", "").removesuffix("\n").split("\n")


def _zipped(name: str, blocks: Iterable[bytes], kind: str | None) -> Iterator[Entry]:
    with ExitStack() as stack:
        try:
            if name != "-" and os.path.isfile(name) and zipfile.is_zipfile(name):
                archive = stack.enter_context(zipfile.ZipFile(name))
            else:  # A zip's index is at its end, and a pipe cannot go back.
                copy = stack.enter_context(tempfile.TemporaryFile())
                copy.writelines(blocks)
                archive = zipfile.ZipFile(copy)
            yield from _members(name, archive, kind)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
            raise InputError(
                f"{name}: the zip cannot be read ({error}). Copy it again, or unpack it first."
            ) from error


def _members(name: str, archive: zipfile.ZipFile, kind: str | None) -> Iterator[Entry]:
    """An agency packs notes and code tables with its names: beside those, nothing is a list."""
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise InputError(f"{name}: this is a spreadsheet or a document. Save it as CSV or text.")
    members = [member for member in archive.infolist() if not _NO_LIST.search(member.filename)]
    # No member unpacks to more than the size that it declares.
    check_unpacked(name, sum(m.file_size for m in members), sum(m.compress_size for m in members))

    def listing(member: zipfile.ZipInfo) -> Listing:
        return _listing(f"{name}/{member.filename}", _blocks(archive, member), kind)

    published = False
    for member in members:
        opened = listing(member)
        if layout := published_layout(opened):
            published = True
            yield from layout(opened)
    if not published:
        for member in members:
            yield from plain_names(listing(member))


def _blocks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(member) as file:
        while block := file.read(_BLOCK):
            yield block
