"""Files of each format version give what they gave when it was released."""

import json
from pathlib import Path

import pytest

import nercfast
from nercfast._model.container import VERSION


@pytest.fixture(params=range(1, VERSION + 1))
def folder(request):
    return Path(__file__).with_name(f"version_{request.param}")


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text())


@pytest.mark.parametrize("name", ["fast.nerc", "exact.nerc"])
def test_models(folder, expected, name, tmp_path):
    nercfast.load(folder / name).save(tmp_path / name)
    for path in (folder / name, tmp_path / name):
        batch = nercfast.load(path).tag_batch(expected["texts"])
        assert [[[e.start, e.end, e.label, e.score] for e in own] for own in batch] == expected[
            name
        ]


def test_cards(folder):
    fast, exact = (nercfast.load(folder / name).card for name in ("fast.nerc", "exact.nerc"))
    assert (fast["name"], fast["pair_weights"], fast["own_names"]) == ("tiny", "hashed", 5)
    assert (exact["pair_weights"], exact["syntax"]) == ("exact", ["parts of speech", "chunks"])


def test_more_names_can_be_added(folder):
    tagger = nercfast.load(folder / "fast.nerc", names={"blip": "NEW"}, never=["lopez"])
    assert [entity.label for entity in tagger.tag("zorb blip")] == ["CLIENT", "NEW"]
    assert (tagger.card["own_names"], tagger.card["never"]) == (6, 5)


def test_the_gazetteer(folder, expected):
    found = map(nercfast.Gazetteer.open(folder / "names.gaz").match, expected["texts"])
    assert [[[m.start, m.end, list(m.kinds)] for m in own] for own in found] == expected[
        "names.gaz"
    ]
