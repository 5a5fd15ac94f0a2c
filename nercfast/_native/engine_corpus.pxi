# Sparse rows for training and for other learners.

cdef class Corpus:
    """Not for use by two threads at once."""

    cdef Engine engine
    cdef unique_ptr[core.Corpus] corpus

    def __cinit__(self, Engine engine not None):
        self.engine = engine
        self.corpus.reset(new core.Corpus(engine.model))

    def __len__(self):
        return self.corpus.get().size()

    def add(self, sentences):
        cdef Texts words
        cdef core.Text text
        cdef core.View[core.Text] views
        for sentence in sentences:
            if PyUnicode_Check(sentence):
                text = text_of(sentence)
                if text.size >= 1 << 28:
                    raise OverflowError(text.size)
                with nogil:
                    self.corpus.get().add_text(text)
            else:
                words = Texts(tuple(sentence))
                views.data, views.size = words.views.data(), words.views.size()
                with nogil:
                    self.corpus.get().add_words(views)
            PyErr_CheckSignals()

    def places(self):
        cdef core.Corpus* corpus = self.corpus.get()
        return (copied(corpus.offsets.data(), corpus.offsets.bytes(), "q"),
                copied(corpus.start.data(), corpus.start.bytes(), "I"),
                copied(corpus.end.data(), corpus.end.bytes(), "I"),
                copied(corpus.opens.data(), corpus.opens.bytes(), "?"))

    def label_value(self, str tag):
        return self.engine.model.classifiers.back().layout.label_value(tag.encode())

    def set_labels(self, const uint32_t[::1] values):
        if values is not None and values.shape[0] != len(self):
            raise ValueError("one value for each sample")
        self.corpus.get().set_labels(&values[0] if values is not None and len(self) else NULL)

    def rows(self, bits, const uint8_t[::1] keep=None):
        cdef core.SparseRows rows
        cdef size_t first, last, size = len(self)
        cdef bint paired = bits is None
        cdef uint32_t mask = 0 if paired else (1 << bits) - 1
        if keep is not None and <size_t>keep.shape[0] != size:
            raise ValueError("one flag for each sample")
        cdef const uint8_t* kept = &keep[0] if keep is not None and size else NULL
        for first in range(0, size + 1, 65536):
            last = min(first + 65536, size)
            with nogil:
                if paired:
                    self.corpus.get().paired_rows(first, last, kept, rows)
                else:
                    self.corpus.get().linear_rows(first, last, kept, mask, rows)
            PyErr_CheckSignals()
        return taken[int64_t](rows.indptr, "q"), taken[uint32_t](rows.indices, "I")

    def values(self, size_t sample, int offset):
        cdef core.Layout* layout = &self.engine.model.classifiers.back().layout
        if sample >= <size_t>len(self) or abs(offset) > layout.window():
            raise IndexError(sample)
        return copied(self.corpus.get().values(sample, offset), 4 * self.engine.slot_count, "I")
