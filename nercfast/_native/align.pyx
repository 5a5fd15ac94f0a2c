# cython: boundscheck=False, wraparound=False
"""Binds csrc/align. Words are compared where they lie, in the storage of their `str`."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport (
    PyUnicode_Check,
    PyUnicode_DATA,
    PyUnicode_DecodeASCII,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from libc.stdint cimport INT32_MAX, uint32_t
from libcpp cimport bool as cbool
from libcpp.string cimport string
from libcpp.vector cimport vector

from nercfast._errors import LimitError, UsageError


cdef extern from "align/align.h" namespace "nercfast::align" nogil:
    cdef struct Word:
        const void* data
        uint32_t bytes
        uint32_t width

    cdef struct Pair:
        const Word* reference
        size_t reference_size
        const Word* hypothesis
        size_t hypothesis_size

    cdef struct Poll:
        cbool (*should_stop)(void*) noexcept nogil
        void* context

    const size_t kDefaultMemory

    # Cython lets an exception that is already set, as by a signal handler, go before the C++ one.
    vector[string] c_align_pairs "nercfast::align::align_pairs"(
        const vector[Pair]&, size_t, Poll, size_t
    ) except +


cdef extern from "Python.h":
    # Declared with no error value, so that the exception stays set while C++ unwinds.
    int run_signal_handlers "PyErr_CheckSignals"() noexcept


cdef cbool _interrupted(void* unused) noexcept with gil:
    return run_signal_handlers() != 0


cdef const Word* _append(vector[Word]& words, tuple side) except? NULL:
    cdef size_t first = words.size()
    cdef Word view
    if len(side) > INT32_MAX:
        raise LimitError(f"More than {INT32_MAX:,} words cannot be aligned. Split the text.")
    for word in side:
        if not PyUnicode_Check(word):
            raise UsageError(f"Words are aligned as str, and {word!r:.40} is not one.")
        view.width = PyUnicode_KIND(word)
        if PyUnicode_GET_LENGTH(word) > INT32_MAX // 4:
            raise LimitError(f"A word is longer than {INT32_MAX // 4:,} characters. Split it.")
        view.bytes = PyUnicode_GET_LENGTH(word) * view.width
        view.data = PyUnicode_DATA(word)
        words.push_back(view)
    PyErr_CheckSignals()
    return words.data() + first


def align_pairs(list references, list hypotheses, size_t threads, memory=None):
    cdef size_t budget = kDefaultMemory if memory is None else memory
    cdef vector[Word] words
    cdef vector[Pair] pairs
    cdef vector[string] codes
    cdef Pair pair
    cdef Poll poll
    cdef tuple reference, hypothesis
    cdef size_t i
    # Tuples keep the words alive whatever other threads do while the GIL is released.
    cdef tuple held = tuple(zip(references, hypotheses, strict=True))

    # The pairs point into `words`, which therefore must never move.
    words.reserve(sum(map(len, references)) + sum(map(len, hypotheses)))
    pairs.reserve(len(held))
    for reference, hypothesis in held:
        pair.reference = _append(words, reference)
        pair.reference_size = len(reference)
        pair.hypothesis = _append(words, hypothesis)
        pair.hypothesis_size = len(hypothesis)
        pairs.push_back(pair)
    poll.should_stop = _interrupted
    poll.context = NULL
    with nogil:
        codes = c_align_pairs(pairs, threads, poll, budget)
    return [
        PyUnicode_DecodeASCII(codes[i].data(), codes[i].size(), NULL) for i in range(codes.size())
    ]
