import pytest

from tests.reading.examples import place, srt, turns, vtt, when


@pytest.fixture(params=[srt, vtt])
def cues(request, read_one):
    return lambda *cues: read_one(f"a.{request.param.__name__}", request.param(*cues))


def test_a_name_crosses_lines_and_cues(cues):
    transcript = cues("i flew to new", "york last\nweek")
    assert transcript.text == "i flew to new york last week"
    start, end, estimated = when(transcript, "new york")
    assert 0 < start < 1 < end < 2 and estimated


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann: to new", "Bob: york"),
        ("<v Ann>to new", "<v Bob>york"),
        ("<v Ann>to new</v>", "york"),
        ("to new", "Bob: york"),
        ("Ann: to new\nBob: york", ""),
        ("to new", "- york"),
        ("to new", "<i>– york</i>"),
        ("to new", "&gt;&gt; york"),
        ("to new [SPEAKER_TURN]", "york"),
        ("[SPEAKER_00]: to new", "[SPEAKER_01]: york"),
        ("(speaker 0) to new", "(speaker ?) york"),
    ],
)
def test_a_change_of_speaker_is_a_break(cues, first, second):
    assert cues(first, second).text == "to new\n\nyork"


def test_a_label_carries_over(cues):
    transcript = cues("Ann: hello", "call Bob", "Tom: no", "never", "Ann: please", "Ann: do")
    assert turns(transcript) == [
        ("Ann", "hello call Bob"),
        ("Tom", "no never"),
        ("Ann", "please do"),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Ann Lee",
        "ann lee",
        "Dr. Jose\u0301 da Silva",
        "Ann (she/her)",
        "Ann Lee | Acme",
        "ann@acme.com",
        "王伟",
        "iPhone",
        "So Young Kim",
        "Tom Jones / Acme",
        "+1 (555) 123-4567",
    ],
)
def test_names_as_people_type_them_into_zoom(cues, name):
    assert turns(cues(f"{name}: hello", "Tom Baker: hi")) == [(name, "hello"), ("Tom Baker", "hi")]


@pytest.mark.parametrize("name", ["So Young Kim", "First Officer", "Second Speaker", "In Soo Park"])
def test_a_name_that_starts_as_prose_does(cues, read_one, name):
    lines = ["Ann: hello", "there", f"{name}: to Rome", "soon", "Ann: good", f"{name}: bye"]
    expected = [("Ann", "hello there"), (name, "to Rome soon"), ("Ann", "good"), (name, "bye")]
    assert turns(cues(*lines)) == turns(read_one("a.txt", "\n".join(lines))) == expected


def test_a_label_seen_once_where_every_cue_has_one(cues):
    transcript = cues("Ann: hello", "tom from the Rome office: hi", "Ann: well", "She said: no")
    assert turns(transcript) == [
        ("Ann", "hello"),
        ("tom from the Rome office", "hi"),
        ("Ann", "well She said: no"),
    ]


def test_a_caller_known_by_number(cues):
    transcript = cues("+1 555 0100: hello", "Tom: hi", "+1 555 0100: bye")
    assert place(transcript, "bye").speaker == "+1 555 0100"


@pytest.mark.parametrize(
    "text",
    [
        "He came at 10:42 pm",
        "At 10:42 he came",
        "She said: go to Paris",
        "Note: bring Bob",
        "Monday: we fly",
        "See https://example.org",
        "there is one thing I want: Paris",
        "we flew to\nNew York: a fine city",
        "x < 3 and y > 2",
        "AT&T and R&D&notes",
        "-5 degrees",
        "2020",
    ],
)
def test_words_that_look_like_labels_or_markup(cues, text):
    words = " ".join(text.split())
    assert turns(cues(text, "so")) == [(None, f"{words} so")]
    assert turns(cues("Ann: well", text, "so")) == [("Ann", f"well {words} so")]


def test_empty_cues(cues):
    transcript = cues("", "visit berlin", " ", "[music]", "♪", "now")
    assert transcript.text == "visit berlin now"
    assert when(transcript, "visit berlin") == (1, 2, False)
    assert when(transcript, "now") == (5, 6, False)
    assert cues("").text == ""


def test_markup_is_not_spoken(cues):
    transcript = cues(
        '{\\an8}<i>Ber</i>lin<br>and <font color="red">Rome</font>',
        "<c.loud>AT&amp;T</c>&nbsp;&lrm;in <ruby>東京<rt>とうきょう</rt></ruby>",
    )
    assert transcript.text == "Berlin and Rome AT&T in 東京"


def test_two_speakers_share_a_cue(cues):
    transcript = cues((0, 2, "<v Ann>Paris</v>\n<v.loud Bob &amp; Co>Milan</v>"))
    assert turns(transcript) == [("Ann", "Paris"), ("Bob & Co", "Milan")]
    (start, middle, first), (later, end, second) = (
        when(transcript, "Paris"),
        when(transcript, "Milan"),
    )
    assert 0 == start < middle <= later < end == 2 and first and second


@pytest.mark.parametrize(
    ("timing", "times"),
    [
        ("0:0:1.0 --> 0:0:3.540", (1, 3.54)),
        ("0.860 --> 13", (0.86, 13)),
        ("01:02.500-->01:03,000 align:start", (62.5, 63)),
        ("100:00:00.000 --> 100:00:01.000", (360_000, 360_001)),
        ("-00:00:00,500 --> 00:00:01,000  X1:40 X2:600", (0, 1)),
    ],
)
def test_times_as_tools_write_them(read_one, timing, times):
    transcript = read_one("a.vtt", f"WEBVTT\n\n{timing}\n<v Ann Lee>call Bob</v>\n")
    assert turns(transcript) == [("Ann Lee", "call Bob")]
    assert when(transcript, "call Bob") == (*times, False)


def test_an_end_never_comes_before_the_start(cues):
    assert when(cues((5, 6, "new"), (1, 2, "york")), "new york") == (5, 5, True)
    assert when(cues((1, 0, "to new"), "york"), "new york")[:2] == (1, 2)


@pytest.mark.parametrize("third", ["we saw paris\nand rome", "we saw paris and rome"])
def test_rolling_captions_give_each_word_once(cues, third):
    transcript = cues((0, 2, "we saw paris"), (2, 2.01, "we saw paris"), (2.01, 4, third))
    assert transcript.text == "we saw paris and rome"
    assert when(transcript, "and rome") == (2.01, 4, False)


def test_lines_that_scroll_with_no_flash(cues):
    assert cues("a b", "a b\nc d", "a b\nc d\ne f", "c d\ne f\ng h").text == "a b c d e f g h"


def test_highlighted_words_come_once_with_their_times(cues):
    transcript = cues(
        "[SPEAKER_00]: <u>We</u> paid 40 in\nParis 2",
        "[SPEAKER_00]: We <u>paid</u> 40 in\nParis 2",
        "[SPEAKER_00]: We paid 40 in\nParis 2",
        "[SPEAKER_00]: We paid 40 <u>in</u>\nParis 2",
        "[SPEAKER_00]: We paid 40 in\n<u>Paris</u> 2",
        "<u>Rome</u>",
        "<u>Rome</u>",
    )
    assert turns(transcript) == [("SPEAKER_00", "We paid 40 in Paris 2 Rome Rome")]
    assert when(transcript, "paid") == (1, 2, False)


def test_words_said_twice_are_kept(cues):
    assert cues("paris", "paris", "paris and rome").text == "paris paris paris and rome"
    rolling = [(0, 2, " \nparis"), (2, 2.01, "paris\n "), (2.01, 4, "paris\nparis")]
    assert (
        cues(*rolling, (4, 4.01, "paris\n "), (4.01, 6, "paris\nrome")).text == "paris paris rome"
    )


def test_webvtt_blocks_that_are_not_cues(read_one):
    text = vtt("one", "two").replace(
        "one\n", "one\n\nNOTE ask\nBob\n\nSTYLE\n::cue {}\n\nintro by Ann"
    )
    assert (
        read_one("a.vtt", text.replace("Ann\n", "Ann\n", 1) + vtt("three")).text == "one two three"
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n\n", "\n\n\n\ufeff"),
        lambda text: text.replace("1\n", "").replace("2\n", ""),
        lambda text: "\n\nMy film\n\n" + text.rstrip(),
    ],
)
def test_untidy_srt(read_one, change):
    transcript = read_one("a.txt", change(srt("in 1984", "to\nRome")))
    assert transcript.text == "in 1984 to Rome"
    assert when(transcript, "to Rome") == (1, 2, False)


def test_typed_time_stamps(read_one):
    for text in (
        "[00:10] Ann: to Rome\n[00:20] Bob: no\n",
        "00:00:10 Ann: to Rome\n00:00:20 Bob: no\n",
        "Ann  0:10\nto Rome\n\nBob  0:20\nno\n",
        "[Ann] 00:00:10\nto Rome\n\n[Bob] 00:00:20\nno\n",
        "00:10 Ann: to Rome\n00:20 Bob: no\n",
        "Ann 0:10\nto Rome\n\nBob 0:20\nno\n",
        "Ann  0:10\nto Rome\n\nBob 0:20\nno\n",
        "0:10\nAnn: to Rome\n0:20\nBob: no",
        "Ann (00:10):\nto Rome\nBob (00:20):\nno",
    ):
        transcript = read_one("a.txt", text)
        assert turns(transcript) == [("Ann", "to Rome"), ("Bob", "no")]
        assert when(transcript, "to Rome") == (10, 20, True)


def test_youtubes_transcript_panel(read_one):
    text = "0:00\ni flew to new\n59:58\nyork at\n1:00:02\n10:30 last week\n"
    transcript = read_one("a.txt", text)
    assert transcript.text == "i flew to new york at 10:30 last week"
    assert when(transcript, "york at") == (3598, 3602, True)


def test_short_times_that_start_late(read_one):
    text = "Ann 12:10\nmeet me at 12:30\n\nBob 12:20\nno\n\nAnn 12:25\nplease\n"
    expected = [("Ann", "meet me at 12:30"), ("Bob", "no"), ("Ann", "please")]
    assert turns(read_one("a.txt", text)) == expected
    transcript = read_one("a.txt", "12:10\nto Rome\n12:20\nnow\n", format="stamped")
    assert when(transcript, "to Rome") == (730, 740, True)


@pytest.mark.parametrize("name", ["a.sbv", "a.txt"])
def test_sbv(read_one, name):
    transcript = read_one(name, "0:00:00.500,0:00:04.160\nto\nNew\n\n0:00:04.160,0:00:06.770\nYork")
    assert (transcript.text, when(transcript, "York")) == ("to New York", (4.16, 6.77, False))


def test_teams_gives_the_speaker_a_line(read_one):
    text = "0:0:0.0 --> 0:0:3.5\n{}\n{}\n\n0:0:3.5 --> 0:0:6.0\n{}\n{}\n"
    transcript = read_one("a.txt", text.format("Lee, Ann", "to Rome", "Tom Jones", "No."))
    assert turns(transcript) == [("Lee, Ann", "to Rome"), ("Tom Jones", "No.")]
    assert when(transcript, "to Rome") == (0, 3.5, False)
    for lines in (("WE FLEW", "TO ROME", "AND THEN", "HOME"), ("New York", "is big", "and", "old")):
        assert turns(read_one("a.txt", text.format(*lines))) == [(None, " ".join(lines))]
    assert (
        read_one("a.srt", srt("Paris\nis big", "Rome\nis old")).text == "Paris is big Rome is old"
    )


@pytest.mark.parametrize("label", ["{}: ", "  {} :", "{}:\n", "**{}:** ", "[{}]: "])
def test_labels_under_a_title(read_one, label):
    text = f"Call with Acme\n\n{label.format('Ann')}hi\n\n{label.format('Bob')}hello\n"
    expected = [(None, "Call with Acme"), ("Ann", "hi"), ("Bob", "hello")]
    assert turns(read_one("a.txt", text)) == expected


def test_dialogue(read_one):
    text = "A: I live in Te-, Texas [laughter] near\nFort Worth.\nB:Me too.\n\nB: At 10:30: yes.\n"
    assert turns(read_one("a.txt", text)) == [
        ("A", "I live in Te-, Texas near Fort Worth."),
        ("B", "Me too. At 10:30: yes."),
    ]
