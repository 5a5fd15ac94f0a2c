import gc
import pickle
from random import Random

import numpy as np
import pytest

import nercfast
from tests.engine import texts

# Arrow keeps up to 12 bytes in a view, and the engine cuts a text past 32,768 characters or bytes.
TEXTS = [
    *["zorb", None, "", "ask for zorb", "asks for zorb", "Zoë 😀 met ZORB\0zorb", None, "no", "é"],
    *["語" * 12_000 + " zorb", "語 zorb " * 6000, texts.speech(Random(1), 3)],
]


def arrow(kind="string"):
    pa = pytest.importorskip("pyarrow")
    if not hasattr(pa, kind):
        pytest.skip(f"this pyarrow has no {kind}")
    return pa, getattr(pa, kind)()


def test_the_columns_hold_the_entities(tagger):
    batch = tagger.tag_batch(iter(TEXTS))
    expected = [tagger.tag(text or "") for text in TEXTS]
    assert batch == expected
    flat = [entity for own in expected for entity in own]
    assert np.diff(batch.offsets).tolist() == list(map(len, expected))
    assert batch.start.tolist() == [entity.start for entity in flat]
    assert batch.end.tolist() == [entity.end for entity in flat]
    assert batch.score.tolist() == [entity.score for entity in flat]
    assert [batch.labels[index] for index in batch.label_id] == [entity.label for entity in flat]
    columns = [batch.offsets, batch.start, batch.end, batch.label_id, batch.score]
    assert [column.dtype.str[1:] for column in columns] == ["i8", "i8", "i8", "i4", "f8"]
    assert not any(column.flags.writeable for column in columns)


def test_a_batch_is_a_sequence(tagger):
    batch = tagger.tag_batch(TEXTS[:8])
    assert batch[-5] == batch[np.int64(3)] == tagger.tag(TEXTS[3])
    assert batch[::-3] == list(batch)[::-3]
    assert pickle.loads(pickle.dumps(batch)) == batch
    assert repr(batch) == f"<Batch of {len(batch.start)} entities in 8 texts>"
    for index in (8, -9):
        with pytest.raises(IndexError):
            batch[index]


@pytest.mark.parametrize("column", [[], [None], ["", " "]], ids=str)
def test_a_batch_with_no_entity(tagger, column):
    batch = tagger.tag_batch(column)
    assert (list(batch), len(batch.start)) == ([[]] * len(column), 0)
    assert pickle.loads(pickle.dumps(batch)) == batch
    arrow()
    assert batch.to_arrow().schema == tagger.tag_batch(["zorb"]).to_arrow().schema


def test_a_batch_outlives_its_texts_and_its_tagger(model_path):
    column = [f"{number} zorb" for number in range(100)]
    batch = nercfast.load(model_path, names={"zorb": "X"}).tag_batch(column)
    ends = batch.end
    column.clear()
    gc.collect()
    assert batch[99][-1].text == "zorb"
    del batch
    gc.collect()
    assert ends[-1] == len("99 zorb")


@pytest.mark.parametrize("kind", ["string", "large_string", "string_view"])
def test_arrow_layouts_sliced_and_chunked(tagger, kind):
    pa, kind = arrow(kind)
    column, expected = pa.array(TEXTS * 2, kind), list(tagger.tag_batch(TEXTS * 2))
    assert tagger.tag_batch(column, threads=2) == expected
    for first, last in [(0, 0), (1, 2), (1, 9), (7, 9), (11, 20), (24, 24)]:
        assert tagger.tag_batch(column[first:last]) == expected[first:last]
    chunks = [column[:3], column[3:3], pa.array(TEXTS[3:6], kind), column[6:9]]
    batch = tagger.tag_batch(pa.chunked_array(chunks))
    assert pickle.loads(pickle.dumps(batch)) == batch == expected[:9]
    assert tagger.tag_batch(pa.chunked_array([], kind)) == []


def test_arrow_dictionaries_and_nulls(tagger):
    pa, _ = arrow()
    column = TEXTS[:9]
    expected = list(tagger.tag_batch(column))
    for nulls in ("mask", "encode"):
        chunks = [pa.array(part).dictionary_encode(nulls) for part in (column[:4], column[4:])]
        assert tagger.tag_batch(pa.chunked_array(chunks)[1:]) == expected[1:]
    assert tagger.tag_batch(pa.nulls(3)) == [[], [], []]


def test_a_batch_outlives_its_arrow_column(tagger):
    pa, _ = arrow()
    batch = tagger.tag_batch(pa.array(["語" * 50 + " zorb"] * 1000))
    gc.collect()
    other = pa.array(["x" * 155] * 1000)
    assert batch[len(other) - 1][-1].text == "zorb"


def test_arrow_columns_that_are_not_valid(tagger):
    pa, string = arrow()

    def column(offsets, data):
        buffers = [None, pa.py_buffer(np.array(offsets, np.int32)), pa.py_buffer(data)]
        return pa.Array.from_buffers(string, len(offsets) - 1, buffers)

    with pytest.raises(nercfast.InputError, match="damaged"):
        tagger.tag_batch(column([0, 99, 4], b"zorb"))
    for data in (
        b"caf\xe9 zorb",
        b"\xa3\xa35 zorb",
        b"\xc0\xaf \xed\xa0\x80 \xf8\x88\x80 \xe2\x82 zorb",
    ):
        assert tagger.tag_batch(column([0, len(data)], data)) == [
            tagger.tag(data.decode(errors="replace"))
        ]


def test_a_table_or_a_column_of_numbers_is_refused(tagger):
    pa, _ = arrow()
    table = pa.table({"text": ["zorb"], "number": [1], "bytes": [b"zorb"]})
    for wrong in (table, table.to_batches()[0], table["number"], table["bytes"]):
        with pytest.raises(nercfast.UsageError, match="column"):
            tagger.tag_batch(wrong)


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]", "category", None])
def test_pandas(tagger, dtype):
    pd = pytest.importorskip("pandas")
    arrow()
    column = pd.Series(TEXTS[:9], dtype=dtype, index=range(9, 0, -1))
    expected = list(tagger.tag_batch(TEXTS[:9]))
    for form in (column, column.array, column.values, column.tolist(), pd.Index(column)):
        assert tagger.tag_batch(form) == expected
    assert tagger.tag_batch(column[::-2]) == expected[::-2]
    assert tagger.tag_batch(pd.Series([np.nan, np.nan])) == [[], []]
    with pytest.raises(nercfast.UsageError, match="column"):
        tagger.tag_batch(column.to_frame())


def test_polars(tagger):
    pl = pytest.importorskip("polars")
    arrow()
    column, expected = pl.Series(TEXTS[:9]), list(tagger.tag_batch(TEXTS[:9]))
    in_chunks = pl.concat([column[:4], column[4:]], rechunk=False)
    for form in (column, in_chunks, column.cast(pl.Categorical)):
        assert tagger.tag_batch(form[1:]) == expected[1:]
    assert tagger.tag_batch(pl.Series([None, None])) == [[], []]
    with pytest.raises(nercfast.UsageError, match="column"):
        tagger.tag_batch(column.to_frame())


def test_numpy(tagger):
    assert tagger.tag_batch(np.array(["no", "zorb"])) == [[], tagger.tag("zorb")]
    with pytest.raises(nercfast.UsageError):
        tagger.tag_batch(np.array([["no", "zorb"]]))


def test_to_arrow_takes_any_str(model_path):
    arrow()
    batch = nercfast.load(model_path, names={"a \ud800": "X"}).tag_batch([None, "a \ud800"])
    row = {"row": 1, "start": 0, "end": 3, "label": "X", "text": "a ?", "score": 1}
    assert batch.to_arrow().to_pylist() == [row]
