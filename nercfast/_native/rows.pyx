"""A batch's columns as JSON Lines or CSV, with no Python object for an entity."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.math cimport NAN
from libc.stdint cimport int32_t, int64_t
from libcpp.memory cimport unique_ptr
from libcpp.vector cimport vector


cdef extern from "rows/rows.h" namespace "nercfast::rows":
    cdef struct Text:
        const void* data
        size_t size
        int width

    cdef struct Place:
        double start_time
        double end_time
        int estimated
        Text speaker

    cdef cppclass Lines:
        Lines(bint csv, const vector[Text]& labels) except +
        void begin_transcript(Text, int64_t, Text, Text, Text, Text) except +
        void add(int64_t, int64_t, int32_t, double, const Place*) except +
        const char* data()
        size_t size()


cdef Text view(str text) except *:
    """The caller keeps `text` alive."""
    if text is None:
        return Text(NULL, 0, 1)
    return Text(PyUnicode_DATA(text), len(text), PyUnicode_KIND(text))


def count_labels(batch):
    cdef const int32_t[:] label_id = batch._columns[3]
    cdef vector[int64_t] counts = vector[int64_t](len(batch.labels))
    cdef Py_ssize_t row
    for row in range(label_id.shape[0]):
        counts[label_id[row]] += 1
    return {label: count for label, count in zip(batch.labels, counts) if count}


def format_rows(transcripts, batch, *, bint csv):
    # The batch's own views, since importing NumPy would double the time of a short job.
    columns = batch._columns
    cdef const int64_t[:] offsets = columns[0]
    cdef const int64_t[:] start = columns[1]
    cdef const int64_t[:] end = columns[2]
    cdef const int32_t[:] label_id = columns[3]
    cdef const double[:] score = columns[4]
    cdef vector[Text] label_views
    cdef unique_ptr[Lines] lines
    cdef Place place
    cdef Py_ssize_t i, row, first, last

    labels = tuple(batch.labels)
    for label in labels:
        label_views.push_back(view(label))
    lines.reset(new Lines(csv, label_views))

    for i, transcript in enumerate(transcripts):
        first, last = offsets[i], offsets[i + 1]
        if first == last:
            continue
        text, source, id = transcript.text, transcript.source, transcript.id
        recording, channel = transcript.recording, transcript.channel
        lines.get().begin_transcript(
            view(text), transcript._offset, view(source), view(id), view(recording), view(channel)
        )
        places = transcript._locate(columns[1][first:last], columns[2][first:last])
        if places is None:
            for row in range(first, last):
                lines.get().add(start[row], end[row], label_id[row], score[row], NULL)
            continue
        start_times, end_times, estimates, speakers = places
        for row in range(first, last):
            early, late = start_times[row - first], end_times[row - first]
            estimated, speaker = estimates[row - first], speakers[row - first]
            place.start_time = NAN if early is None else <double>early
            place.end_time = NAN if late is None else <double>late
            place.estimated = -1 if estimated is None else <bint>estimated
            place.speaker = view(speaker)
            lines.get().add(start[row], end[row], label_id[row], score[row], &place)
    return PyBytes_FromStringAndSize(lines.get().data(), lines.get().size())
