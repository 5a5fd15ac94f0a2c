"""A simulated recogniser: seeded word errors in a text. It hears no audio."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from nercfast import align

_KINDS = {"substitute": 0.6, "delete": 0.2, "insert": 0.2}
_RARE_BELOW = 3  # Times seen.
_RARE_RISK = 3
_NEIGHBOURS = 20
_SHORT_WORDS = 30
_ELIDED = re.compile(r"^\w+['’](?=\w)")


class Recogniser:
    """It knows the words of some texts, and mishears rare words most, as real ones do."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._counts = Counter(_ELIDED.sub("", word) for text in texts for word in text.split())
        self._by_start = sorted(self._counts)
        self._by_end = sorted(word[::-1] for word in self._counts)
        self._short = [word for word, _ in self._counts.most_common(_SHORT_WORDS)]

    def hear(self, text: str, rate: float, random: Random) -> str:
        """The text with one edit for each of this share of its words."""
        words = text.split()
        # Sampling by weight without replacement: the first to finish an exponential race.
        times = [random.expovariate(self._risk(word)) for word in words]
        for index in sorted(range(len(words)), key=times.__getitem__)[: round(rate * len(words))]:
            match random.choices(list(_KINDS), list(_KINDS.values()))[0]:
                case "substitute":
                    words[index] = self._misheard(words[index], random)
                case "delete":
                    words[index] = ""
                case _:
                    words[index] += " " + random.choice(self._short)
        return " ".join(filter(None, words))

    def _risk(self, word: str) -> int:
        return _RARE_RISK if self._counts[_ELIDED.sub("", word)] < _RARE_BELOW else 1

    def _misheard(self, whole: str, random: Random) -> str:
        """One of the three nearest in spelling, of the known words that start or end like it."""
        word = _ELIDED.sub("", whole)
        near = {*_around(self._by_start, word)}
        near |= {other[::-1] for other in _around(self._by_end, word[::-1])}
        ranked = sorted(near - {word}, key=lambda one: (align([*word], [*one]).distance, one))
        return whole.removesuffix(word) + random.choice(ranked[:3])


def _around(words: Sequence[str], word: str) -> Sequence[str]:
    at = bisect_left(words, word)
    return words[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
