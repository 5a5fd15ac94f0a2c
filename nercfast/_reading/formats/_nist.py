"""What NIST's CTM and STM share with each other and with Kaldi."""

from collections.abc import Iterator

from nercfast._reading.source import Source

_NOTHING = frozenset(["@", "%hesitation", "!sil", "ignore_time_segment_in_scoring"])


def records(source: Source) -> Iterator[tuple[int, list[str]]]:
    """The number and fields of each line that is neither blank nor a comment."""
    for number, line in enumerate(source.lines(), 1):
        fields = line.split()
        if fields and not fields[0].startswith(";;"):
            yield number, fields


def spoken_word(word: str) -> str:
    """A word in round brackets was said, though a recogniser may leave it out."""
    if word[0] == "(" and word[-1] == ")":
        word = word[1:-1]
    return "" if word.lower() in _NOTHING else word
