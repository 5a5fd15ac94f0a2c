"""Timing the words as they are written ("$25") by the words as they were said ("twenty five")."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from nercfast._reading.pieces import SPACE, Piece

_MOST_WORDS = 200  # Matching is not linear, and no recogniser's phrase is as long.


def retime(phrase: Piece, said: Sequence[Piece]) -> Iterator[Piece]:
    """The phrase's text, as finely timed as `said` allows."""
    _, text, start, end, speaker = phrase
    written = text.split()
    written_keys, said_keys = list(map(_key, written)), [_key(piece[1]) for piece in said]
    if written_keys == said_keys:
        blocks: Sequence[tuple[str, int, int, int, int]] = [("", 0, len(said), 0, len(said))]
    elif said and max(len(written), len(said)) <= _MOST_WORDS:
        blocks = SequenceMatcher(None, written_keys, said_keys, autojunk=False).get_opcodes()
    else:
        yield phrase
        return
    yield SPACE, "", start, start, speaker
    for _, first, last, said_first, said_last in blocks:
        words, timed = written[first:last], said[said_first:said_last]
        if len(words) == len(timed):
            for word, piece in zip(words, timed, strict=True):
                yield SPACE, word, piece[2], piece[3], piece[4]
            speaker = timed[-1][4] if timed else speaker
        elif timed:
            speaker = timed[0][4]
            yield SPACE, " ".join(words), timed[0][2], timed[-1][3], speaker
        else:
            yield SPACE, " ".join(words), None, None, speaker
    yield SPACE, "", end, end, speaker


def _key(word: str) -> str:
    return "".join(filter(str.isalnum, word)).casefold()
