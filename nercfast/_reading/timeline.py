"""When each part of a text was spoken."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol

Interval = tuple[float | None, float | None]


class Times(Protocol):
    """Start and end in seconds of each piece. A reader may put off parsing them until asked."""

    def __getitem__(self, piece: int, /) -> Interval: ...


@dataclass(slots=True)
class Timeline:
    """The timed pieces of a text, in order: words, cues or whole utterances.

    Piece `i` is `text[starts[i]:ends[i]]`, and the times of those in `guessed` were interpolated.
    """

    starts: Sequence[int]
    ends: Sequence[int]
    times: Times
    guessed: Container[int] = ()

    def span(self, text: str, start: int, end: int) -> tuple[float | None, float | None, bool]:
        """Start time, end time and whether either is an estimate, for `text[start:end]`.

        Inside a piece, time is shared out by characters. What touches the span with no space
        between, such as a quote or a comma, is part of the same spoken word and takes no time.
        """
        starts, ends = self.starts, self.ends
        first = max(bisect_right(starts, start) - 1, 0)
        last = first if end <= ends[first] else max(bisect_left(starts, end) - 1, 0)
        estimated = first in self.guessed or last in self.guessed

        left, right = starts[first], ends[first]
        early, late = self.times[first]
        start_time = early
        if early is not None and text.rfind(" ", left, start) >= 0:
            estimated = True
            if late is not None:
                start_time = between(early, late, (start - left) / (right - left or 1))

        if last != first:
            left, right = starts[last], ends[last]
            early, late = self.times[last]
        end_time = late
        if late is not None and text.find(" ", end, right) >= 0:
            estimated = True
            if early is not None:
                end_time = between(early, late, (end - left) / (right - left))

        # Cues and words may overlap in time, or stand out of order.
        if start_time is not None and end_time is not None and end_time < start_time:
            return start_time, start_time, True
        return start_time, end_time, estimated


def between(early: float, late: float, share: float) -> float:
    """To the millisecond: more digits would claim a precision that an estimate lacks."""
    return (1000 * (early + (late - early) * share) + 0.5) // 1 / 1000
