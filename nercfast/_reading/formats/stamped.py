"""Text with a time in brackets at the start of a line, or after the speaker's name there.

Whisper and whisper.cpp print `[00:01.000 --> 00:04.000] words`. Typed transcripts have
`[00:01:02] Ann: words` or `Ann (01:02): words`.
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
_STAMP = re.compile(
    rf"\n(?:([^\n\[(:]{{1,60}}+)(?=[\[(][0-9:.,]++[\])] ?(?::|\n)))?"
    rf"[\[(]({_TIME})(?: ?-+>? ?({_TIME}))?[\])] ?:?"
)


def recognises(source: Source) -> bool:
    if "[" not in source.head and "(" not in source.head:
        return False
    stamped = [bool(_STAMP.match(f"\n{line}\n")) for line in source.first_lines]
    return stamped[0] or sum(stamped) >= max(2, len(stamped) / 4)


def read(source: Source) -> Iterator[Transcript]:
    found = _STAMP.split("\n" + marks_cleared(source.text()))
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
    yield cue_transcript(source, stamps, texts, () if all(ends) else range(sys.maxsize))
