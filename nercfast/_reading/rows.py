"""Tables of any kind: which column is which, and a transcript for each row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from nercfast._errors import InputError
from nercfast._reading.parts import Track, tracks
from nercfast._reading.pieces import BREAK, SPACE, Piece, assemble, label
from nercfast._reading.source import Source, shown
from nercfast._reading.timeline import Interval
from nercfast._reading.times import lasting, seconds
from nercfast._reading.transcript import Transcript

TEXT_NAMES = (
    "text",
    "transcript",
    "transcription",
    "utterance",
    "sentence",
    "content",
    "pred_text",
)
_ID_NAMES = ("id", "utterance_id", "utt_id", "uid", "key")
_OTHER_NAMES = {
    "start": ("start", "start_time", "start_s", "start_ms", "begin", "begin_time", "offset"),
    "end": ("end", "end_time", "end_s", "end_ms", "stop"),
    "duration": ("duration",),
    "speaker": ("speaker", "speaker_name", "speaker_id", "speaker_label"),
    "recording": ("recording", "recording_id", "audio_filepath"),
    "channel": ("channel", "channel_id"),
}
_FILE_NAMES = ("audio_filepath", "file", "filename", "file_name", "path")
_GAPS = re.compile(r"(?<=[a-z])(?=[A-Z])|[\s-]+")


class Columns(NamedTuple):
    """The name of each column that is read."""

    text: str
    id: str | None
    start: str | None
    end: str | None
    duration: str | None
    speaker: str | None
    recording: str | None
    channel: str | None


Row = tuple[int, Columns, Mapping[str, Any]]
"""A row's number from 1, its columns and its cells."""


def plain_name(name: str) -> str:
    """`start_time` for `Start Time` or `startTime`."""
    return _GAPS.sub("_", name.strip()).lower()


def find_columns(source: Source, names: Sequence[str]) -> Columns:
    plain = {plain_name(name): name for name in reversed(names)}

    def given(wanted: str, option: str) -> str:
        if wanted in names or plain_name(wanted) in plain:
            return wanted if wanted in names else plain[plain_name(wanted)]
        raise source.error(
            f"there is no column {wanted!r}, only {listed(names)}. Name one of those with {option}."
        )

    def first(known: Iterable[str]) -> str | None:
        return next((plain[name] for name in known if name in plain), None)

    options = source.options
    texts = [plain["text"]] if "text" in plain else [plain[n] for n in TEXT_NAMES if n in plain]
    if options.text_column is not None:
        texts = [given(options.text_column, "--text-column")]
    elif len(texts) != 1:
        found = f"any of {listed(texts)} may be" if texts else f"none of {listed(names)} looks like"
        raise source.error(
            f"{found} the text. Name its column, in the header or with --text-column."
        )
    others = {role: first(known) for role, known in _OTHER_NAMES.items()}
    if options.id_column is not None:
        key: str | None = given(options.id_column, "--id-column")
    else:
        free = [n for n in reversed(plain) if n.endswith("_id") and plain[n] not in others.values()]
        key = first([*_ID_NAMES, *free, *_FILE_NAMES])
    return Columns(texts[0], key, **others)


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(shown, names[:12])) + (", ..." if len(names) > 12 else "")


def row_transcripts(source: Source, rows: Iterable[Row]) -> Iterator[Transcript]:
    """Timed rows with no id are the segments of a recording. Any other row stands alone."""
    rows = iter(rows)
    sample = list(islice(rows, 100))
    if not sample:
        return
    per_second = _units_per_second(source, sample)
    _, columns, _ = sample[0]
    if columns.id is None and columns.start and per_second:
        yield from tracks(source.name, _segments(source, chain(sample, rows), per_second))
        return
    for row in chain(sample, rows):
        number, columns, cells = row
        text = _text(source, row)
        start, end = _times(source, row, per_second) if per_second else (None, None)
        speaker = label(cells.get(columns.speaker)) if columns.speaker else None
        if start is None and end is None and speaker is None:
            transcript = Transcript(text, source=source.name)
        else:
            transcript = assemble(source.name, [(SPACE, text, start, end, speaker)], verbatim=True)
        transcript.id = _name(cells, columns.id) if columns.id else str(number)
        transcript.recording = _name(cells, columns.recording)
        transcript.channel = _name(cells, columns.channel)
        yield transcript


def _segments(
    source: Source, rows: Iterable[Row], per_second: int
) -> Iterator[tuple[Track, Piece]]:
    latest = 0.0
    for row in rows:
        _, columns, cells = row
        start, end = _times(source, row, per_second)
        # Where the clock goes back, the row does not go on from the one before.
        joint = BREAK if start is not None and start < latest else SPACE
        latest = latest if start is None else start
        track = _name(cells, columns.recording), _name(cells, columns.channel)
        yield track, (joint, _text(source, row), start, end, _name(cells, columns.speaker))


def _name(cells: Mapping[str, Any], column: str | None) -> str | None:
    name = label(cells.get(column)) if column else None
    # The query of a link to a recording is often a signature that opens it.
    return name.partition("?")[0] if name and "://" in name else name


def _text(source: Source, row: Row) -> str:
    number, columns, cells = row
    text = cells.get(columns.text)
    if isinstance(text, str):
        return text
    if isinstance(text, list | dict | bytes):
        raise source.error(
            f"in row {number}, {columns.text!r} holds a {type(text).__name__}, not text. "
            "Name a column of text with --text-column."
        )
    return label(text) or ""


def _times(source: Source, row: Row, per_second: int) -> Interval:
    number, columns, cells = row
    try:
        start = seconds(cells.get(columns.start), per_second) if columns.start else None
        if columns.end:
            return start, seconds(cells.get(columns.end), per_second)
        duration = seconds(cells.get(columns.duration), per_second) if columns.duration else None
    except ValueError as error:
        raise source.error(
            f"in row {number}, {error}. Write it as the rows before do, or leave it empty."
        ) from None
    if not columns.start and duration is not None and columns.recording:
        start = 0.0  # A manifest's row with no offset is the whole recording.
    return lasting(start, duration)


def _units_per_second(source: Source, sample: list[Row]) -> int:
    """1, or 1000 for milliseconds, or 0 if the rows hold no times, or only dates.

    Whisper writes milliseconds under the names that others give to seconds. The two are far apart:
    a word takes some 300 of the one, and never 30 of the other.
    """
    _, columns, _ = sample[0]
    if not any(_is_timed(source, row) for row in sample):
        return 0
    if columns.start and plain_name(columns.start).endswith("_ms"):
        return 1000
    paces = []
    for row in sample:
        start, end = _times(source, row, 1)
        if start is not None and end is not None:
            if start % 1 or end % 1 or ":" in str(row[2].get(columns.start or "")):
                return 1
            paces.append((end - start) / (_text(source, row).strip().count(" ") + 1))
    return 1000 if paces and sorted(paces)[len(paces) // 2] >= 30 else 1


def _is_timed(source: Source, row: Row) -> bool:
    try:
        return _times(source, row, 1) != (None, None)
    except InputError:
        return False
