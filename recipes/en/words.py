"""The English lexicon: what is known of each word before any sentence is seen."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from gazetteers.english import Entry
from nercfast._labelled import Sentence
from recipes import lexicon
from recipes.en.spoken import spelled
from recipes.lexicon import Floats, Integers, Vocabulary, fold

SIZE = 200_000

# A word alone or at the head of a name says much more than one further in, such as "of" or "Bank".
CLASSES = ["O", "amount", "PER", "ORG", "LOC", "MISC", "PER+", "ORG+", "LOC+", "MISC+"]


@dataclass(frozen=True)
class Words:
    """The vocabulary with its lexicon columns, as one value a word."""

    vocabulary: Vocabulary
    values: dict[str, Integers]
    priors: Floats
    """The chance of each of `CLASSES`."""

    def columns(self) -> dict[str, dict[str, int]]:
        return {name: self.vocabulary.column(values) for name, values in self.values.items()}

    def spelled_abbreviations(self) -> Iterator[Entry]:
        """Gazetteer entries such as "I B M", whose level says what the abbreviation stands for."""
        kinds = _name_kinds(self.priors).argmax(axis=1)
        named = self.priors[:, 2:].sum(axis=1) > 0.4
        rare = self.vocabulary.ranks[:, 2] > 25_000
        for row in np.flatnonzero(
            (self.values["casing"] > 7) & (self.vocabulary.ranks[:, 2] < 9e4)
        ):
            word = self.vocabulary.words[row].upper()
            if len(word) < 6 and word.replace("&", "").isalpha() and " " in spelled(word):
                level = 2 * (kinds[row] + 1 if named[row] else 0) + (not rare[row])
                yield spelled(word), "letters", int(level)


def describe(sentences: Iterable[Sentence], entries: Iterable[Entry]) -> Words:
    """Learn the columns from the vectors, the name lists and labelled open text."""
    vocabulary = lexicon.read_vocabulary("en_core_web_lg", SIZE)
    common, capital = _brown_clusters(vocabulary)
    evidence = np.hstack([_listed(vocabulary, entries), _paths(common), _paths(capital)])
    counts = lexicon.count_classes(sentences, _class_of)
    priors = lexicon.class_priors(vocabulary, counts, CLASSES, evidence)
    values = {f"cluster{k}": lexicon.clusters(vocabulary, k) for k in (64, 256, 1024)}
    kinds = _name_kinds(priors)
    chances = np.column_stack([priors[:, 1], kinds])
    values |= {
        "usage": np.unique(common, return_inverse=True)[1],
        "name_usage": np.unique(capital, return_inverse=True)[1],
        "casing": lexicon.casing(vocabulary),
        "commonness": lexicon.commonness(vocabulary),
        "prior": lexicon.likeliest(chances, [0.03, 0.1, 0.25, 0.45, 0.65, 0.85]),
        "name_kind": _two_likeliest(priors[:, 2:] / priors[:, 2:].sum(axis=1, keepdims=True)),
        "name_chance": np.digitize(
            kinds.sum(axis=1), [0.005, 0.02, 0.06, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95]
        )
        + 1,
    }
    return Words(vocabulary, values, priors)


def _class_of(label: str, place: int, length: int) -> str:
    if label in ("TIME", "MONEY"):
        return "amount"
    return label if length == 1 or (label == "PER" and place == 0) else f"{label}+"


def _name_kinds(priors: Floats) -> Floats:
    return priors[:, 2:6] + priors[:, 6:]


def _two_likeliest(chances: Floats) -> Integers:
    """The likeliest class with the second, or alone where it is nearly certain."""
    second, first = np.argsort(chances, axis=1)[:, -2:].T
    return first * chances.shape[1] + np.where(chances.max(axis=1) > 0.7, first, second) + 1


def _brown_clusters(vocabulary: Vocabulary) -> tuple[Integers, Integers]:
    """The clusters of each word's commonest form, and of its form with a capital.

    The vectors have one row for "bill" and "Bill". These clusters tell the two apart.
    """
    packed = (files("spacy_lookups_data") / "data/en_lexeme_cluster.json.gz").read_bytes()
    paths: dict[str, int] = json.loads(gzip.decompress(packed))
    forms = [(word, word.capitalize(), word.upper()) for word in vocabulary.words]
    table = np.array([[paths.get(form, 0) for form in three] for three in forms])
    ranks = np.where(table > 0, vocabulary.ranks, 10**9)
    rows = np.arange(len(table))
    return table[rows, ranks.argmin(axis=1)], table[rows, 1 + ranks[:, 1:].argmin(axis=1)]


def _paths(paths: Integers, kept: int = 70) -> Floats:
    """One column for each of the largest Brown clusters, among which are those of names."""
    values, sizes = np.unique(paths, return_counts=True)
    return (paths[:, None] == values[np.argsort(-sizes)[:kept]]).astype(np.float32)


def _listed(vocabulary: Vocabulary, entries: Iterable[Entry]) -> Floats:
    """For each kind of list, whether the word is an entry and at what level."""
    rows = {word: row for row, word in enumerate(vocabulary.words)}
    levels: dict[str, Floats] = {}
    for name, kind, level in entries:
        if " " not in name and (row := rows.get(fold(name))) is not None:
            if kind not in levels:
                levels[kind] = np.zeros(len(rows), np.float32)
            levels[kind][row] = max(levels[kind][row], level + 1)
    table = np.column_stack([levels[kind] for kind in sorted(levels)])
    return np.hstack([table > 0, table / 2], dtype=np.float32)
