"""Years, durations and sums of money as they are said.

The decoder goes from left to right, and sees two words ahead. Listed as a phrase, "two hundred and
fifty dollars" is known for money at its first word.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from num2words import num2words

YEAR, DURATION, MONEY, MONEY_OR_WEIGHT = range(4)

_VAGUE = ["a few", "few", "a couple", "a couple of", "several", "half a", "one and a half"]
_PERIODS = ["seconds", "minutes", "hours", "days", "weeks", "months", "years"]
_CURRENCIES = ["dollars", "dollar", "euros", "euro", "bucks"]
_COINS = ["cents", "cent", "pence", "quid", "grand"]
_SCALES = ["", " thousand", " million", " billion"]
_ROUND = [*range(1, 11), 12, 14, 15, 18, 20, 30, 40, 60, 90]
_ROUGHLY = [
    f"{times}{scale}"
    for scale in ("hundreds", "thousands", "millions", "billions")
    for times in ("", "tens of ", "hundreds of ", f"{scale} and ")
]


def amounts() -> Iterator[tuple[str, int]]:
    """Each phrase of several words, and which of the four it is."""
    small = _said(range(1, 100)) + _VAGUE + [f"{n} and a half" for n in _said(range(2, 13))]
    small += [f"{num2words(n)} or {num2words(n + 1)}" for n in range(1, 10)]
    ranges = [f"{num2words(a)} to {num2words(b)}" for a, b in combinations(_ROUND, 2)]
    hundreds = [f"{n} hundred" for n in ["a", *small]] + _said(range(105, 1000, 5))
    points = _said([n / 10 for n in range(11, 300) if n % 10])
    uneven = _said([n for n in range(100, 10_000) if n % 100 == 0 or n < 1000])

    for year in [*_said(range(1800, 2061), "year"), *_said(range(2001, 2061))]:
        yield year, YEAR
    for number, period in product(small, _PERIODS):
        yield f"{number} {period}", DURATION
    for number, period in product(ranges, _PERIODS):
        yield f"{number} {period}", DURATION
    for number, sort in product(small + ranges, ["business", "working"]):
        yield f"{number} {sort} days", DURATION
    for number, scale in product(["a", *small, *hundreds], _SCALES):
        yield from ((f"{number}{scale} {currency}", MONEY) for currency in _CURRENCIES)
        yield f"{number}{scale} pounds", MONEY if scale in _SCALES[2:] else MONEY_OR_WEIGHT
    for number, currency in product(_ROUGHLY, ["dollars", "euros", "euro", "pounds"]):
        yield f"{number} of {currency}", MONEY
    for number, scale, currency in product(points, _SCALES[2:], _CURRENCIES[::2]):
        yield f"{number}{scale} {currency}", MONEY
    yield from ((f"{number} dollars", MONEY) for number in uneven)
    yield from ((f"{number} {coin}", MONEY) for number, coin in product(small, _COINS))


def _said(numbers: Iterable[float], form: str = "cardinal") -> list[str]:
    """With and without a hyphen and an "and", and with "a hundred" beside "one hundred"."""
    ways = {num2words(number, to=form).replace(",", "") for number in numbers}
    for old, new in ("-", " "), (" and ", " "), ("one hundred", "a hundred"):
        ways |= {way.replace(old, new) for way in ways}
    return sorted(ways)
