"""Captions that show a sentence once for each word, with that word underlined.

Whisper and WhisperX write them with `--highlight_words`.
"""

from itertools import pairwise

_SAMPLE = 24


def is_highlighted(texts: list[str]) -> bool:
    """Judged from the first cues."""
    sample = texts[:_SAMPLE]
    return "<u>" in "".join(sample) and any(
        _plain(before) == _plain(text) and 0 <= before.find("<u>") < text.find("<u>")
        for before, text in pairwise(sample)
    )


def highlighted(texts: list[str]) -> list[str]:
    """Each cue's own word. Words that are never underlined go with a neighbour."""
    own = [""] * len(texts)
    sentence = ""
    done = latest = 0  # How much of the sentence has been given out, and to which cue last.
    for cue, text in enumerate(texts):
        end = text.find("</u>") - len("<u>")
        if _plain(text) != sentence or 0 <= end <= done:
            own[latest] += sentence[done:]
            sentence, done, latest = _plain(text), 0, cue
        if end > done:
            own[cue], done, latest = sentence[done:end], end, cue
    own[latest] += sentence[done:]
    return own


def _plain(text: str) -> str:
    return text.replace("<u>", "").replace("</u>", "").rstrip()
