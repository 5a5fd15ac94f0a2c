from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nercfast._entity import Entity
from nercfast._model.parts import Model

STAGES: tuple[str, ...]

class Texts:
    """Borrowed strings. None is an empty one, and anything else but a str is a TypeError."""

    def __init__(self, strings: tuple[object, ...] = ()) -> None: ...
    def __len__(self) -> int: ...
    def __getitem__(self, index: int) -> str: ...
    def add_arrow(self, layout: str, buffers: list[Any], first: int, count: int) -> None: ...

class Engine:
    """A checked model, and the caches of the threads that have used it."""

    labels: tuple[str, ...]
    def __init__(
        self, model: Model, min_score: float = 0, recall: float = 0, cache_bytes: int = ...
    ) -> None: ...
    def tag(self, text: str) -> list[Entity]: ...
    def tag_batch(
        self, texts: Texts, threads: int, evidence: bool = False
    ) -> tuple[memoryview, memoryview, memoryview, memoryview, memoryview, memoryview]:
        """Offsets, start, end, label, score, and the terms of each score if they are asked for."""
    def profile(self, texts: Texts) -> tuple[dict[str, float], int, int]:
        """On one thread: each stage's seconds, the tokens, and how many passed the screen."""

class Corpus:
    """The tokens (samples) that a model's last classifier would see."""

    def __init__(self, engine: Engine) -> None: ...
    def __len__(self) -> int: ...
    def add(self, sentences: Iterable[str | Sequence[str]]) -> None:
        """A str is tokenised. A sequence of words gives one sample a word."""
    def places(self) -> tuple[memoryview, memoryview, memoryview, memoryview]:
        """Each text's first sample; each sample's start and end, and whether it follows an edge."""
    def label_value(self, tag: str) -> int: ...
    def set_labels(self, values: NDArray[np.uint32] | None) -> None: ...
    def rows(
        self, bits: int | None, keep: NDArray[np.uint8] | None = None
    ) -> tuple[memoryview, memoryview]:
        """CSR indptr and indices: of a linear table of 2**bits rows, or the paired columns."""
    def values(self, sample: int, offset: int) -> memoryview:
        """Each attribute's value for the token at `offset` from a sample, or 0 if it has none."""

def entities(
    text: str,
    labels: tuple[str, ...],
    start: memoryview,
    end: memoryview,
    label: memoryview,
    score: memoryview,
) -> list[Entity]: ...
def token_spans(text: str) -> list[tuple[int, int]]: ...
def name_key(name: str) -> bytes:
    """The folded tokens, joined by spaces. Empty for a name that is too long to match."""

def word_key(word: str) -> int: ...
def phrase_hash(key: bytes) -> int: ...
def index_names(image: bytes, senses: dict[bytes, int]) -> tuple[memoryview, memoryview]:
    """The senses in the order of a trie's ids, and the filter of its keys."""

def instruction_sets() -> list[str]:
    """Those that this processor has, best first."""

def use_instructions(name: str) -> None: ...
