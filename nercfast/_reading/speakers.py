"""Telling a speaker's label (`Ann Lee:`) from words that end in a colon (`She said:`)."""

import re
from collections import Counter

from nercfast._native.cues import split_labels

_BRACKETED = re.compile(r"\n ?[\[(]((?i:speaker)[ _]?\w{1,12})[\])]:?")
_ASIDE = re.compile(r"\s*\([^()]*\)$")
_CODE = re.compile(r"(?:speaker|spk|channel|ch|s)[ _-]?(?:\d+|[a-z])")
_WORD = re.compile(r"[\w'’.,&@#-]+")
_SENTENCE_ENDS = tuple('.?!…"”)]\1')

_PARTICLES = frozenset(["al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la", "le", "van", "von"])
# Words that start a heading or an aside, and nobody's name.
_NOT_NAMES = frozenset(
    ["agenda", "also", "and", "at", "attendees", "but", "by", "chapter", "date", "duration", "example", "first", "for", "important", "in", "language", "listen", "location", "look", "nb", "note", "number", "okay", "on", "participants", "plus", "ps", "re", "remember", "second", "so", "source", "step", "subject", "summary", "third", "time", "tip", "title", "topic", "transcript", "update", "warning", "well"]
)


class Labels:
    """Splits text at its labels, and remembers them for the text that follows."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def split(self, body: str, lines: int) -> tuple[list[str], list[str]]:
        """The speakers, and the text in front of the first and after each.

        A label follows a newline. `lines` is how many would be labelled if all were.
        """
        if "[" in body or "(" in body:
            body = _BRACKETED.sub(r"\n\1: ", body)
        if ":" not in body:
            return [], [body]
        labels, texts = split_labels(body)
        self._learn(labels, texts, lines)
        names = self._names
        if all(map(names.__contains__, labels)):
            return list(map(names.__getitem__, labels)), texts
        speakers, turns = [], [[texts[0]]]
        for label, text in zip(labels, texts[1:], strict=True):
            if label in names:
                speakers.append(names[label])
                turns.append([text])
            else:
                turns[-1].append(f"\n{label}:{text}")
        return speakers, list(map("".join, turns))

    def _learn(self, labels: list[str], texts: list[str], lines: int) -> None:
        if len(self._names) > 10_000:
            self._names.clear()  # Memory stays flat, and a real speaker is soon learnt again.
        counts = Counter(labels)
        # Meeting tools label every line, with whatever people typed as their names.
        everywhere = len(labels) >= max(2, 0.8 * lines)
        opens = bool(labels) and not texts[0].strip("\0\1\n ") and _is_name(_bare(labels[0]))
        in_use = opens or bool(self._names)
        text_before = dict(zip(labels, texts, strict=False))
        for label, count in counts.items():
            name = _bare(label)
            if _is_name(name):
                is_speaker = (
                    in_use
                    or everywhere
                    or count > 1
                    or name.isupper()
                    or text_before[label].rstrip("\0\n ").endswith(_SENTENCE_ENDS)
                )
            elif words := _words(name):
                is_speaker = (len(words) == 1 and (count > 1 or everywhere)) or (
                    everywhere and (count > 1 or len(words) == 2)
                )
            else:
                is_speaker = False
            if is_speaker:
                self._names[label] = name


def _bare(label: str) -> str:
    return " ".join(label.strip("[] \t").split())


def _words(name: str) -> list[str]:
    """The words of a label, or none if it could not be a name in any letter case."""
    words = _ASIDE.sub("", name).split()
    plausible = (
        0 < len(words) <= 5
        and all(map(_WORD.fullmatch, words))
        and words[0].lower().rstrip(",") not in _NOT_NAMES
        and words[-1].lower() not in ("said", "says", "asked", "is", "was", "this")
        and not any(len(word) > 5 and word.endswith(".") for word in words[:-1])
        and any(map(str.isalpha, name))
    )
    return words if plausible else []


def _is_name(name: str) -> bool:
    if _CODE.fullmatch(name):
        return True
    words = _words(name)
    return (
        bool(words)
        and not words[-1][0].islower()
        and all(not word[0].islower() or word in _PARTICLES for word in words)
    )
