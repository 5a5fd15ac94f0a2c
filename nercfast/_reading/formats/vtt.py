"""WebVTT. Times are read more freely than the standard says, since tools write them so."""

import re
from collections.abc import Iterator

from nercfast._reading.cues import TIMING, cue_transcript, split_cues
from nercfast._reading.source import Source, shown
from nercfast._reading.transcript import Transcript

NAMES = ("vtt",)
SUFFIXES = (".vtt", ".webvtt")

# A cue's id is the line between a blank one and its timing. YouTube's line of one space is not
# blank, so what follows such a line is an id only if it looks like one.
_CUE = re.compile(
    rf"\n(?:\n(?![^\n]*-->)[^\n]++\n|[ \t]++\n(?=[\w/-]{{0,80}}[0-9])[\w/-]++[ \t]*+\n)?{TIMING}"
)
_OTHER_BLOCK = re.compile(
    r"\n[ \t]*+\n(?:NOTE(?![^\s])|(?:STYLE|REGION)[ \t]*+(?=\n)|\ufeff?WEBVTT)"
    r"[^\n]*+(?:\n(?![ \t]*+\n)[^\n]++)*+"
)


def recognises(source: Source) -> bool:
    return source.first_lines[0].startswith("WEBVTT")


def read(source: Source) -> Iterator[Transcript]:
    text = source.text()
    before, stamps, texts = split_cues(source, text, _CUE)
    if not stamps and before.strip() and not before.lstrip().startswith("WEBVTT"):
        raise source.error(
            f"it starts with {shown(before.strip())}, not WEBVTT, and has no cues. "
            "For plain text, use --from text."
        )
    if any(word in text for word in ("\nNOTE", "\nSTYLE", "\nREGION")) or text.count("WEBVTT") > 1:
        texts = [_OTHER_BLOCK.sub("", cue) for cue in texts]
    yield cue_transcript(source, stamps, texts)
