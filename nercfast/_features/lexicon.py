"""Numbers that say what kind of word each known word is, such as its clusters."""

from collections.abc import Mapping

import numpy as np

from nercfast._model.arrays import as_bytes, key_table
from nercfast._model.parts import WordTable
from nercfast._native.engine import word_key


class Lexicon(WordTable):
    @classmethod
    def build(cls, columns: Mapping[str, Mapping[str, int]]) -> "Lexicon":
        """Values run from 1 to 65535. Words that differ only in case or accents are one word."""
        keyed = [{word_key(w): value for w, value in column.items()} for column in columns.values()]
        keys = sorted(set().union(*keyed))
        table, slots = key_table(np.array(keys, np.uint64))
        values = np.zeros((len(table), len(columns)), np.uint16)
        for index, column in enumerate(keyed):
            values[slots, index] = np.array([column.get(key, 0) for key in keys], np.uint16)
        return cls(tuple(columns), as_bytes(table), as_bytes(values))
