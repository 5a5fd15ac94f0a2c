# cython: boundscheck=False, wraparound=False
"""Laying pieces of speech out as one text, and noting where each piece and turn lies in it."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport (
    PyUnicode_DATA,
    PyUnicode_FindChar,
    PyUnicode_FromKindAndData,
    PyUnicode_KIND,
    PyUnicode_READ,
    PyUnicode_WRITE,
)
from libc.stdint cimport uint8_t, uint16_t, uint32_t

cimport cython

ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t

# A joint is known by its length.
cdef enum:
    GLUE, SPACE, BREAK


cdef inline bint _is_silent(Py_UCS4 character) noexcept:
    if character < 0x85:
        return character <= " "
    return character.isspace() or character in "♪♫\ufeff"


cdef Py_ssize_t _squeeze(const Unit* text, Py_ssize_t size, Unit* out) noexcept:
    """Copy with single spaces. The loop has no branch on what ASCII text holds."""
    cdef Py_ssize_t at, count = 0
    cdef bint silent, after_silence = False
    cdef Unit unit
    for at in range(size):
        unit = text[at]
        if unit >= 0x85 and _is_silent(unit):
            unit = 32
        silent = unit <= 32
        out[count] = max(unit, <Unit>32)
        count += not (silent & after_silence)
        after_silence = silent
    return count


@cython.final
cdef class Layout:
    cdef readonly str text
    cdef readonly list starts, ends, turn_starts, speakers
    cdef str _source
    cdef object _speaker
    cdef int _kind
    cdef void* _out
    cdef Py_ssize_t _size
    cdef Py_ssize_t _piece_start  # -1 until the piece has a word.
    cdef int _joint  # The widest one since the last word.

    def __dealloc__(self):
        PyMem_Free(self._out)

    cdef int _open(self, str source, Py_ssize_t joints) except -1:
        self.starts, self.ends, self.turn_starts, self.speakers = [], [], [], []
        self._source, self._kind, self._piece_start = source, PyUnicode_KIND(source), -1
        self._out = PyMem_Malloc((len(source) + BREAK * joints + 1) * self._kind)
        if self._out == NULL:
            raise MemoryError
        return 0

    cdef int _add(self, Py_ssize_t first, Py_ssize_t end, speaker, bint verbatim) except -1:
        """Add a stretch of the source to the current piece."""
        cdef int kind = self._kind
        cdef void* data = PyUnicode_DATA(self._source)
        cdef Py_ssize_t last = end, at
        while not verbatim and first < last and _is_silent(PyUnicode_READ(kind, data, first)):
            first += 1
            self._joint = max(self._joint, SPACE)
        while not verbatim and first < last and _is_silent(PyUnicode_READ(kind, data, last - 1)):
            last -= 1
        if first == last:
            return 0

        cdef bint new_turn = self._size == 0 or (
            self._speaker is not speaker and self._speaker != speaker
        )
        self._speaker = speaker
        cdef int joint = GLUE if self._size == 0 else BREAK if new_turn else self._joint
        for _ in range(joint):
            PyUnicode_WRITE(kind, self._out, self._size, "\n" if joint == BREAK else " ")
            self._size += 1
        self._joint = SPACE if last < end else GLUE
        if new_turn:
            self.turn_starts.append(self._size)
            self.speakers.append(speaker)
        if self._piece_start < 0:
            self._piece_start = self._size

        cdef Py_ssize_t size = last - first, to = self._size
        if verbatim:
            for at in range(size):
                PyUnicode_WRITE(kind, self._out, to + at, PyUnicode_READ(kind, data, first + at))
        elif kind == 1:
            size = _squeeze(<uint8_t*>data + first, size, <uint8_t*>self._out + to)
        elif kind == 2:
            size = _squeeze(<uint16_t*>data + first, size, <uint16_t*>self._out + to)
        else:
            size = _squeeze(<uint32_t*>data + first, size, <uint32_t*>self._out + to)
        self._size += size
        return 0

    cdef int _end_piece(self) except -1:
        self.starts.append(self._size if self._piece_start < 0 else self._piece_start)
        self.ends.append(self._size)
        self._piece_start = -1
        return 0

    cdef Layout _close(self):
        self.text = PyUnicode_FromKindAndData(self._kind, self._out, self._size)
        return self


def lay_out_pieces(list pieces, *, bint verbatim):
    cdef Layout layout = Layout()
    cdef Py_ssize_t first = 0, end, untimed = 0
    cdef str joint, text
    cdef list times = []
    layout._open("".join([text for _, text, _, _, _ in pieces]), len(pieces))
    for joint, text, early, late, speaker in pieces:
        end = first + len(text)
        layout._joint = max(layout._joint, min(len(joint), BREAK))
        layout._add(first, end, speaker, verbatim)
        layout._end_piece()
        times.append((early, late))
        untimed += (early is None) + (late is None)
        first = end
    return layout._close(), times, untimed


def lay_out_cues(list turns, list speakers):
    cdef Layout layout = Layout()
    cdef str source = "".join(turns), turn
    cdef Py_ssize_t first = 0, end = 0, fence = -1, dash = -1, stop, size = len(source)
    # A joint at a mark takes the mark's own place, and a break one more.
    layout._open(source, len(turns) + source.count("\1"))
    for turn, speaker in zip(turns, speakers, strict=True):
        first, end = end, end + len(turn)
        while True:
            if fence < first:
                fence = _find(source, "\0", first, size)
            if dash < first:
                dash = _find(source, "\1", first, size)
            stop = min(fence, dash, end)
            layout._joint = max(layout._joint, SPACE)
            layout._add(first, stop, speaker, False)
            if stop == end:
                break
            if stop == fence:
                layout._end_piece()
            else:
                layout._joint, speaker = BREAK, None
            first = stop + 1
    layout._end_piece()
    return layout._close()


cdef inline Py_ssize_t _find(str text, Py_UCS4 mark, Py_ssize_t first, Py_ssize_t size) noexcept:
    cdef Py_ssize_t at = PyUnicode_FindChar(text, mark, first, size, 1)
    return size if at < 0 else at
