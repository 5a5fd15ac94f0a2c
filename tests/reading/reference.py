"""Plain twins of `nercfast._native.cues`, `layout` and `places`."""

import math
import re
from decimal import Decimal

BLANKS = "[ \t\xa0\ufeff]*"
CLOCK = r"-?(?:[0-9]{1,9}:){0,2}[0-9]{1,9}(?:[.,][0-9]+)?"
TIMING = re.compile(rf"{BLANKS}({CLOCK}){BLANKS}-->{BLANKS}({CLOCK})(?!\S)")
TIME_START = re.compile(rf"{BLANKS}-?[0-9]{{1,18}}(?=([:.,].{{0,39}}))")
SILENCE = re.compile(r"[\0- \s♪♫\ufeff]+")


def clock(text):
    total = Decimal(0)
    for field in text.replace(",", ".").split(":"):
        total = 60 * total + Decimal(field)
    return 0.0 if text.startswith("-") else math.floor(total * 10**6) / 1e6


def is_bad_timing(line):
    found = TIME_START.match(line)
    return found and re.search("[-–—]>|→" if found[1][0] == ":" else "[-–—]{2}>", found[1])


def is_id(line, above, numbered):
    if numbered:
        return re.fullmatch(f"{BLANKS}[0-9]{{1,18}}{BLANKS}", line)
    like_an_id = re.fullmatch(rf"[\w/-]*[0-9][\w/-]*{BLANKS}", line)
    return not above or (re.fullmatch(BLANKS, above) and like_an_id)


def split_cues(text, *, numbered):
    lines = text.split("\n")
    times, cues = [], [[]]
    for at, line in enumerate(lines):
        if found := TIMING.match(line):
            has_lines = len(cues[-1]) > bool(times)
            if has_lines and is_id(lines[at - 1], lines[at - 2] if at > 1 else "", numbered):
                cues[-1].pop()
            times.append((clock(found[1]), clock(found[2])))
            cues.append([""])
        elif is_bad_timing(line):
            raise ValueError(at + 1, line)
        else:
            cues[-1].append(line)
    return times, ["\n".join(cue) for cue in cues]


def split_labels(text):
    found = re.split(r"\n([^\n\0:]{1,60}):(?![0-9/:)])", text)
    return found[1::2], found[::2]


def lay_out(pieces, *, verbatim=False):
    """Each piece is a list of (joint, text, speaker)."""
    text = joint = ""
    starts, ends, turn_starts, speakers = [], [], [], []
    for piece in pieces:
        start = None
        for before, words, speaker in piece:
            spaced = words if verbatim else SILENCE.sub(" ", words)
            bare = spaced if verbatim else spaced.strip(" ")
            leading, trailing = (
                " " * (not verbatim and end == " ") for end in (spaced[:1], spaced[-1:])
            )
            joint = max(joint, before, leading, key=len)
            if not bare:
                continue
            new_turn = speakers[-1:] != [speaker]
            if text:
                text += "\n\n" if new_turn else joint
            if new_turn:
                turn_starts.append(len(text))
                speakers.append(speaker)
            start = len(text) if start is None else start
            text, joint = text + bare, trailing
        starts.append(len(text) if start is None else start)
        ends.append(len(text))
    return text, starts, ends, turn_starts, speakers


def lay_out_cues(turns, speakers):
    pieces = [[]]
    for turn, speaker in zip(turns, speakers, strict=True):
        joint = " "
        for stretch in re.split("([\0\1])", turn):
            if stretch == "\0":
                pieces.append([])
            elif stretch == "\1":
                joint, speaker = "\n\n", None
            else:
                pieces[-1].append((joint, stretch, speaker))
                joint = " "
    return lay_out(pieces)


def time_of(text, timeline, start, end):
    def edge(holds, offset, side):
        piece = max((i for i, first in enumerate(timeline.starts) if first <= holds), default=0)
        left, right = timeline.starts[piece], timeline.ends[piece]
        early, late = timeline.times[piece]
        time, beside = (late, text[offset:right]) if side else (early, text[left:offset])
        inside = time is not None and (len(beside) > 40 or " " in beside or "\n" in beside)
        if inside and None not in (early, late):
            exact = early + max(late - early, 0) * ((offset - left) / max(right - left, 1))
            time = math.floor(1000 * exact + 0.5) / 1000
        return time, inside or piece in timeline.guessed

    (early, guess), (late, other_guess) = edge(start, start, 0), edge(end - 1, end, 1)
    if None not in (early, late) and late < early:
        return early, early, True
    return early, late, None if early is None and late is None else guess or other_guess
