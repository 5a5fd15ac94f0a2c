"""The formats with a word or an utterance on each line."""

import pytest

import nercfast
from nercfast._reading import companions
from tests.reading.examples import place, turns, when, write


def test_ctm_entity_has_its_recording_channel_and_times(read_one):
    entity = place(read_one("a.ctm", "r A 1.0 0.3 new\nr A 1.3 0.4 york\n"), "new york")
    assert (entity.start_time, entity.end_time, entity.time_estimated) == (1.0, 1.7, False)
    assert (entity.recording, entity.channel, entity.speaker) == ("r", "A", None)


def test_ctm_tracks_may_be_mixed(read):
    lines = ["r A 1 1 NEW", "r B 1.5 1 YES", "s A 0 1 NO", ";; r A 2 0 not", "r A 2 1 YORK"]
    found = [(t.recording, t.channel, t.text) for t in read("a.ctm", "\n".join(lines))]
    assert found == [("r", "A", "NEW YORK"), ("r", "B", "YES"), ("s", "A", "NO")]


def test_ctm_marks_that_are_not_words(read_one):
    rows = ["1 1 (uh)", "2 1 <unk>", "* * <ALT_BEGIN>", "3 1 in", "* * <ALT>", "3 1 inn"]
    rows += [
        "* * <ALT_END>",
        "* * old",
        "5 1 rome",
        "6 1 cough NA non-lex null",
        "7 1 no 1 lex ann",
    ]
    transcript = read_one("a.ctm", "".join(f"r\t1  {row}\n" for row in rows))
    assert turns(transcript) == [(None, "uh in old rome"), ("ann", "no")]
    assert when(transcript, "old") == (4, 5, True)


def test_stm_labels_and_alternatives(read_one):
    lines = [
        ';; LABEL "O" "Overall" ""',
        "r 1 ann 0 2 <O,WA> to { um / { uh / er } } { @ / the } new",
        "r 1 gap 2 2.5 <O,NA> IGNORE_TIME_SEGMENT_IN_SCORING",
        "r 1 ann 2.5 3 york and/or",
        "r 1 bob 3 4 <O,NA>",
    ]
    assert turns(read_one("a.stm", "\n".join(lines))) == [("ann", "to um new york and/or")]


def test_kaldi_takes_times_and_speakers_from_its_neighbours(tmp_path):
    text = write(tmp_path, "text", "one <UNK> ROME\ntwo\nthree OSLO [noise]\n")
    segments = write(tmp_path, "segments", "three tape 7 -1\none tape 1.5 2.5\n")
    speakers = write(tmp_path, "utt2spk", "one ann\nthree bob\n")
    assert companions(text) == [str(segments), str(speakers)]
    for path in (text, segments):
        transcripts = list(nercfast.read(path))
        assert [(t.id, t.text) for t in transcripts] == [
            ("one", "ROME"),
            ("two", ""),
            ("three", "OSLO"),
        ]
        rome, oslo = place(transcripts, "ROME"), place(transcripts, "OSLO")
        assert (rome.start_time, rome.end_time, rome.speaker, rome.recording) == (
            1.5,
            2.5,
            "ann",
            "tape",
        )
        assert (oslo.start_time, oslo.end_time, oslo.speaker) == (7, None, "bob")


def test_nlp_with_no_times(read_one):
    text = "token|speaker|ts|endTs|punctuation\nRome|0|||,\n<inaudible>|0|||\nyes|1|||.\n"
    transcript = read_one("a.nlp", text)
    assert turns(transcript) == [("0", "Rome,"), ("1", "yes.")]
    assert when(transcript, "Rome") == (None, None, None)


@pytest.mark.parametrize("gap", [" ", "\t", "  "])
@pytest.mark.parametrize("middle", [[], ["NN"], ["NN", "I-NP"]])
@pytest.mark.parametrize("tags", [("I-LOC", "I-LOC"), ("B-LOC", "I-LOC"), ("B-LOC", "E-LOC")])
def test_conll_columns_and_schemes(read, gap, middle, tags):
    start, end = ("-DOCSTART-", "O"), ()
    rows = [start, end, ("#", "O"), ("1", "O"), end, ("New", tags[0]), ("York", tags[1]), end]
    rows += [start, end, ("Oslo", "S-LOC")]
    text = "\n".join(gap.join([row[0], *middle, row[1]]) if row else "" for row in rows)
    assert [(t.id, t.text) for t in read("a.txt", text)] == [
        ("1", "# 1\n\nNew York"),
        ("2", "Oslo"),
    ]


def test_conllu_ranges_empty_nodes_and_spacing(read_one):
    rows = [("1-2", "della"), ("1", "di"), ("2", "la"), ("2.1", "è"), ("3", "Roma"), ("4", ".")]
    text = "# newdoc id = d\n# text = della Roma.\n" + "".join(
        f"{index}\t{form}" + "\t_" * 7 + ("\tSpaceAfter=No\n" if form == "Roma" else "\t_\n")
        for index, form in rows
    )
    transcript = read_one("a.conll", text)
    assert (transcript.id, transcript.text) == ("d", "della Roma.")
