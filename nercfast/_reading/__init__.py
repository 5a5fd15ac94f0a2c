"""Reading transcripts as speech-to-text tools write them."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nercfast._reading.text import read_text
from nercfast._reading.transcript import Transcript

if TYPE_CHECKING:
    from nercfast._files import StrPath

__all__ = ["FORMATS", "Transcript", "companions", "is_transcript", "read"]

FORMATS = ("text",)
"""The values of `format`."""


def read(
    path: "StrPath",
    *,
    format: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    asr_model: "StrPath | None" = None,
    asr_language: str | None = None,
) -> Iterator[Transcript]:
    """The transcripts in a file, or in standard input if `path` is "-"."""
    yield Transcript(read_text(path), source=os.fspath(path))


def is_transcript(path: "StrPath") -> bool:
    """Whether a walk through a folder should read this file, judging by names alone."""
    return not os.path.basename(path).startswith(".")


def companions(path: "StrPath") -> list[str]:
    """The other files that `read(path)` takes times or speakers from."""
    return []
