"""Every training run behind the paper's tables."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from recipes.paper import published
from recipes.paper.bootstrap import Outcome
from recipes.paper.corpora import Corpora, Split, folds, share
from recipes.paper.models import (
    Design,
    SyntaxScores,
    syntax_scores,
    syntax_taggers,
    tagged,
    trained,
)

SHARES = (5, 10, 25, 50, 75)
BEST_WITH_CASE, BEST_WITHOUT_CASE = Design("Mc", False), Design("Mnc", True)


class Results(NamedTuple):
    with_case: dict[str, Outcome]
    without_case: dict[str, Outcome]
    windows: dict[int, Outcome]
    curve: dict[int, Outcome]
    """By the percentage of the training dialogues."""
    clean_text: Outcome
    text_on_speech: Outcome
    syntax: dict[bool, SyntaxScores]
    """By whether case was left out."""


def run_all(corpora: Corpora, say: Callable[[str], None]) -> Results:
    train, test, text, syntax, syntax_test = corpora

    def run(design: Design, splits: Iterable[Split], corpus: str, note: str) -> Outcome:
        gold, found = [], []
        for seen, unseen in splits:
            gold += unseen
            found += tagged(trained(design, seen, syntax), unseen)
        outcome = Outcome.of(corpus, gold, found)
        case = "lower case" if design.lowercase else "cased"
        say(f"{design.features}, {case}, ±{design.window}, {note}: F1 {outcome.f1().value:.1f}")
        return outcome

    def on_speech(design: Design, percent: int = 100) -> Outcome:
        return run(design, [(share(train, percent), test)], "speech", f"{percent}% of speech")

    def family(best: Design) -> dict[str, Outcome]:
        names = *published.WITH_CASE, best.features
        return {name: on_speech(best._replace(features=name)) for name in names}

    with_case, without_case = family(BEST_WITH_CASE), family(BEST_WITHOUT_CASE)
    best = without_case[BEST_WITHOUT_CASE.features]
    designs = {width: BEST_WITHOUT_CASE._replace(window=width) for width in published.WINDOWS}
    return Results(
        with_case,
        without_case,
        {width: best if d == BEST_WITHOUT_CASE else on_speech(d) for width, d in designs.items()},
        {percent: on_speech(BEST_WITHOUT_CASE, percent) for percent in SHARES} | {100: best},
        run(BEST_WITH_CASE, folds(text), "text", "clean text"),
        run(BEST_WITH_CASE, [(text, test)], "speech", "text on speech"),
        {
            lowercase: syntax_scores(syntax_taggers(syntax, lowercase), syntax_test)
            for lowercase in (False, True)
        },
    )
