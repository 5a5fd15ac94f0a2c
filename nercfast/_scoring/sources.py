"""Where the two sides come from: files, folders, memory or a tagger."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from nercfast._errors import InputError, UsageError
from nercfast._files import StrPath
from nercfast._labelled import Document, Sentence, Span
from nercfast._reading import Transcript, companions, is_transcript, read
from nercfast._reading.labelled import labelled_format, parse_labelled
from nercfast._reading.labelled_columns import sentence_of
from nercfast._reading.labelled_json import sentence_from
from nercfast._reading.text import read_text
from nercfast._scoring.corpus import Corpus, corpus_of

if TYPE_CHECKING:
    from nercfast._tagging.tagger import Tagger

Source = StrPath | Iterable[object]


def paired(gold: Source, system: Source | None) -> list[tuple[Source, Source | None]]:
    """The pair itself, or the files of two folders that have the same name but for extensions."""
    if gold == "-" and system == "-":
        raise UsageError("Only one side can come from standard input. Give the other as a file.")
    gold_files, system_files = _files(gold), _files(system)
    if gold_files is None and system_files is None:
        return [(gold, system)]
    if gold_files is not None and system is None:
        return [(path, None) for path in gold_files.values()]
    if gold_files is None or system_files is None:
        raise UsageError("One side is a folder and the other is not. Give two folders, or none.")
    # A score of the files that happen to pair would pass for a score of them all.
    for files, others, folder in (
        (gold_files, system_files, system),
        (system_files, gold_files, gold),
    ):
        if alone := [path for name, path in files.items() if name not in others]:
            more = f", nor for {len(alone) - 1} more" if len(alone) > 1 else ""
            raise InputError(
                f"{alone[0]}: {folder} has no file of this name{more}. "
                "Add what is missing (an empty file, if nothing was heard) or move this one away."
            )
    return [(path, system_files[name]) for name, path in gold_files.items()]


def labelled(source: Source, role: str) -> Corpus:
    """A labelled file, or documents in memory, which `role` then names."""
    if not isinstance(source, str | os.PathLike):
        documents = [_document(item, f"{role}[{i}]") for i, item in enumerate(source)]
        return corpus_of(role, documents, tokenised=True)
    text = read_text(source)
    tokenised = labelled_format(text) == "conll"
    try:
        return corpus_of(os.fspath(source), parse_labelled(text, source), tokenised=tokenised)
    except InputError as error:
        if role == "gold":
            raise
        raise InputError(
            f"{error} The system's file needs all its words with their tags, as from "
            "`nercfast tag --to conll`. To tag a bare transcript first, give a model (-m en)."
        ) from None


def transcribed(source: Source, options: Mapping[str, Any]) -> Corpus:
    """The words of a transcript file, or of texts in memory, with no entities yet."""
    documents: list[list[str]] = []
    begun: dict[object, list[str]] = {}  # The parts of two channels may take turns.
    for item in read(source, **options) if isinstance(source, str | os.PathLike) else source:
        if not isinstance(item, str | Transcript):
            raise UsageError(f"A model tags a str or a Transcript, and {item!r:.40} is neither.")
        part = Transcript(item) if isinstance(item, str) else item
        key = (part.source, part.id, part.recording, part.channel)
        if not (part._offset and key in begun):
            documents.append([])
            begun[key] = documents[-1]
        begun[key].append(part.text)
    whole = ([Sentence("".join(parts))] for parts in documents)
    return corpus_of("system", whole, tokenised=False)


def lowered(corpus: Corpus) -> Corpus:
    """The words in lower case, which can move them, and so without their entities."""
    return corpus.with_sentences(Sentence(text.lower()) for text in corpus.texts(corpus.sentences))


def tagged_by_token(corpus: Corpus, tagger: "Tagger") -> Corpus:
    sentences = map(str.split, corpus.texts(corpus.sentences))
    return corpus.with_sentences(sentence_of(one, tagger.tag_tokens(one)) for one in sentences)


def tagged_as_text(corpus: Corpus, tagger: "Tagger", threads: int | None) -> Corpus:
    batch = tagger.tag_batch(corpus.texts(corpus.documents), threads=threads)
    shifts = np.repeat(corpus.documents, np.diff(batch.offsets))
    starts, ends = (batch.start + shifts).tolist(), (batch.end + shifts).tolist()
    labels = [batch.labels[i] for i in batch.label_id.tolist()]
    return replace(corpus, spans=list(map(Span, starts, ends, labels)))


def _document(item: object, where: str) -> Document:
    # A tuple that starts with a text is one sentence, in the form of spaCy's training examples.
    many = isinstance(item, list | tuple) and not (item and isinstance(item[0], str))
    parts = item if many and isinstance(item, list | tuple) else [item]
    return [part if isinstance(part, Sentence) else sentence_from(part, where) for part in parts]


def _files(source: Source | None) -> dict[Path, Path] | None:
    """The files below a folder, by their place in it less extensions. None for any other source."""
    if not isinstance(source, str | os.PathLike) or source == "-" or not os.path.isdir(source):
        return None
    paths = [
        path
        for path in sorted(Path(source).rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(source).parts)
        and not path.name.endswith(".wer_tag.json")
        and (is_transcript(path) or path.suffix in (".iob", ".iob2", ".bio"))
    ]
    helpers = {Path(other) for path in paths for other in companions(path)}
    files: dict[Path, Path] = {}
    for path in (path for path in paths if path not in helpers):
        name = path.relative_to(source).with_name(Path(path.name.removesuffix(".gz")).stem)
        if files.setdefault(name, path) != path:
            raise InputError(
                f"{path}: has the same name as {files[name].name}, and files are paired by name. "
                "Move one of them away."
            )
    if not files:
        raise InputError(f"{source}: the folder holds no file to score. Check the path.")
    return files
