"""What SRT and WebVTT share: timing lines, markup, and changes of speaker within the text."""

import re
from dataclasses import dataclass
from itertools import groupby

from nercfast._reading.pieces import BREAK, FENCE, SPACE, Draft, fenced, spoken
from nercfast._reading.rolling import is_rolling, unroll
from nercfast._reading.source import Source, shown
from nercfast._reading.speakers import Labels
from nercfast._reading.timeline import Interval
from nercfast._reading.times import CLOCK, fill, stamp_times
from nercfast._reading.transcript import Transcript

_PADDED = "[0-9][0-9]:[0-9][0-9]:[0-9][0-9][,.][0-9][0-9][0-9]"
TIMING = (
    # The usual spelling comes first only because it is matched faster.
    rf"({_PADDED} --> {_PADDED}(?=\n)|[ \t]*+{CLOCK}[ \t]*+-->[ \t]*+{CLOCK}(?!\S))[^\n]*+"
)
"""A timing line. Its one group is the stamp: both times and the arrow."""

_BAD_TIMING = re.compile(r"\n[ \t]*+-?[0-9]++[:.,][^\n]{0,40}?-->.*")
_WORD_TIME = re.compile(rf"(?<=\s)<({CLOCK})>|<({CLOCK})>(?=\s)")
_TAG = re.compile(r"<(?!/?v[\s.>])/?[A-Za-z0-9][^<>\n\0]{0,200}+>")
_CLASS_TAG = re.compile(r"</?c(?:\.[^<>\s]{0,200}+)?>")
_RUBY_TEXT = re.compile(r"<rt>[^<>\0]{0,200}+")
_LINE_BREAK = re.compile(r"<br ?/?>|\\N", re.IGNORECASE)
_OVERRIDE = re.compile(r"\{\\[^{}\n\0]{0,200}+\}")
_VOICE = re.compile(r"<v(?:\.[^\s<>\0]{0,200}+)?(?:\s([^<>\0]{0,200}+))?>|(</v>)")
_ESCAPE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")

# Captions mark a new speaker whom they do not name with a dash or with ">>".
_DASH = re.compile(r"\n ?(?:>>++|[-–—](?= |[^\W\d]))")
_NEW_VOICE = "\1"


def split_cues(
    source: Source, text: str, pattern: re.Pattern[str]
) -> tuple[str, list[str], list[str]]:
    """What stands before the first cue, then the cues' stamps and their texts.

    Each text begins with the newline of its timing line.
    """
    found = pattern.split("\n\n" + text)
    texts = found[::2]
    if text.count("-->") >= len(texts) and (bad := _BAD_TIMING.search("\n".join(texts))):
        line = bad[0][1:]
        raise source.error(
            f"the times in {shown(line)} cannot be read. "
            "Write them like 00:01:02.500 --> 00:01:04.000.",
            text.count("\n", 0, f"\n{text}\n".find(f"\n{line}\n")) + 1,
        )
    return texts[0], found[1::2], texts[1:]


def cue_transcript(
    source: Source, stamps: list[str], texts: list[str], *, may_roll: bool = True
) -> Transcript:
    """The cues as one transcript. Each text begins with a newline."""
    if not stamps:
        return Transcript("", source=source.name)
    if may_roll and is_rolling(stamps, texts):
        texts = unroll(stamps, texts)
    body = fenced(texts).replace(_NEW_VOICE, " ")
    if "<" in body and _WORD_TIME.search(body := _CLASS_TAG.sub("", body)):
        stamps, body = _split_at_word_times(stamps, body)
    draft = _draft(stamps, *_turns(_without_markup(body), len(texts)))
    return draft.finish(source.name, _Stamps)


@dataclass(slots=True)
class _Stamps:
    """Few cues hold an entity, so their times are parsed only when they are asked for."""

    stamps: list[str | Interval]

    def __getitem__(self, piece: int, /) -> Interval:
        stamp = self.stamps[piece]
        return stamp_times(stamp) if isinstance(stamp, str) else stamp


def _split_at_word_times(stamps: list[str], body: str) -> tuple[list[str], str]:
    """Make a cue of each stretch between two times such as `<00:00:01.500>`."""
    word_stamps, words = [], []
    for stamp, text in zip(stamps, body.split(FENCE), strict=True):
        found = _WORD_TIME.split(text)
        start, end = stamp.split("-->")
        edges = [start, *(a or b for a, b in zip(found[1::3], found[2::3], strict=True)), end]
        word_stamps += map("-->".join, zip(edges, edges[1:], strict=False))
        words += found[::3]
    return word_stamps, FENCE.join(words)


def _without_markup(body: str) -> str:
    """Voices stay."""
    if "<" in body or "\\" in body:
        body = _LINE_BREAK.sub("\n", body)
        body = _TAG.sub("", _RUBY_TEXT.sub("", _OVERRIDE.sub("", body)))
    return body


def _unescaped(text: str) -> str:
    """Only with a semicolon: HTML's looser rule would find a sign in `R&D&notes`."""
    if "&" not in text:
        return text
    import html

    text = _ESCAPE.sub(lambda escape: html.unescape(escape[0]), text)
    return text.replace("\u200e", "").replace("\u200f", "")


def _turns(body: str, cues: int) -> tuple[list[str | None], list[str]]:
    """Each turn's speaker and text."""
    if "<" in body and len(found := _VOICE.split(body)) > 1:
        voices = [" ".join(_unescaped(name or "").split()) or None for name in found[1::3]]
        return [None, *voices], list(map(_unescaped, found[::3]))
    body = _unescaped(body)
    if ">" in body or "\n-" in body or "\n -" in body or "–" in body or "—" in body:
        body = _DASH.sub(_NEW_VOICE + "\n", body)
    names, texts = Labels().split(body, cues)
    return [None, *names], texts


def _draft(stamps: list[str], speakers: list[str | None], turns: list[str]) -> Draft:
    """A piece for each cue, or for each speaker's share of it."""
    body = FENCE.join(turns)
    draft = Draft([], spoken(body.replace(_NEW_VOICE, FENCE)), [], [], [])
    breaks = []
    cue = 0
    for speaker, turn in zip(speakers, turns, strict=True):
        for number, stretch in enumerate(turn.split(_NEW_VOICE)):
            if number:
                speaker = None
                breaks.append(len(draft.times))
            crossed = stretch.count(FENCE)
            draft.times += stamps[cue : cue + crossed + 1]
            draft.speakers += [speaker] * (crossed + 1)
            cue += crossed
    draft.joints = [SPACE] * len(draft.texts)
    for index in breaks:
        draft.joints[index] = BREAK
    if len(draft.texts) > len(stamps):
        draft.drop_silent()
        if len(set(map(id, draft.times))) < len(draft.times):
            _share_cues(draft)
    return draft


def _share_cues(draft: Draft) -> None:
    """Divide the time of a cue among the speakers in it. Their pieces hold the same stamp object."""
    draft.guessed = [False] * len(draft.texts)
    first = 0
    for _, group in groupby(list(draft.times), id):
        stamp, *others = group
        end = first + 1 + len(others)
        if others:
            early, late = stamp_times(stamp)
            unknown = [None] * len(others)
            draft.times[first:end], draft.guessed[first:end] = fill(
                draft.texts[first:end], [early, *unknown], [*unknown, late]
            )
        first = end
