"""One mention of a name, time or sum of money."""

from dataclasses import dataclass


@dataclass(slots=True, unsafe_hash=True)
class Entity:
    """A labelled span: `text[entity.start:entity.end] == entity.text`.

    `score` is the probability that both span and label are right. The other fields come from a
    transcript and are `None` where it has none. Times are in seconds, and `time_estimated` says
    that one of them was interpolated.
    """

    start: int
    end: int
    label: str
    text: str
    score: float
    start_time: float | None = None
    end_time: float | None = None
    time_estimated: bool | None = None
    speaker: str | None = None
    recording: str | None = None
    channel: str | None = None
