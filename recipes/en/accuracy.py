"""The tables of docs/accuracy.md: `python -m recipes.en.accuracy DATA`."""

from pathlib import Path

from nercfast import Tagger
from recipes.en import benchmarks, corpora
from recipes.en.convention import LABELS, NAMES
from recipes.evaluation import measure


def card_scores(tagger: Tagger, data: Path) -> dict[str, dict[str, float]]:
    written = benchmarks.running_text(corpora.swne(data, "test"))
    sets = {
        "SwNE test, names, written": (written, NAMES),
        "SwNE test, names, recogniser style": (benchmarks.recogniser_style(written), NAMES),
        "SLUE-VoxPopuli, held-out speakers, all labels": (benchmarks.slue_test(data), LABELS),
    }
    scores = {}
    for name, (texts, labels) in sets.items():
        *rates, count = measure(texts, benchmarks.ours(tagger, texts), labels)
        keys = ("precision", "recall", "f1")
        scores[name] = {key: round(rate, 1) for key, rate in zip(keys, rates, strict=True)}
        scores[name]["entities"] = count
    return scores
