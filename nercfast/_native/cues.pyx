# cython: boundscheck=False, wraparound=False, cdivision=True
"""Finding the cues of SRT and WebVTT, and what may be speakers' labels, a line at a time."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_FindChar, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport int64_t


cdef struct Line:
    int kind
    void* data
    Py_ssize_t at
    Py_ssize_t end


cdef enum:
    LONGEST_LABEL = 60


cdef inline Py_UCS4 _peek(Line* line) noexcept:
    return PyUnicode_READ(line.kind, line.data, line.at) if line.at < line.end else "\n"


cdef inline bint _take(Line* line, Py_UCS4 wanted) noexcept:
    if _peek(line) != wanted:
        return False
    line.at += 1
    return True


cdef inline void _skip_blanks(Line* line) noexcept:
    while _peek(line) in " \t\xa0\ufeff":
        line.at += 1


cdef inline bint _is_digit(Py_UCS4 character) noexcept:
    return "0" <= character <= "9"


cdef inline int64_t _number(Line* line, int most_digits) noexcept:
    """-1 if there are no digits, or too many."""
    cdef int64_t value = 0
    cdef int digits = 0
    while _is_digit(_peek(line)):
        if digits == most_digits:
            return -1
        value = 10 * value + (<int>_peek(line) - 48)
        digits += 1
        line.at += 1
    return value if digits else -1


cdef double _clock(Line* line) noexcept:
    """Seconds, cut at the microsecond, or -1. Shifted subtitles have times below 0, which are 0."""
    cdef int64_t whole = 0, field, fraction = 0, unit = 100_000
    cdef int fields = 0
    _skip_blanks(line)
    cdef bint negative = _take(line, "-")
    while fields == 0 or (fields < 3 and _take(line, ":")):
        field = _number(line, 9)
        if field < 0:
            return -1
        whole = 60 * whole + field
        fields += 1
    if _take(line, ",") or _take(line, "."):
        if not _is_digit(_peek(line)):
            return -1
        while _is_digit(_peek(line)):
            fraction += unit * (<int>_peek(line) - 48)
            unit //= 10
            line.at += 1
    return 0 if negative else (1_000_000 * whole + fraction) / 1e6


cdef inline bint _arrow(Line* line) noexcept:
    _skip_blanks(line)
    return _take(line, "-") and _take(line, "-") and _take(line, ">")


cdef tuple _timing(Line line):
    cdef double start = _clock(&line), end
    if start < 0 or not _arrow(&line):
        return None
    end = _clock(&line)
    return (start, end) if end >= 0 and _peek(&line).isspace() else None


cdef bint _is_bad_timing(Line line) noexcept:
    """Whether the line starts as a time does, and soon has an arrow of any kind."""
    _skip_blanks(&line)
    _take(&line, "-")
    if _number(&line, 18) < 0 or _peek(&line) not in ":.,":
        return False
    cdef bint has_colon = _peek(&line) == ":"
    cdef int dashes = 0
    line.end = min(line.end, line.at + 40)
    while line.at < line.end:
        if _peek(&line) == ">" and dashes >= 2 - has_colon or _peek(&line) == "→" and has_colon:
            return True
        dashes = dashes + 1 if _peek(&line) in "-–—" else 0
        line.at += 1
    return False


cdef bint _is_id(Line line, Line above, bint numbered) noexcept:
    """Whether the line in front of a timing line names the cue."""
    if numbered:
        _skip_blanks(&line)
        if _number(&line, 18) < 0:
            return False
    elif above.at >= above.end:
        return True
    else:
        # YouTube's line of one space is not blank: what follows it must look like an id.
        _skip_blanks(&above)
        if above.at < above.end or not _skip_code(&line):
            return False
    _skip_blanks(&line)
    return line.at == line.end


cdef bint _skip_code(Line* line) noexcept:
    cdef bint has_digit = False
    while _peek(line).isalnum() or _peek(line) in "_/-":
        has_digit |= _is_digit(_peek(line))
        line.at += 1
    return has_digit


def split_cues(str text not None, *, bint numbered):
    cdef Py_ssize_t size = len(text), first = 0, number = 0
    cdef Line line = Line(PyUnicode_KIND(text), PyUnicode_DATA(text), 0, -1)
    cdef Line last = line, above = line
    cdef list times = [], texts = []
    cdef tuple timing
    cdef bint has_id
    while line.end < size:
        above, last = last, line
        line.at = line.end + 1
        line.end = PyUnicode_FindChar(text, "\n", line.at, size, 1)
        if line.end < 0:
            line.end = size
        number += 1
        timing = _timing(line)
        if timing is not None:
            has_id = first <= last.at <= last.end and _is_id(last, above, numbered)
            texts.append(text[first : max(first, last.at - 1 if has_id else last.end)])
            times.append(timing)
            first = line.end
        elif _is_bad_timing(line):
            raise ValueError(number, text[line.at : line.end])
    texts.append(text[first:])
    return times, texts


def split_labels(str text not None):
    cdef Py_ssize_t size = len(text), first = 0, colon = -1, at
    cdef int kind = PyUnicode_KIND(text)
    cdef void* data = PyUnicode_DATA(text)
    cdef list labels = [], texts = []
    while (colon := PyUnicode_FindChar(text, ":", colon + 1, size, 1)) >= 0:
        if colon + 1 < size and PyUnicode_READ(kind, data, colon + 1) in "0123456789/:)":
            continue
        for at in range(colon - 1, max(colon - LONGEST_LABEL - 2, -1), -1):
            if PyUnicode_READ(kind, data, at) in "\n\0:":
                if PyUnicode_READ(kind, data, at) == "\n" and at + 1 < colon:
                    texts.append(text[first:at])
                    labels.append(text[at + 1 : colon])
                    first = colon + 1
                break
    texts.append(text[first:])
    return labels, texts
