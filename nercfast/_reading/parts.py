"""Cutting a transcript of any length into parts that fit in memory.

The texts of the parts add up to the whole text. Where a cut falls depends on the content alone,
and it goes where an entity is least likely to be.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from nercfast._reading import limits
from nercfast._reading.pieces import BREAK, GLUE, Piece, assemble
from nercfast._reading.transcript import Transcript

Track = tuple[str | None, str | None]
"""Recording and channel."""

# From best to worst. A full stop after three small letters is seldom that of "Mr." or "St.".
_CUTS = (
    r"\n[ \t]*+\n",
    r"[^\WA-Z]{3}[.?!] ?\n",
    r"\n",
    r"[^\WA-Z]{3}[.?!] ",
    r"(?i: (?=(?:uh|um|i|you|we|they|but|because|is|was|che|ma) ))",
    r"\s",
)
_SENTENCE_END = re.compile(r"[^\WA-Z]{3}[.?!]")


def cut_text(chunks: Iterable[str]) -> Iterator[str]:
    """The text in parts of at most `limits.PART` characters. There is at least one."""
    held: list[str] = []
    size = 0
    for chunk in chunks:
        held.append(chunk)
        size += len(chunk)
        while size > limits.PART:
            text = "".join(held)
            cut = _text_cut(text)
            yield text[:cut]
            held, size = [text[cut:]], size - cut
    yield "".join(held)


def _text_cut(text: str) -> int:
    for pattern in _CUTS:
        if found := re.compile(pattern).search(text, limits.PART // 2, limits.PART):
            return found.end()
    return limits.PART


def parts(source: str, pieces: Iterable[Piece], *, verbatim: bool = False) -> Iterator[Transcript]:
    """`assemble` for any number of pieces."""
    held = _Held(source, (None, None), verbatim)
    for piece in pieces:
        if held.add(piece):
            yield held.cut()
    yield held.rest()


def tracks(source: str, pieces: Iterable[tuple[Track, Piece]]) -> Iterator[Transcript]:
    """A transcript for each recording and channel, in the order of their first words.

    Their pieces may be mixed. A track is taken to be over when a new one starts and more than a
    part's worth of others has come since its own start.
    """
    waiting: dict[Track, _Held] = {}
    count = size = 0
    for track, piece in pieces:
        held = waiting.get(track)
        if held is None:
            if count > limits.PART_PIECES or size > limits.PART:
                # The other channels of a long recording may yet go on.
                over = [old for old in waiting if old[0] != track[0]]
                for old in over if len(waiting) - len(over) < 64 else list(waiting):
                    yield waiting.pop(old).rest()
                count = size = 0
            held = waiting[track] = _Held(source, track, verbatim=False)
        count += 1
        size += len(piece[1])
        if held.add(piece):
            yield held.cut()
    for held in waiting.values():
        yield held.rest()


@dataclass(slots=True)
class _Held:
    """The pieces of one track that are in no part yet."""

    source: str
    track: Track
    verbatim: bool
    pieces: list[Piece] = field(default_factory=list)
    size: int = 0
    offset: int = 0

    def add(self, piece: Piece) -> bool:
        """Whether it is time to `cut`."""
        self.pieces.append(piece)
        self.size += len(piece[1])
        count = len(self.pieces)
        return count > limits.PART_PIECES or (self.size > limits.PART and count > 1)

    def cut(self) -> Transcript:
        pieces = self.pieces
        at = max(range(len(pieces) // 2, len(pieces)), key=self._safety)
        self.pieces = pieces[at:]
        self.size = sum(len(piece[1]) for piece in self.pieces)
        return self._part(pieces[:at], _joint(pieces[at - 1], pieces[at]))

    def rest(self) -> Transcript:
        return self._part(self.pieces, GLUE)

    def _safety(self, at: int) -> tuple[int, bool, float]:
        """A break is best, then the end of a sentence, then the longest pause."""
        before, after = self.pieces[at - 1], self.pieces[at]
        pause = 0 if before[3] is None or after[2] is None else after[2] - before[3]
        return len(_joint(before, after)), bool(_SENTENCE_END.match(before[1][-4:])), pause

    def _part(self, pieces: list[Piece], joint: str) -> Transcript:
        part = assemble(self.source, pieces, verbatim=self.verbatim)
        if part.text:
            part.text += joint
        part.recording, part.channel = self.track
        part._offset = self.offset
        self.offset += len(part.text)
        return part


def _joint(before: Piece, after: Piece) -> str:
    return after[0] if before[4] == after[4] else BREAK
