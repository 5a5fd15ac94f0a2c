# The texts of a batch, borrowed from Python's strings or from Arrow's buffers.

cdef enum:
    INLINE_BYTES = 12  # An Arrow string view holds this many bytes itself.


cdef class Texts:
    cdef vector[core.Text] views
    cdef tuple strings
    cdef list kept

    def __cinit__(self, tuple strings=()):
        self.strings, self.kept = strings, []
        self.views.resize(len(strings))
        for index, text in enumerate(strings):
            if text is not None:
                self.views[index] = text_of(text)

    def __reduce__(self):
        return Texts, (tuple(self),)

    def __len__(self):
        return self.views.size()

    def __getitem__(self, size_t index):
        if index >= self.views.size():
            raise IndexError(index)
        if index < <size_t>len(self.strings):
            return self.strings[index] or ""
        cdef core.Text view = self.views[index]
        return (<const char*>view.data)[:view.size].decode("utf-8", "replace")

    def add_arrow(self, str layout, list buffers, size_t first, size_t count):
        """Append rows of an Arrow array, whose `layout` is string, large_string or string_view."""
        cdef vector[core.View[uint8_t]] parts = vector[core.View[uint8_t]](max(3, len(buffers)))
        for index, buffer in enumerate(buffers):
            if buffer is not None:
                borrow[uint8_t](parts[index], buffer, self.kept)
        cdef size_t width = {"string": 4, "large_string": 8, "string_view": 16}[layout]
        cdef size_t row, last = first + count
        if count and (parts[1].size < (last + (width < 16)) * width
                      or 0 < 8 * parts[0].size < last):
            raise ValueError("its buffers are too short")
        self.views.reserve(self.views.size() + count)
        for row in range(first, last):
            self.views.push_back(core.Text())
            if parts[0].size == 0 or parts[0].data[row // 8] >> row % 8 & 1:
                find_arrow_text(parts, width, parts[1].data + row * width, &self.views.back())


cdef int find_arrow_text(vector[core.View[uint8_t]]& parts, size_t width, const uint8_t* cell,
                         core.Text* text) except -1:
    cdef uint64_t start = 0, end = 0, part = 0
    text.encoding = core.Encoding.kUtf8
    if width < 16:
        memcpy(&start, cell, width)
        memcpy(&end, cell + width, width)
    else:
        memcpy(&end, cell, 4)
        if end <= INLINE_BYTES:
            text.data, text.size = cell + 4, end
            return 0
        memcpy(&part, cell + 8, 4)
        memcpy(&start, cell + 12, 4)
        end += start
    if part + 2 >= parts.size() or not start <= end <= parts[part + 2].size:
        raise ValueError("a row lies outside its buffer")
    if end > start:
        text.data, text.size = parts[part + 2].data + start, end - start
    return 0
