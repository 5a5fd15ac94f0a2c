"""One token a line and nothing else, which is CoNLL with a single column."""

from nercfast._reading.formats.conll import read
from nercfast._reading.source import Source

__all__ = ["NAMES", "SUFFIXES", "read", "recognises"]

NAMES = ("tokens",)
SUFFIXES = ()


def recognises(source: Source) -> bool:
    lines = source.first_lines
    return (
        len(lines) > 2
        and not any(" " in line or "\t" in line for line in lines)
        and (len(source.head.split()) <= source.head.count("\n") + 1)
    )
