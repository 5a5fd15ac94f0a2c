"""The entities that spaCy's pipelines find."""

from collections.abc import Sequence

from recipes.cache import cached

Entities = list[tuple[int, int, str]]


def spacy_entities(pipeline: str, texts: Sequence[str]) -> list[Entities]:
    """Each text's entities, with the pipeline's own labels and extents."""

    def tag() -> list[Entities]:
        import spacy

        documents = spacy.load(pipeline, enable=["ner"]).pipe(texts)
        return [[(e.start_char, e.end_char, e.label_) for e in each.ents] for each in documents]

    return cached(pipeline, repr(list(texts)).encode(), tag)
