"""Years, durations and sums of money as they are said.

The decoder goes from left to right, and sees two words ahead. Listed as a phrase, "two hundred and
fifty dollars" is known for money at its first word.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from num2words import num2words

YEAR, DURATION, MONEY = range(3)

_VAGUE = ["a few", "few", "a couple", "a couple of", "several", "half a", "one and a half"]
_PERIODS = ["seconds", "minutes", "hours", "days", "weeks", "months", "years"]
_CURRENCIES = ["dollars", "dollar", "euros", "euro", "pounds", "bucks"]
_SCALES = ["", " thousand", " million", " billion"]


def amounts() -> Iterator[tuple[str, int]]:
    """Each phrase of several words, and which of the three it is."""
    small = _said(range(1, 100)) + _VAGUE + [f"{n} and a half" for n in _said(range(2, 13))]
    small += [f"{num2words(n)} or {num2words(n + 1)}" for n in range(1, 10)]
    hundreds = [f"{n} hundred" for n in ["a", *small]] + _said(range(105, 1000, 5))
    points = _said([n / 10 for n in range(11, 300) if n % 10])
    uneven = _said([n for n in range(100, 10_000) if n % 100 == 0 or n < 1000])

    for year in [*_said(range(1800, 2061), "year"), *_said(range(2001, 2061))]:
        yield year, YEAR
    for number, period in product(small, _PERIODS):
        yield f"{number} {period}", DURATION
    for number, scale, currency in product(small + hundreds, _SCALES, _CURRENCIES):
        yield f"{number}{scale} {currency}", MONEY
    for number, scale, currency in product(points, _SCALES[2:], _CURRENCIES[::2]):
        yield f"{number}{scale} {currency}", MONEY
    yield from ((f"{number} dollars", MONEY) for number in uneven)
    yield from ((f"{number} cents", MONEY) for number in small)


def _said(numbers: Iterable[float], form: str = "cardinal") -> list[str]:
    """With and without a hyphen and an "and", and with "a hundred" beside "one hundred"."""
    ways = {num2words(number, to=form).replace(",", "") for number in numbers}
    for old, new in ("-", " "), (" and ", " "), ("one hundred", "a hundred"):
        ways |= {way.replace(old, new) for way in ways}
    return sorted(ways)
