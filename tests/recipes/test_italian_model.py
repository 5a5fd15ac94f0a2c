"""The committed models/it.nerc, as a user meets it."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import nercfast
from nercfast._cli import main

MODEL = Path(__file__).resolve().parents[2] / "models/it.nerc"

SENTENCE = "Giulia Ferraris lavora all'Eni e vive sul lago di Garda, nel nord dell'Italia."
ENTITIES = [("Giulia Ferraris", "PER"), ("Eni", "ORG"), ("lago di Garda", "LOC"), ("Italia", "GPE")]


@pytest.fixture(scope="module")
def it():
    return nercfast.load(MODEL)


@pytest.mark.parametrize("apostrophe", ["'", "’", "' "])
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_an_elided_word_stays_outside_the_entity(it, apostrophe, case):
    found = it.tag(case(SENTENCE.replace("'", apostrophe)))
    assert [(e.text, e.label) for e in found] == [(case(name), label) for name, label in ENTITIES]


def test_a_filler_does_not_split_a_name(it):
    (person,) = it.tag("ne ha parlato ieri giulia ehm ferraris")
    assert (person.text, person.label) == ("giulia ehm ferraris", "PER")


def test_the_command_reads_a_file_saved_on_windows(tmp_path):
    path = tmp_path / "notizie.txt"
    path.write_bytes("Da lunedì sarà a Forlì, nel nord dell’Italia.\r\n".encode("cp1252"))
    lines = CliRunner().invoke(main, ["tag", str(path), "-m", str(MODEL)]).stdout.splitlines()
    assert [json.loads(line)["text"] for line in lines] == ["Forlì", "Italia"]


def test_the_card_states_the_terms_and_the_rule_made_labels(it):
    assert sorted(it.labels) == ["GPE", "LOC", "ORG", "PER"]
    assert it.card["modality"] == "open"
    assert "non-commercial" in it.card["licence"]
    assert "rule-made" in it.card["notes"]
    assert any("it_core_news_md" in one and "CC BY-NC-SA 3.0" in one for one in it.card["sources"])
    assert MODEL.stat().st_size <= 8_000_000


@pytest.mark.parametrize(("case", "least"), [("cased", 80), ("lower case", 74)])
def test_wikinews_scores_are_those_on_the_card(it, shared, case, least):
    gold = shared / "data/kind/WN_dev.tsv"
    score = nercfast.score(gold, model=it, lowercase=case != "cased", rename={"GPE": "LOC"})
    assert score.f1 >= least
    stated = it.card["scores"][f"KIND Wikinews, {case}, GPE as LOC"]
    assert score.f1 == pytest.approx(stated["f1"], abs=0.3)
