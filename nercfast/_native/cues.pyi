def split_cues(text: str, *, numbered: bool) -> tuple[list[tuple[float, float]], list[str]]:
    """Each cue's start and end, and the text in front of the first cue and in each.

    A cue's text begins with the newline of its timing line, and lacks the next cue's id. If
    `numbered`, as in SRT, only a number is an id. Raises `ValueError(number, line)` for a timing
    line that cannot be read.
    """

def split_labels(text: str) -> tuple[list[str], list[str]]:
    """What stands between a newline and a colon, and the text in front of the first and after each.

    A label has 60 characters at most. The colon of a time, a link or a smile ends none.
    """
