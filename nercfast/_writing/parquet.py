"""Parquet. A piece is batches of Arrow records, so that only compression is left for the end."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from nercfast._extras import require
from nercfast._writing.formats import FIELDS
from nercfast._writing.signatures import PARQUET_KEY
from nercfast._writing.unicode import encode

if TYPE_CHECKING:
    from nercfast._reading import Transcript
    from nercfast._tagging.batch import Batch

pa = require("pyarrow", extra="arrow", purpose="Writing Parquet")

_NOT_TEXT = {
    **dict.fromkeys(["start", "end"], pa.int64()),
    **dict.fromkeys(["score", "start_time", "end_time"], pa.float64()),
    "time_estimated": pa.bool_(),
}
_SCHEMA = pa.schema(
    [(name, _NOT_TEXT.get(name, pa.string())) for name in FIELDS], metadata={PARQUET_KEY: b"1"}
)
_PLACES = ("start_time", "end_time", "time_estimated", "speaker")
_ROW_GROUP_BYTES = 1 << 24

# Arrow imports pandas, if there is one, when it first makes an array. Forked workers share that.
pa.array([])


def render(transcripts: Sequence["Transcript"], batch: "Batch", _continued: bool) -> bytes:
    counts = np.diff(batch.offsets)
    owner = np.repeat(np.arange(len(transcripts)), counts)
    if not len(owner):
        return b""
    texts = [transcript.text for transcript in transcripts]
    spans = zip(owner.tolist(), batch.start.tolist(), batch.end.tolist(), strict=True)
    shift = np.array([transcript._offset for transcript in transcripts], np.int64)[owner]
    columns = {
        "start": batch.start + shift,
        "end": batch.end + shift,
        "label": _strings(batch.labels).take(batch.label_id),
        "text": _strings([texts[index][start:end] for index, start, end in spans]),
        "score": batch.score,
        **_places(transcripts, batch, np.flatnonzero(counts).tolist()),
    }
    for name in ("source", "id", "recording", "channel"):
        columns[name] = _strings([getattr(each, name) for each in transcripts]).take(owner)
    records = pa.record_batch([columns[name] for name in FIELDS], schema=_SCHEMA)
    return bytes(records.serialize().to_pybytes())


def assemble(pieces: Iterable[bytes], file: BinaryIO) -> None:
    parquet = require("pyarrow.parquet", extra="arrow", purpose="Writing Parquet")
    repeating = ["source", "label", "text", "speaker", "recording", "channel"]
    with parquet.ParquetWriter(
        file, _SCHEMA, compression="zstd", use_dictionary=repeating
    ) as writer:
        group, size = [], 0
        for piece in pieces:
            for message in pa.ipc.MessageReader.open_stream(pa.py_buffer(piece)):
                group.append(pa.ipc.read_record_batch(message, _SCHEMA))
            size += len(piece)
            if size >= _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))


def _places(
    transcripts: Sequence["Transcript"], batch: "Batch", with_entities: list[int]
) -> dict[str, Any]:
    count = len(batch.start)
    columns: list[list[Any]] = []
    offsets = batch.offsets.tolist()
    for index in with_entities:
        rows = slice(offsets[index], offsets[index + 1])
        places = transcripts[index]._locate(batch.start[rows], batch.end[rows])
        if places is not None:
            columns = columns or [[None] * count for _ in _PLACES]
            for column, values in zip(columns, places, strict=True):
                column[rows] = values
    if not columns:
        return {name: pa.nulls(count, _SCHEMA.field(name).type) for name in _PLACES}
    return dict(zip(_PLACES, [*columns[:-1], _strings(columns[-1])], strict=True))


def _strings(values: Sequence[str | None]) -> Any:
    try:
        return pa.array(values, pa.string())
    except UnicodeEncodeError:
        return pa.array([value and encode(value) for value in values], pa.string())
