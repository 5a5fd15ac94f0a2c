"""Each conclusion of the paper as a bound on one figure, and whether our figure keeps it."""

from typing import NamedTuple

from recipes.paper import published
from recipes.paper.bootstrap import Estimate
from recipes.paper.experiments import Results
from recipes.paper.published import LABELS, NAMES, WINDOWS, WITH_CASE, WITHOUT_CASE

# "Does not help" is read as a gain below this, since no test can show a gain of exactly nothing.
NO_HELP = 1


class Claim(NamedTuple):
    words: str
    figure: str
    paper: float | None
    ours: Estimate
    above: bool = True
    bound: float = 0

    @property
    def verdict(self) -> str:
        sign = 1 if self.above else -1
        kept = [sign * (end - self.bound) > 0 for end in self.ours.interval]
        if all(kept):
            return "holds"
        if not any(kept):
            return "fails"
        return "leans for" if sign * (self.ours.value - self.bound) > 0 else "leans against"


def claims(results: Results) -> list[Claim]:
    return [*_of_attributes(results), *_of_speech(results), *_of_windows(results)]


def _of_attributes(results: Results) -> list[Claim]:
    def gain(
        new: str, old: str, cased: bool, label: str = ""
    ) -> tuple[str, float | None, Estimate]:
        ours = results.with_case if cased else results.without_case
        labels, row = ([label], LABELS.index(label)) if label else (LABELS, -1)
        paper = {name: f1[row] for name, f1 in (WITH_CASE if cased else WITHOUT_CASE).items()}
        paper |= {"Mc": published.BEST_WITH_CASE, "Mnc": published.BEST_WITHOUT_CASE}
        figure = f"{new} − {old}, {'cased' if cased else 'lower case'}" + (label and f", {label}")
        return figure, paper[new] - paper[old], ours[new].f1(labels) - ours[old].f1(labels)

    both = True, False
    return [
        *(Claim("Format attributes help", *gain("M2", "M1", cased)) for cased in both),
        Claim("Parts of speech help with case", *gain("M3", "M2", True)),
        Claim("Parts of speech harm without case", *gain("M3", "M2", False), above=False),
        *(
            Claim(f"{what} do not help", *gain(new, old, cased), above=False, bound=NO_HELP)
            for what, new, old in [("Chunks", "M4", "M3"), ("Head words", "M5", "M4")]
            for cased in both
        ),
        *(Claim("Word classes help", *gain("M6", "M5", cased)) for cased in both),
        *(Claim("Gazetteers help", *gain("M7", "M6", cased)) for cased in both),
        *(
            Claim(f"Gazetteers help with {what}", *gain("M7", "M6", cased, label))
            for what, label in [("people", "PER"), ("places", "LOC")]
            for cased in both
        ),
        Claim("Less is more", *gain("Mc", "M7", True)),
        Claim("Less is more", *gain("Mnc", "M7", False)),
    ]


def _of_speech(results: Results) -> list[Claim]:
    text, cased = results.clean_text.f1(), results.with_case["Mc"]
    lower, curve = results.without_case["Mnc"].f1(), results.curve
    with_case = published.CLEAN_TEXT - published.BEST_WITH_CASE
    without_case = published.CLEAN_TEXT - published.BEST_WITHOUT_CASE
    return [
        Claim("Speech is harder than text", "text − cased speech", with_case, text - cased.f1()),
        Claim(
            "Speech is within 5 points of text",
            *("text − cased speech", with_case, text - cased.f1()),
            above=False,
            bound=5,
        ),
        Claim(
            "Without case, within 9 points",
            *("text − lower-case speech", without_case, text - lower),
            above=False,
            bound=9,
        ),
        Claim("Losing case harms", "Mc − Mnc", without_case - with_case, cased.f1() - lower),
        Claim(
            "Text is poor training for speech",
            *("trained on text − on speech", published.TEXT_ON_SPEECH[-1]),
            results.text_on_speech.f1(NAMES) - cased.f1(NAMES),
            above=False,
        ),
        Claim("About 3,000 entities give over 60", "Mnc, all our data", None, lower, bound=60),
        Claim("More data keeps helping", "all − 75% of it", None, lower - curve[75].f1()),
    ]


def _of_windows(results: Results) -> list[Claim]:
    def gain(new: int, old: int, label: str = "") -> tuple[str, float, Estimate]:
        labels, row = ([label], LABELS.index(label)) if label else (LABELS, -1)
        ours = results.windows[new].f1(labels) - results.windows[old].f1(labels)
        figure = f"±{new} − ±{old}" + (label and f", {label}")
        return figure, WINDOWS[new][row] - WINDOWS[old][row], ours

    return [
        *(Claim("A window of ±2 is best", *gain(2, other)) for other in (1, 3, 4)),
        *(Claim("Long entities need context", *gain(4, 1, label)) for label in ("MONEY", "TIME")),
        *(Claim("Names do not", *gain(4, 1, label), above=False, bound=NO_HELP) for label in NAMES),
    ]
