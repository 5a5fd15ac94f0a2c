"""What the English models know before they see a sentence: the gazetteer and the lexicon."""

from dataclasses import dataclass
from pathlib import Path

from gazetteers import english
from nercfast import Gazetteer
from nercfast._features.lexicon import Lexicon
from recipes.en import corpora, words
from recipes.en.pools import Pools


@dataclass(frozen=True)
class Knowledge:
    gazetteer: Gazetteer
    lexicon: Lexicon
    pools: Pools


def gather(data: Path, wordnet: Path) -> Knowledge:
    entries = [*english.places(data), *english.entries(data, wordnet)]
    documents = corpora.slue(data).training + corpora.wikigold(data)
    for corpus in corpora.SILVER:
        documents += corpora.silver(data, corpus).training
    described = words.describe((s for document in documents for s in document), entries)
    return Knowledge(
        Gazetteer.build([*entries, *words.spelled_abbreviations()]),
        Lexicon.build(described.columns()),
        Pools(data, entries, described),
    )
