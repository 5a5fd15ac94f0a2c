# cython: cdivision=True
"""From spans of a transcript's text to their times and speakers."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.math cimport floor


cdef enum:
    LONGEST_WORD = 40


cdef Py_ssize_t _holder(list starts, Py_ssize_t offset, Py_ssize_t low) except -1:
    """The last index from `low` that starts at or before `offset`, or else `low`."""
    cdef Py_ssize_t high = len(starts), middle
    while high - low > 1:
        middle = (low + high) // 2
        if <Py_ssize_t>starts[middle] <= offset:
            low = middle
        else:
            high = middle
    return low


cdef bint _has_words(str text, Py_ssize_t first, Py_ssize_t end) noexcept:
    """What touches a span with no space between, such as a comma, is part of its spoken word."""
    cdef Py_ssize_t at
    if end - first > LONGEST_WORD:
        return True
    for at in range(max(first, 0), min(end, len(text))):
        if PyUnicode_READ(PyUnicode_KIND(text), PyUnicode_DATA(text), at) in " \n":
            return True
    return False


cdef inline double _between(double early, double late, double part, double whole) noexcept:
    """To the millisecond: more digits would claim a precision that an estimate lacks."""
    return floor(1000 * (early + max(late - early, 0) * (part / max(whole, 1))) + 0.5) / 1000


def times_of(str text not None, timeline, list span_starts not None, list span_ends not None):
    cdef list starts = timeline.starts, ends = timeline.ends, times = timeline.times
    cdef list start_times = [], end_times = [], estimates = []
    cdef Py_ssize_t start, end, first, last, left, right
    cdef bint estimated
    guessed = timeline.guessed
    for start, end in zip(span_starts, span_ends, strict=True):
        first = last = _holder(starts, start, 0)
        left, right = starts[first], ends[first]
        if end > right:
            last = _holder(starts, end - 1, first)
        estimated = bool(guessed) and (first in guessed or last in guessed)

        early, late = times[first]
        start_time = early
        if early is not None and _has_words(text, left, start):
            estimated = True
            if late is not None:
                start_time = _between(early, late, start - left, right - left)

        left, right = starts[last], ends[last]
        early, late = times[last]
        end_time = late
        if late is not None and _has_words(text, end, right):
            estimated = True
            if early is not None:
                end_time = _between(early, late, end - left, right - left)

        # Cues and words may overlap in time, or stand out of order.
        if start_time is not None and end_time is not None and end_time < start_time:
            end_time, estimated = start_time, True
        start_times.append(start_time)
        end_times.append(end_time)
        estimates.append(None if start_time is None and end_time is None else estimated)
    return start_times, end_times, estimates


def speakers_at(list turn_starts not None, list speakers not None, list offsets not None):
    return [speakers[_holder(turn_starts, offset, 0)] for offset in offsets]
