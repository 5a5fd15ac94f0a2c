"""The plain twin of the tokeniser, and of the longest match."""

import re
import unicodedata
from functools import cache
from itertools import pairwise
from typing import NamedTuple

LONGEST_WORD, LONGEST_NAME = 128, 64

# The rules read a sketch of the text, in which a letter past z is L, a digit 0 and a mark M.
STOP = "(?![a-zL0M])"
CLITIC = f"'(s|re|ve|ll|d|m){STOP}(?!&[a-zL0])"
NO_WORD = re.compile(CLITIC + r"|\[[a-zL_-]{2,39}]|<[a-zL_-]{2,39}>|(\.+|-+|.)M*")
ELIDED = re.compile(
    "l|d|c|s|m|t|n|v|un|gl|dell|all|dall|nell|sull|coll|degl|agl|dagl|negl|sant|anch|senz|quell"
    "|quest|com|dov|cos|tutt|nessun|mezz|bell|vent|trent|cent|quand|qualcos|alcun|ciascun|ch"
    "|dev|cinquant|quarant|qual|tant|quant|quattr|perch|gliel|sott|buon|quegl|contr"
    "|sessant|settant|ottant|novant"
)


class Token(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def overlong(self):
        return len(self.text) > LONGEST_WORD


def is_space(char):
    return char.isspace() or unicodedata.category(char) == "Cc" or char in "\u200b\ufeff"


def is_letter(char):
    return char.isalpha() and char != "\u02bc"


def is_accent(char):
    return "\u0300" <= char <= "\u036f"


@cache
def fold_char(char):
    if is_accent(char) or "\ufe00" <= char <= "\ufe0f" or unicodedata.category(char) == "Cf":
        return ""
    if char in "`´‘’\u02bc\u2010\u2011":
        return "-" if char in "\u2010\u2011" else "'"
    base, *rest = unicodedata.normalize("NFD", char)
    if char.isalpha() and all(map(is_accent, rest)):
        char = base
    return (char.upper() if len(char.upper()) == 1 else char).lower()[0]


@cache
def fold(word):
    """With no case and no accents."""
    return "".join(map(fold_char, word))


@cache
def sketch(char):
    category = unicodedata.category(char)
    if is_space(char):
        return " "
    if category[0] == "M" or category == "Cf":
        return "M"
    if category == "Nd":
        return "0"
    return "L" if is_letter(char) and not fold_char(char).isascii() else fold_char(char)


def word_end(text, start):
    """A word is runs of letters and digits, for as long as what stands between them joins them."""

    def at(pattern, index):
        return re.compile(pattern).match(text, index)

    run, initials = start, False
    while True:
        end = at("[a-zL0M]*", run).end()
        joins = at(r"(?<=0)[-.,:/]0|[&_][a-zL0]|'[a-zL]|\.(com|org|net|gov|edu|io)" + STOP, end)
        next_initial = at(r"[a-zL]\.[a-zL]" + STOP, run)
        if at("(?<=n)'t" + STOP, end):
            return end - 1 if end - 1 > start else end + 2
        if at(CLITIC, end):
            return end
        if at("'", end) and ELIDED.fullmatch(text, start, end):
            return end + 1
        if at(r"\.", end) and initials and not next_initial:
            return end + 1
        if at("(?<!0)-(?![a-zL0-])", end):  # A fragment keeps its hyphen.
            return end + 1
        if not (joins or next_initial):
            return end
        run, initials = end + 1, bool(next_initial)


@cache
def cut(chunk):
    """The ends of the tokens in a sketch with no space."""
    ends = [0]
    while (start := ends[-1]) < len(chunk):
        word = re.match("[a-zL0]", chunk[start])
        ends.append(word_end(chunk, start) if word else NO_WORD.match(chunk, start).end())
    return ends


def tokens(text):
    found = []
    for chunk in re.finditer("[^ ]+", "".join(map(sketch, text))):
        ends = [chunk.start() + end for end in cut(chunk[0])]
        found += [Token(a, b, text[a:b]) for a, b in pairwise(ends)]
    return found


def paragraphs(text):
    found = [[]]
    for token in tokens(text):
        if found[-1] and text.count("\n", found[-1][-1].end, token.start) > 1:
            found.append([])
        found[-1].append(token)
    return found


def name_key(name):
    words = tokens(name)
    too_long = len(words) > LONGEST_NAME or any(word.overlong for word in words)
    return "" if too_long else " ".join(fold(word.text) for word in words)


def longest_matches(words, names, shortest=1):
    """The first token, the count and the entry of each name: leftmost, and there the longest."""
    keys = ["\0" if word.overlong else fold(word.text) for word in words]
    most = max((name.count(" ") + 1 for name in names), default=0)
    first = 0
    while first < len(keys):
        for count in range(min(most, len(keys) - first), shortest - 1, -1):
            if (key := " ".join(keys[first : first + count])) in names:
                yield first, count, names[key]
                first += count - 1
                break
        first += 1
