"""From words, cues or utterances to a `Transcript`.

The work is done on whole columns, and on all the texts as one string, because a Python loop over
the pieces would take longer than tagging them.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, count
from operator import add, itemgetter, ne, not_, sub
from typing import Any

from nercfast._reading.timeline import Interval, Timeline, Times
from nercfast._reading.times import fill
from nercfast._reading.transcript import Transcript

GLUE, SPACE, BREAK = "", " ", "\n\n"
"""The joints: what may stand between two pieces. No entity crosses a `BREAK`."""

Piece = tuple[str, str, float | None, float | None, str | None]
"""The joint in front, the text, its start and end in seconds, and the speaker.

A piece with no text still lends its times to untimed neighbours.
"""

FENCE = "\0"
"""Stands between the texts while they are one string."""

_SQUARE_NOTE = re.compile(r"\[[^\[\]]{1,60}+\]")
_ANGLE_NOTE = re.compile(r"<[A-Za-z/|][^<>\s\0]{0,30}+>")
_SPACES = re.compile("   *")


@dataclass(slots=True)
class Draft:
    """Pieces as columns. `times` and `guessed` are empty if there are none."""

    joints: list[str]
    texts: list[str]
    speakers: list[str | None]
    times: list[Any]
    guessed: list[bool]

    def drop_silent(self) -> None:
        """Remove the pieces with no text. The widest joint around them stays."""
        texts, joints = self.texts, self.joints
        if all(texts):
            return
        for index in compress(range(len(texts) - 1), map(not_, texts)):
            joints[index + 1] = max(joints[index], joints[index + 1], key=len)
        self.joints = list(compress(joints, texts))
        self.speakers = list(compress(self.speakers, texts))
        self.times = list(compress(self.times, texts))
        self.guessed = list(compress(self.guessed, texts))
        self.texts = list(filter(None, texts))

    def finish(self, source: str, parse: Callable[[list[Any]], Times] | None = None) -> Transcript:
        """`parse` wraps a column of times that are not yet pairs of seconds."""
        self.drop_silent()
        joints, texts, speakers = self.joints, self.texts, self.speakers
        if not texts:
            return Transcript("", source=source)
        named = any(speakers)
        turns = [0, *compress(count(1), map(ne, speakers[1:], speakers))] if named else []
        for index in turns:
            joints[index] = BREAK
        joints[0] = GLUE
        joined = list(map(add, joints, texts))
        transcript = Transcript("".join(joined), source=source)
        if named or self.times:
            ends = list(accumulate(map(len, joined)))
            starts = list(map(sub, ends, map(len, texts)))
            if named:
                transcript._turn_starts = [starts[index] for index in turns]
                transcript._speakers = [speakers[index] for index in turns]
            if self.times:
                times = parse(self.times) if parse else self.times
                guessed = set(compress(count(), self.guessed))
                transcript._timeline = Timeline(starts, ends, times, guessed)
        return transcript


def assemble(source: str, pieces: Iterable[Piece], *, verbatim: bool = False) -> Transcript:
    """The pieces as one transcript. Unless `verbatim`, their texts go through `spoken`."""
    rows = list(pieces)
    joints, texts, starts, ends, speakers = (list(map(itemgetter(i), rows)) for i in range(5))
    if texts and not verbatim:
        texts = spoken(fenced(texts))
    times: list[Interval] = []
    guessed: list[bool] = []
    untimed = starts.count(None) + ends.count(None)
    if not untimed:
        times = list(zip(starts, ends, strict=True))
    elif untimed < 2 * len(rows):
        times, guessed = fill(texts, starts, ends)
    return Draft(joints, texts, speakers, times, guessed).finish(source)


def fenced(texts: Sequence[str]) -> str:
    """The texts as one string."""
    body = FENCE.join(texts)
    if body.count(FENCE) >= len(texts):
        body = FENCE.join(text.replace(FENCE, " ") for text in texts)
    return body


def spoken(body: str) -> list[str]:
    """The fenced texts with single spaces, and without notes like `[laughter]` and `<unk>`."""
    if "[" in body:
        body = _SQUARE_NOTE.sub(_blank, body)
    if "<" in body:
        body = _ANGLE_NOTE.sub(" ", body)
    for other in "\n\t\r\xa0♪♫\ufeff":
        body = body.replace(other, " ")
    if "  " in body:
        body = _SPACES.sub(" ", body)
    return list(map(str.strip, body.split(FENCE)))


def _blank(note: re.Match[str]) -> str:
    """A recogniser may spread a note over several pieces, which must stay as many."""
    return " " + FENCE * note[0].count(FENCE)


def label(value: object) -> str | None:
    """A speaker, channel or id as text. Zero is one, and a spreadsheet's `7.0` is `7`."""
    if type(value) is str:
        return value.strip() or None
    if value is None or value != value:
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
