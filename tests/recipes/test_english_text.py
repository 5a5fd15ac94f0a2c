from random import Random

import pytest

from recipes.en.convention import mended, six_classes
from recipes.en.corpora import detokenised, slue
from tests.recipes.markup import marked, sentence


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("[ORG the Red Cross's] van", "the [ORG Red Cross]'s van"),
        ("[PER Dr. Okafor] and [PER Drew]", "Dr. [PER Okafor] and [PER Drew]"),
        ("in [LOC the U.S.]", "in the [LOC U.S.]"),
        ("[MISC Them] and [LOC Theale-]", "[MISC Them] and [LOC Theale]-"),
        ("[MONEY only about $40]", "only about [MONEY $40]"),
        ("$[MONEY 50,000] is [MONEY a ton]", "[MONEY $50,000] is a ton"),
        ("[TIME the 1960's]", "the [TIME 1960's]"),
        ("Good [TIME morning], have [TIME a great day]", "Good morning, have a great day"),
        ("[TIME this morning]", "[TIME this morning]"),
        ("[ORG the European Union]", "the [LOC European Union]"),
    ],
)
def test_model_labels_are_brought_to_our_convention(given, expected):
    pytest.importorskip("holidays")
    assert marked(mended(sentence(given))) == expected


def test_numbers_are_no_entities():
    result = six_classes("two Danes", [(4, 9, "NORP"), (0, 3, "CARDINAL")])
    assert marked(result) == "two [MISC Danes]"


def test_tokens_are_joined_as_people_write_them():
    tokens = sentence("[PER Ann] 's , uh , does n't like [ORG Lowe 's] .")
    assert marked(detokenised(tokens)) == "[PER Ann]'s, uh, doesn't like [ORG Lowe's]."


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("[MONEY $2.5 million]", "[MONEY two point five million dollars]"),
        ("[MONEY £4.20]", "[MONEY four pounds and twenty pence]"),
        ("[MONEY $0.35] or [MONEY $1]", "[MONEY thirty-five cents] or [MONEY one dollar]"),
        ("[TIME May 3rd, 1987]", "[TIME May third, nineteen eighty-seven]"),
        ("the [TIME 1960s]", "the [TIME nineteen sixties]"),
        ("[TIME 9:05] in [TIME Q3]", "[TIME nine oh five] in [TIME Q three]"),
        ("up 7% at [ORG AT&T]", "up seven percent at [ORG A T and T]"),
        ("[ORG NATO], [ORG BBC], [LOC U.K.]", "[ORG NATO], [ORG B B C], [LOC U K]"),
        ("Dr. [PER Li] of [LOC St. Louis]", "Doctor [PER Li] of [LOC Saint Louis]"),
    ],
)
def test_numbers_and_letters_are_spelled_out(written, said):
    pytest.importorskip("num2words")
    from recipes.en.spoken import letters_spelled, numbers_spelled

    assert marked(letters_spelled(numbers_spelled(sentence(written), Random(0)))) == said


def test_both_forms_of_slue_hold_out_the_same_speech(shared):
    spoken, written = slue(shared / "data"), slue(shared / "data", written=True)
    assert sum(map(len, spoken.training + spoken.calibration + spoken.test)) == 5000
    assert len(spoken.test) == len(written.test) > 10
    for said, record in zip(spoken.test, written.test, strict=True):
        words = {word for each in said for word in each.text.split()}
        assert len(words & set(record[0].text.lower().split())) > len(record[0].text.split()) / 3
