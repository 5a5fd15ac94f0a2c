"""From a file to the bundled model's entities, with their place in the recording."""

import pytest

from tests.reading.examples import EXAMPLES, srt, vtt


def found(en, transcript):
    entities = en.tag(transcript)
    assert all(transcript.text[e.start : e.end] == e.text for e in entities)
    assert en.tag_batch([transcript])[0] == entities
    return [(entity.label, entity.text) for entity in entities]


def test_ctm(en, read_one):
    (entity,) = en.tag(read_one("a.ctm", "r A 1.0 0.3 new\nr A 1.3 0.4 york\n"))
    assert (entity.label, entity.text, entity.start_time, entity.end_time) == (
        "LOC",
        "new york",
        1.0,
        1.7,
    )
    assert (entity.recording, entity.channel, entity.time_estimated) == ("r", "A", False)


def test_an_untimed_sum(en, read_one):
    words = [
        {"word": "paid", "start": 1.0, "end": 1.3},
        {"word": "$40"},
        {"word": "back", "start": 2.0, "end": 2.2},
    ]
    (entity,) = en.tag(
        read_one("a.json", {"segments": [{"text": "paid $40 back", "words": words}]})
    )
    assert (entity.label, entity.text) == ("MONEY", "$40")
    assert (entity.start_time, entity.end_time, entity.time_estimated) == (1.3, 2.0, True)


def test_an_entity_crosses_a_cue_and_never_a_speaker(en, read_one):
    assert ("LOC", "new york") in found(
        en, read_one("a.srt", srt("i flew to new", "york last week"))
    )
    transcript = read_one("a.srt", srt("Ann: i flew to new", "Tom: york last week"))
    assert not any("new" in text and "york" in text for _, text in found(en, transcript))


def test_a_speaker_is_not_a_mention(en, read_one):
    (entity,) = en.tag(
        read_one("a.vtt", "WEBVTT\n\n0:0:1.0 --> 0:0:3.540\n<v Ann Lee>call Bob</v>")
    )
    assert (entity.label, entity.text, entity.speaker, entity.end_time) == (
        "PER",
        "Bob",
        "Ann Lee",
        3.54,
    )


@pytest.mark.parametrize(
    ("name", "content", "entities"),
    [
        ("a.txt", "ask Alice\n\nabout it", [("PER", "Alice")]),
        ("a.txt", "hi \u2764\ufe0f\u200c Maria Lopez called", [("PER", "Maria Lopez")]),
        ("a.srt", srt("", "visit berlin"), [("LOC", "berlin")]),
        ("a.srt", srt("He came at 10:42 pm"), [("TIME", "10:42 pm")]),
        (
            "a.vtt",
            vtt(
                (0, 2, "we saw paris"),
                (2, 2.01, "we saw paris"),
                (2.01, 4, "we saw paris\nand rome"),
            ),
            [("LOC", "paris"), ("LOC", "rome")],
        ),
    ],
    ids=["blank line", "emoji", "empty cue", "clock time", "rolling"],
)
def test_entities(en, read_one, name, content, entities):
    assert found(en, read_one(name, content)) == entities


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_accent_stays_with_its_letter(en, read_one, encoding):
    content = srt("😀", "\u0130pek met Jose\u0301 Silva in Boston").encode(encoding)
    assert found(en, read_one("a.srt", content))[-2:] == [
        ("PER", "Jose\u0301 Silva"),
        ("LOC", "Boston"),
    ]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_format(en, read, name):
    entities = [entity for t in read(name, EXAMPLES[name].content) for entity in found(en, t)]
    assert entities.count(("LOC", "New York")) == 1


def test_no_entity_is_lost_or_doubled_where_a_long_line_is_cut(en, read):
    parts = read("a.txt", "then we flew to new york and " * 200_000)
    batch = en.tag_batch(parts)
    assert len(parts) > 1
    assert (batch.end - batch.start).tolist() == [len("new york")] * 200_000
