"""The closed lists of English words that features use."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


PAPER = {
    "number": _words(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy "
        "eighty ninety"
    ),
    "multiplier": _words(
        "hundred thousand million billion trillion hundreds thousands millions billions trillions"
    ),
    "day": _words("monday tuesday wednesday thursday friday saturday sunday"),
    "month": _words(
        "january february march april may june july august september october november december"
    ),
}

FILLERS = _words("uh um uhm er erm ehm hmm mhm")
