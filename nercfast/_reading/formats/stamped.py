"""Text with a time at the start of a line, or beside the speaker's name.

Whisper and whisper.cpp print `[00:01.000 --> 00:04.000] words`. Typed transcripts and meeting tools
have `[00:01:02] Ann: words`, `00:01:02 Ann: words`, `Ann (01:02): words`, or a line of its own
like `Ann  1:02` or `[Ann] 00:01:02`.
"""

import re
import sys
from collections.abc import Iterator

from nercfast._reading.cues import cue_transcript, marks_cleared
from nercfast._reading.source import Source
from nercfast._reading.times import CLOCK, clock
from nercfast._reading.transcript import Transcript

NAMES = ("stamped",)
SUFFIXES = ()

_TIME = rf"(?=[0-9]++[:.]){CLOCK}"
_BRACKETED = re.compile(
    rf"\n(?:([^\n\[(:]{{1,60}}+)(?=[\[(][0-9:.,]++[\])] ?(?::|\n)))?"
    rf"[\[(]({_TIME})(?:\s?-+>?\s?({_TIME}))?[\])] ?:?"
)
_BARE = re.compile(rf"\n()(?=[0-9]++:[0-9][0-9]:)({CLOCK})()(?=\s)")
_HEADING = re.compile(
    rf"\n\[?([^\n\[\]:]{{1,60}}?)(?:\] |  |\t) {{0,9}}(?=[0-9]++:)({CLOCK})()[ \t]*+(?=\n)"
)
_STYLES = (_BRACKETED, _BARE, _HEADING)
"""The groups of each are the speaker, the start and the end."""

_ANY_TIME = re.compile(r"[:.](?<=[0-9].)[0-9]")


def recognises(source: Source) -> bool:
    return _style(source) is not None


def _style(source: Source) -> re.Pattern[str] | None:
    lines = [line[:120] for line in source.first_lines]
    if _ANY_TIME.search("".join(lines)):
        for style in _STYLES:
            stamped = [bool(style.match(f"\n{line}\n")) for line in lines]
            if (stamped[0] and style is _BRACKETED) or sum(stamped) >= max(2, len(stamped) / 4):
                return style
    return None


def read(source: Source) -> Iterator[Transcript]:
    found = (_style(source) or _BRACKETED).split("\n" + marks_cleared(source.text()))
    names, starts, ends = found[1::4], found[2::4], found[3::4]
    if not starts:
        raise source.error("no line starts with a time such as [00:01:02]. Try --from text.")
    texts = [
        f"\n{name.strip()}: {text}" if name and name.strip() else "\n" + text
        for name, text in zip(names, found[4::4], strict=True)
    ]
    # A line lasts until the next. Words in front of the first time are given that time.
    nexts = [*starts[1:], starts[-1]]
    stamps = [(clock(a), clock(b or c)) for a, b, c in zip(starts, ends, nexts, strict=True)]
    if found[0].strip():
        stamps.insert(0, (stamps[0][0], stamps[0][0]))
        texts.insert(0, found[0])
    guessed = () if all(ends) else range(sys.maxsize)
    yield cue_transcript(source, stamps, texts, guessed)
