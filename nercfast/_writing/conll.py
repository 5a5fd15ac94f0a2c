"""CoNLL: a word and its IOB2 tag a line, and a blank line after each sentence."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nercfast._features.tokens import token_spans
from nercfast._writing.signatures import CONLL
from nercfast._writing.unicode import encode

if TYPE_CHECKING:
    from nercfast._entity import Entity
    from nercfast._reading import Transcript
    from nercfast._tagging.batch import Batch

_LINE_END = re.compile(r"\n")
_SENTENCE_END = re.compile(r"[.?!…]+[\"'”’)]*(?=\s)")
_SPACE = re.compile(r"\s")
_RESERVED = re.compile(r"[\s%;]")
_BLOCK = 1 << 16

_Span = tuple[int, int, str]


def render(transcripts: Sequence["Transcript"], batch: "Batch", _continued: bool) -> bytes:
    parts = []
    for index, transcript in enumerate(transcripts):
        if not transcript._offset:
            parts.append(_document_start(transcript))
        parts += (_sentences(*block) for block in _blocks(transcript.text, batch[index]))
    return encode("".join(parts))


def _document_start(transcript: "Transcript") -> str:
    """CoNLL has no comments, but its readers skip this line whatever follows the first word."""
    known = {name: getattr(transcript, name) for name in ("id", "recording", "channel")}
    fields = [f";{name}={_quoted(value)}" for name, value in known.items() if value is not None]
    return f"{CONLL}{_quoted(transcript.source)}{''.join(fields)}\tO\n\n"


def _quoted(value: str) -> str:
    return _RESERVED.sub(lambda m: "".join(f"%{byte:02X}" for byte in m[0].encode()), value)


def _blocks(text: str, entities: list["Entity"]) -> Iterator[tuple[str, list[_Span]]]:
    """Runs of whole lines with their entities, since a listed word takes 300 bytes."""
    left = deque(entities)
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        spans = []
        while left and left[0].start < end:
            entity = left.popleft()
            spans.append((entity.start - start, entity.end - start, entity.label))
            if entity.end > end:
                end = text.find("\n", entity.end) + 1 or len(text)
        yield text[start:end], spans
        start = end


def _sentences(text: str, entities: list[_Span]) -> str:
    spans = token_spans(text)
    if not spans:
        return ""
    starts = [start for start, _ in spans]
    words = [text[start:end] for start, end in spans]
    if _SPACE.search("".join(words)):
        words = [_SPACE.sub("_", word) for word in words]

    tags = ["\tO\n"] * len(words)
    for start, end, label in entities:
        first, past = bisect_left(starts, start), bisect_left(starts, end)
        name = _SPACE.sub("_", label)
        tags[first:past] = [f"\tB-{name}\n", *[f"\tI-{name}\n"] * (past - first - 1)]

    firsts = {bisect_left(starts, match.start()) for match in _LINE_END.finditer(text)}
    for match in _SENTENCE_END.finditer(text):
        mark = bisect_left(starts, match.start())
        if mark < len(starts) and starts[mark] == match.start():  # Not the dot of "Mr."
            firsts.add(bisect_left(starts, match.end()))
    for first in firsts:
        if 0 < first < len(words) and not tags[first].startswith("\tI-"):
            tags[first - 1] += "\n"

    cells = words * 2
    cells[::2], cells[1::2] = words, tags
    return "".join(cells) + "\n"
