from collections.abc import Sequence

from nercfast._reading import Transcript
from nercfast._tagging.batch import Batch

def count_labels(batch: Batch) -> dict[str, int]:
    """The number of entities of each label that `batch` has any of."""

def format_rows(transcripts: Sequence[Transcript], batch: Batch, *, csv: bool) -> bytes:
    """One line of UTF-8 for each entity of `batch`, which was found in `transcripts`."""
