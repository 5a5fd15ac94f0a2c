"""SubRip: a number, a timing line and the text of each cue."""

import re
from collections.abc import Iterator

from nercfast._reading.cues import TIMING, cue_transcript, split_cues
from nercfast._reading.source import Source, shown
from nercfast._reading.transcript import Transcript

NAMES = ("srt",)
SUFFIXES = (".srt",)

_CUE = re.compile(rf"\n\n?(?:[0-9]++\n|[ \t\ufeff]*+[0-9]++[ \t]*+\n)?{TIMING}")
_TIMING = re.compile(TIMING)
_DOUBLE_SPACED = re.compile(rf"\s*+[0-9]++\n\n{TIMING}")
_CUT_SHORT = re.compile(r"\n\n[0-9]++\n[0-9]++:[-0-9:,. >]*+\n*+\Z")


def recognises(source: Source) -> bool:
    lines = source.first_lines
    timing = lines[1] if len(lines) > 1 and lines[0].isdigit() else lines[0]
    return bool(_TIMING.match(timing))


def read(source: Source) -> Iterator[Transcript]:
    text = source.text()
    if _DOUBLE_SPACED.match(text):  # Windows line ends that were converted twice.
        text = text.replace("\n\n", "\n")
    before, stamps, texts = split_cues(source, text, _CUE)
    if before.strip() and not stamps:
        raise source.error(
            f"it starts with {shown(before.strip())} and has no line like "
            "00:01:02,500 --> 00:01:04,000, so it is not SRT. For plain text, use --from text."
        )
    if texts and _CUT_SHORT.search(texts[-1]):
        raise source.error(
            "the file ends in the middle of a timing line. Copy it again.",
            text.rstrip().count("\n") + 1,
        )
    yield cue_transcript(source, stamps, texts)
