"""Text with a label such as `A:` or `Ann Lee:` where a speaker starts."""

import re
from collections.abc import Iterator

from nercfast._reading.parts import cut_text, parts
from nercfast._reading.pieces import BREAK, SPACE, Piece
from nercfast._reading.source import Source
from nercfast._reading.speakers import Labels
from nercfast._reading.transcript import Transcript

NAMES = ("dialogue",)
SUFFIXES = ()

_BLANK_LINE = re.compile(r"\n(?:[ \t]*+\n)++")


def recognises(source: Source) -> bool:
    if ":" not in source.head and not source.first_lines[0].startswith(("[", "(")):
        return False
    speakers, texts = Labels().split("\n" + source.head, _lines(source.head))
    # One label in the middle of a text is more likely a heading.
    return len(speakers) > 1 or (len(speakers) == 1 and not texts[0].strip())


def read(source: Source) -> Iterator[Transcript]:
    return parts(source.name, _pieces(source))


def _lines(text: str) -> int:
    return sum(1 for line in text.split("\n") if line and not line.isspace())


def _pieces(source: Source) -> Iterator[Piece]:
    labels = Labels()
    speaker = None
    line_start = "\n"
    joint = SPACE
    for text in cut_text(source.chunks()):
        names, turns = labels.split(line_start + text, _lines(text))
        for name, turn in zip([speaker, *names], turns, strict=True):
            for paragraph in _BLANK_LINE.split(turn):
                yield joint, paragraph, None, None, name
                joint = BREAK
            joint, speaker = SPACE, name
        line_start = "\n" if text.endswith("\n") else ""
