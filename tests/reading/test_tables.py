import datetime
import sys

import pytest

import nercfast
from tests.reading.examples import json_lines, place, turns, when

ROWS = [("7", 'He said "Rome", twice;\nthen left'), ("8", "Oslo")]
QUOTED = '"He said ""Rome"", twice;\nthen left"'


def rows(transcripts):
    return [(transcript.id, transcript.text) for transcript in transcripts]


@pytest.mark.parametrize(
    "text",
    [
        f"id,text\n7,{QUOTED}\n8,Oslo\n",
        f"ID;Text\n7;{QUOTED}\n8;Oslo",
        f"id\ttext\n7\t{QUOTED}\n8\tOslo\n",
        f"sep=;\nid;text\n7;{QUOTED}\n8;Oslo\n",
        f"Calls of May,,\n,,\n Call ID , Transcript ,\n7, {QUOTED},\n,,\n8,Oslo,\n\n",
        f'"text","id"\n{QUOTED},"7"\n"text","id"\n"Oslo","8"\n',
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
def test_as_spreadsheets_save_it(read, name, text):
    assert rows(read(name, text)) == ROWS


def test_columns_by_name(read):
    text = "n,call,text,notes\n1,x,Rome,[sic] Oslo\n"
    assert rows(read("a.csv", text)) == [("1", "Rome")]
    assert rows(read("a.csv", text, text_column="Notes", id_column="call")) == [("x", "[sic] Oslo")]
    with pytest.raises(nercfast.InputError, match=r"no column 'who'.*--id-column"):
        read("a.csv", text, id_column="who")


def test_json_rows_with_gaps(read):
    values = [
        {"id": 0, "text": "a"},
        {"id": 1.0, "text": None},
        {"id": "x"},
        {"text": 12, "id": {}},
    ]
    expected = [("0", "a"), ("1", ""), ("x", ""), (None, "12")]
    assert rows(read("a.jsonl", json_lines(*values))) == rows(read("a.json", values)) == expected
    assert rows(read("a.jsonl", json_lines(values[2], values[0]))) == [("x", ""), ("0", "a")]


@pytest.mark.parametrize("other", [{"results": []}, {"partial": "no"}, {"segments": []}])
def test_a_row_may_have_a_field_that_recognisers_use(read, other):
    text = json_lines({"id": 7, "text": "a"} | other, {"id": 8, "text": "b"} | other)
    assert rows(read("a.jsonl", text)) == [("7", "a"), ("8", "b")]


def test_whisper_tsv_has_no_quoting(read_one):
    transcript = read_one("a.tsv", 'start\tend\ttext\n0\t900\t"To New\n900\t2000\tYork," he said\n')
    assert transcript.text == '"To New York," he said'


@pytest.mark.parametrize(
    "times",
    [
        ("61", "62"),
        ("61.0", "62.0"),
        ("61,0", "62,0"),
        ("0:01:01", "0:01:02"),
        ("61000", "62000"),
        ("61 000", "62\xa0000"),
    ],
)
def test_units_of_time(read_one, times):
    transcript = read_one("a.csv", "Speaker;Start;End;Text\nAnn;{};{};Rome\n".format(*times))
    assert (turns(transcript), when(transcript, "Rome")) == ([("Ann", "Rome")], (61, 62, False))


@pytest.mark.parametrize(
    ("header", "cells", "times"),
    [
        ("id,start,end", "c1,0,300", (0, 300)),
        ("id,start,end", "c1,1000,3500", (1, 3.5)),
        ("id,start,end", "c1,1000.5,1003.5", (1000.5, 1003.5)),
        ("id,offset,duration", "c1,5000,2500", (5, 7.5)),
        ("id,start,duration", "c1,1:00,300", (60, 360)),
        ("id,start_ms,duration", "c1,5000,2.5", (5, 7.5)),
        ("id,start_ms,duration", "c1,5000,2500", (5, 7.5)),
        ("id,start,durationMs", "c1,5,2500", (5, 7.5)),
        ("id,Start (ms),End (ms)", "c1,0,300", (0, 0.3)),
        ("id,Start (ms),End (ms)", 'c1,"1,000","61,500"', (1, 61.5)),
        ("id,start_s,end_time_seconds", "c1,1000,3500", (1000, 3500)),
        ("audio_filepath,duration", "a.wav,2500", (0, 2500)),
    ],
)
def test_the_unit_comes_from_the_name_or_the_pace(read_one, header, cells, times):
    text = "I met Bob Smith in Paris"
    assert when(read_one("a.csv", f"{header},text\n{cells},{text}\n"), text)[:2] == times


@pytest.mark.parametrize(("end", "seconds"), [(90, 0.09), (30_000, 30), (2, 2), (90.5, 90.5)])
def test_whispers_header_means_milliseconds_if_it_can(read_one, end, seconds):
    assert when(read_one("a.tsv", f"start\tend\ttext\n0\t{end}\tRome\n"), "Rome")[1] == seconds


@pytest.mark.parametrize("starts", [(5, 7), (5000, 7000)])
def test_starts_alone_give_a_pace(read_one, starts):
    transcript = read_one("a.csv", "start,text\n{},we flew to Rome\n{},yes\n".format(*starts))
    assert when(transcript, "we flew to Rome")[:2] == (5, 7)


@pytest.mark.parametrize(
    "text",
    [
        "start,text\n5000,to Rome\n",
        "id,start,end,text\nc1,0,300,Rome\n",
        "id,start,end,text\nc1,1000,1200,to Rome\n",
        "start,end,text\n1000.5,2000.5,to Rome\n",
        "start,end,text\n0,10000000,to Rome\n",
    ],
)
def test_a_unit_in_doubt_is_refused(read, text):
    with pytest.raises(nercfast.InputError, match=r"a\.csv: .*Rename to 'start_s'.*'start_ms'"):
        read("a.csv", text)


def test_times_that_begin_late_in_the_table(read):
    text = "id,start,end,text\n" + "a,,,no\n" * 150 + "b,1000,2000,to Rome\n"
    assert when(read("a.csv", text), "to Rome") == (1, 2, False)


def test_parquets_own_kinds_of_time(tmp_path):
    arrow = pytest.importorskip("pyarrow", reason="needs the arrow extra")
    row = {"start": [datetime.time(0, 1)], "end": [datetime.timedelta(0, 3000)], "text": ["a b"]}
    pytest.importorskip("pyarrow.parquet").write_table(arrow.table(row), tmp_path / "a.parquet")
    assert when(list(nercfast.read(tmp_path / "a.parquet")), "a b") == (60, 3000, False)


@pytest.mark.parametrize("header", ["id,start,end,text", "n,start,end,text"])
def test_dialogue_in_a_cell(read_one, header):
    transcript = read_one("a.csv", f'{header}\n1,2,9,"Ann Lee: from Paris\nTom Jones: hi\nthere"\n')
    assert turns(transcript) == [("Ann Lee", "from Paris"), ("Tom Jones", "hi there")]
    assert when(transcript, transcript.text)[:2] == (2, 9)


@pytest.mark.parametrize(
    "text",
    [
        "Paris: a guide\nfor Ann",
        "We went twice.\nParis: wet.\nRome: hot.",
        "From: Ann Lee\nTo: Tom Jones\nSubject: Rome",
    ],
)
def test_prose_in_a_cell_stays_as_it_is(read_one, text):
    assert read_one("a.csv", f'id,text\n1,"{text}"\n').text == text


def test_empty_cells_may_be_left_off(read):
    assert rows(read("a.csv", "id,text,notes\n1,Rome\n2\n")) == [("1", "Rome"), ("2", "")]
    values = [{"id": 1, "lang": "it", "text": "Rome"}, {"id": 2, "lang": "it"}, {"speaker": "Ann"}]
    assert [t.text for t in read("a.jsonl", json_lines(*values))] == ["Rome", "", ""]


@pytest.mark.parametrize("gap", ["\t", "\n", "\n\n", '""\t'])
def test_a_quoted_cell_among_whispers_columns(read_one, gap):
    text = f'start\tend\ttext\n0\t900\t"to{gap}Rome"\n900\t2000\t"Yes," he said\n'
    quote = '"' * ('"' in gap)
    assert read_one("a.tsv", text).text == f'to{quote} Rome "Yes," he said'


def test_a_time_that_is_missing_or_wrong(read_one):
    text = "start,end,text\n{},2,to\n2,3,Rome\n"
    assert when(read_one("a.csv", text.format("#N/A")), "Rome") == (2, 3, False)
    with pytest.raises(nercfast.InputError, match="row 1, 'soon' is not a time"):
        read_one("a.csv", text.format("soon"))


@pytest.mark.parametrize("cell", ["2024-05-01 10:00", "10:00 AM", "4:15:30 p.m."])
def test_dates_and_hours_are_not_times_in_a_recording(read_one, cell):
    transcript = read_one("a.csv", f"start_time,text\n{cell},Rome\n")
    assert when(transcript, "Rome") == (None, None, None)


def test_nemo_prediction_and_signed_link(read_one):
    row = {"audio_filepath": "https://example.org/a.wav?sig=1", "duration": 2.5, "text": ""}
    entity = place(read_one("a.json", json_lines(row | {"pred_text": "rome"})), "rome")
    assert (entity.recording, entity.start_time, entity.end_time) == (
        "https://example.org/a.wav",
        0,
        2.5,
    )


def test_parquet(tmp_path, read):
    arrow = pytest.importorskip("pyarrow", reason="needs the arrow extra")
    parquet = pytest.importorskip("pyarrow.parquet")
    texts = arrow.array([ROWS[0][1], "Oslo", None]).dictionary_encode()
    parquet.write_table(
        arrow.table({"id": [7, 8, 9], "text": texts}), tmp_path / "a", row_group_size=2
    )
    data = (tmp_path / "a").read_bytes()
    assert rows(read("a.parquet", data)) == rows(read("b", data)) == [*ROWS, ("9", "")]
    with pytest.raises(nercfast.InputError, match="not a whole Parquet file"):
        read("a.parquet", data[:-9])


def test_parquet_without_the_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(nercfast.UsageError, match="'arrow' extra"):
        read("a.parquet", b"PAR1")
