"""The pieces of the gold text that are resampled. They are the same for every system."""

import numpy as np

from nercfast._scoring.corpus import Corpus
from nercfast._scoring.modes import Judged, part_of
from nercfast._scoring.resampling import CORRECT, EDITS, FOUND, GOLD, WIDTH, WORDS
from nercfast._scoring.table import columns_with
from nercfast._scoring.words import Indices

UNITS = ("sentence", "document")

# In characters. A transcript with no sentence ends still has to give many units.
_LONGEST_SENTENCE = 1000


def unit_counts(part: Judged, unit: str) -> Indices:
    """A row of counts for each unit."""
    table, (gold, system) = part
    starts = table.gold.columns_at(_offsets(table.gold.corpus, unit))

    def count(columns: list[int] | Indices) -> Indices:
        return np.bincount(part_of(columns, starts), minlength=len(starts))

    rows = np.zeros((len(starts), WIDTH), np.int64)
    rows[:, WORDS] = count(columns_with(table.counted, "CSD"))
    rows[:, EDITS] = count(columns_with(table.counted, "SDI"))
    rows[:, GOLD] = count([one.first for one in gold])
    rows[:, CORRECT] = count([one.first for one in gold if one.correct])
    rows[:, FOUND] = rows[:, CORRECT] + count([one.first for one in system if not one.correct])
    return rows


def _offsets(gold: Corpus, unit: str) -> list[int]:
    if unit == "document":
        return gold.documents
    return [
        start + at
        for start, text in zip(gold.sentences, gold.texts(gold.sentences), strict=True)
        for at in range(0, len(text) or 1, _LONGEST_SENTENCE)
    ]
