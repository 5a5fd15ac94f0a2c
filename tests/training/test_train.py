import pickle
from pathlib import Path

import pytest

import nercfast
from nercfast import train
from nercfast._tagging.tagger import BUNDLED
from tests.engine import models, texts
from tests.training.corpora import f1, records, sentences, write_conll, write_json, write_syntax

TRAIN, TEST = sentences(200), sentences(60, seed=1)
RECORDS = records(TRAIN)
PETS = {"names": {"PET": ["Rex", "Tibbles", "Old Blue"]}, "frames": ["Our dog {PET} barks a lot."]}


def saved(tagger):
    return pickle.dumps(tagger)


def found(tagger, text):
    return [(entity.text, entity.label) for entity in tagger.tag(text)]


def test_every_tag_scheme_gives_the_same_model():
    made = [train(write_conll("a.conll", TRAIN, s), closed=True) for s in ("IOB1", "IOB2", "BIOES")]
    assert len(set(map(saved, made))) == 1
    assert made[0].labels == ("LOC", "MONEY", "ORG", "PER", "TIME")
    assert f1(made[0], TEST) > 95  # Running text, which the files held as tokens.
    assert f1(made[0], TEST, str.lower) > 95


def test_json_lines_records_and_conll_together():
    files = [write_json("a.jsonl", TRAIN[:70]), Path(write_conll("b.conll", TRAIN[70:140]))]
    tagger = train(iter([*files, *RECORDS[140:]]), closed=True, card={"name": "mixed"})
    assert f1(tagger, TEST) > 95
    card = tagger.card
    assert (card["name"], card["sources"]) == ("mixed", ["a.jsonl", "b.conll"])
    assert card["training"]["entities"] == sum(len(sentence.spans) for sentence in TRAIN)


def test_the_card_has_a_score_on_held_out_passages():
    assert "scores" not in train(RECORDS, closed=True).card
    (score,) = train(RECORDS * 2, closed=True).card["scores"].values()
    assert score["f1"] > 95
    assert 0 < score["entities"] < sum(len(sentence.spans) for sentence in TRAIN)


def test_records_of_one_sentence_train_a_model_for_running_text():
    kinds = {"names": {"X": ["Zorb", "Von Blip"]}, "frames": ["We saw {X} there."]}
    assert f1(train(records(sentences(40, **kinds)), closed=True), sentences(**kinds)) == 100


@pytest.mark.parametrize("count", [1, 8, 20])
def test_any_labels(count):
    labels = ["Straße-nr", "b", "O2", "with space", "I", *map(str, range(count))][:count]
    names = {label: [f"Zorb{n}", f"Von{n} Blip{n}"] for n, label in enumerate(labels)}
    frames = [f"We saw {{{label}}} there." for label in labels]
    tagger = train(records(sentences(20 * count, names=names, frames=frames)), closed=True)
    assert tagger.labels == tuple(sorted(labels))
    assert f1(tagger, sentences(80, seed=1, names=names, frames=frames)) > 85


def test_too_many_labels():
    many = [{"text": "a", "entities": [(0, 1, f"L{number}")]} for number in range(256)]
    with pytest.raises(nercfast.LimitError, match="255"):
        train(many, closed=True)


def test_one_sentence_and_entities_side_by_side():
    record = {"text": "Ann Bob Cy Young", "entities": [(0, 3, "X"), (4, 7, "X"), (8, 16, "X")]}
    tagger = train([record], closed=True, cost=1)
    assert tagger.tag_tokens(record["text"].split()) == ["B-X", "B-X", "B-X", "I-X"]


def test_a_span_inside_a_word_takes_the_word():
    record = {"text": "the Zorbish 😀 way", "entities": [(4, 8, "X")]}
    assert found(train([record] * 9, closed=True), record["text"]) == [("Zorbish", "X")]


def test_the_seed_decides_the_model():
    first, again, other = (train(RECORDS[:20], closed=True, seed=seed) for seed in (1, 1, 2))
    assert saved(first) == saved(again)
    assert first._model.entities.weights != other._model.entities.weights


def test_progress_rises_to_one():
    shares = []
    train(RECORDS * 2, closed=True, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == pytest.approx(1)


def test_closed_needs_no_bundled_model(monkeypatch):
    monkeypatch.setitem(BUNDLED, "en", Path("missing"))
    tagger = train(RECORDS[:20], closed=True)
    features = tagger._model.entities.features
    assert (tagger.card["modality"], features.word_classes, features.fillers) == ("closed", {}, ())
    assert not {"gazetteer", "lexicon", "lists"} & set(tagger.card)


def test_open_training_borrows_the_bundled_lists_and_credits_them():
    card = train(RECORDS[:20]).card
    assert (card["modality"], card["lexicon"]) == ("open", ["coarse", "fine"])
    assert card["gazetteer"]["names"] == len(models.gazetteer())
    assert card["lists"]["licence"] == "Apache-2.0"


def test_a_gazetteer_finds_names_that_training_never_saw():
    words = [f"{a}{b}{c}{d}" for a in "bdgkl" for b in "aeiou" for c in "mnprs" for d in "aeiou"]
    listed = words[::2]
    nercfast.Gazetteer.build((word, "drug") for word in listed).save("drugs.gaz")
    given = [
        {"text": f"take {word} now", "entities": [(5, 9, "DRUG")] if word in listed else []}
        for word in words[:400]
    ]
    tagger = train(given, gazetteer="drugs.gaz")
    assert [word for word in words[400:] if tagger.tag(f"take {word} now")] == listed[200:]


def test_lowercase_ignores_case():
    tagger = train(RECORDS, lowercase=True, closed=True)
    text = " ".join(sentence.text for sentence in TEST)
    scores = [[(e.start, e.score) for e in tagger.tag(case(text))] for case in (str, str.upper)]
    assert scores[0] == scores[1]
    assert f1(tagger, TEST, str.upper) > 95
    assert tagger.card["case"] == "ignored"


@pytest.mark.parametrize("window", [0, 4])
def test_windows(window):
    tagger = train(RECORDS[:20] * 3, closed=True, window=window)
    assert tagger.card["window"] == window
    assert f1(tagger, TRAIN[:20]) > (90 if window else 50)


@pytest.mark.parametrize(
    ("features", "syntax"),
    [
        ("M5", ["parts of speech", "chunks"]),
        pytest.param("Mc", ["parts of speech"], marks=pytest.mark.slow),
        pytest.param("M1", None, marks=pytest.mark.slow),
        pytest.param("Mnc", None, marks=pytest.mark.slow),
    ],
)
def test_the_papers_sets(features, syntax):
    path = write_syntax("syntax.txt") if syntax else None
    train(write_conll("a.conll", TRAIN[:100]), features=features, syntax=path).save("m.nerc")
    tagger = nercfast.load("m.nerc")
    assert (tagger.card["features"], tagger.card.get("syntax")) == (features, syntax)
    assert ("gazetteer" in tagger.card) == (features in ("Mc", "Mnc"))
    assert f1(tagger, TEST) > 85


@pytest.mark.parametrize(
    "content", ["", "Dallas B-LOC\n", "a DT B-NP\nb NN\n", "a DT NP\nb NN x\n"]
)
def test_a_syntax_file_of_the_wrong_shape(content):
    Path("syntax.txt").write_text(content)
    with pytest.raises(nercfast.InputError, match=r"syntax\.txt"):
        train(RECORDS[:5], features="M4", syntax="syntax.txt")


def test_a_base_learns_a_new_label_and_forgets_none(tiny_path):
    base = nercfast.load(tiny_path, names={"zorb": "CLIENT"}, never=["Tibbles"])
    frames = [*PETS["frames"], "I spoke with Maria Lopez about it on Monday, and fed {PET}."]
    tagger = train(records(sentences(60, names=PETS["names"], frames=frames)), base=base)
    assert tagger.labels == (*models.trained().labels, "PET", "CLIENT")
    assert found(tagger, "Our dog Old Blue barks a lot. zorb. Our dog Tibbles barks a lot.") == [
        ("Old Blue", "PET"),
        ("zorb", "CLIENT"),
    ]
    text = " ".join(sentence.text for sentence in TEST)
    assert [one for one in found(tagger, text) if one[1] != "PET"] == found(base, text)
    assert f1(tagger, TEST) > 90
    assert tagger.card["base"]["name"] == "tiny"


def test_a_base_is_corrected_by_its_own_labels():
    names = texts.NAMES | {"ORG": ["Dallas"]}
    given = sentences(40, names=names, frames=["My team {ORG} won again."])
    tagger = train(records(given), base="en")
    assert found(tagger, "My team Dallas won again.") == [("Dallas", "ORG")]
    assert f1(tagger, TEST) > 90


@pytest.mark.parametrize(("features", "washington"), [("baseline", ["LOC"]), ("baseline-u", [])])
def test_baselines(features, washington):
    labelled = [("Washington", "PER"), ("washington", "LOC"), ("WASHINGTON", "LOC")]
    labelled += [("New York", "LOC"), ("New York Times", "ORG")]
    given = [{"text": name, "entities": [(0, len(name), label)]} for name, label in labelled]
    train(given, features=features).save("m.nerc")
    tagger = nercfast.load("m.nerc")
    text = "the new york times, New York, Dallas, Washington"
    assert [entity.label for entity in tagger.tag(text)] == ["ORG", "LOC", *washington]
    assert (tagger.card["features"], tagger.card["modality"]) == (features, "closed")
    with pytest.raises(nercfast.UsageError, match="cannot be a base"):
        train(given, base=tagger)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"features": "m1"}, "no feature set"),
        ({"solver": "gpu"}, "no solver"),
        *(({"cost": cost}, "cost") for cost in (0, -1, float("nan"), float("inf"), "1")),
        *(({"window": window}, "window") for window in (-1, 1.5)),
        *(({"seed": seed}, "seed") for seed in (1.5, None)),
        ({"closed": True, "base": "en"}, "Closed"),
        ({"closed": True, "gazetteer": "names.gaz"}, "Closed"),
        ({"base": "en", "lowercase": True}, "keeps its own"),
        ({"features": "M3"}, "--syntax"),
        ({"features": "Mnc", "syntax": "syntax.txt"}, "reads no syntax"),
        ({"features": "M2", "gazetteer": "names.gaz"}, "reads no gazetteer"),
        ({"features": "baseline", "gazetteer": "names.gaz"}, "reads no gazetteer"),
        ({"solver": "thundersvm"}, "ThunderSVM"),
        ({"card": {"made": object()}}, "JSON"),
        ({"card": {"sources": "mine"}}, "sources"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_wrong_calls(options, cause):
    with pytest.raises(nercfast.UsageError, match=cause):
        train(RECORDS[:5], **options)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([], "no entity"),
        ([{"text": "nothing here", "entities": []}], "no entity"),
        ("missing.conll", r"missing\.conll"),
        ([RECORDS[0], {"text": "a", "entities": [(0, 2, "X")]}], "record 2"),
        ([5], "record 1"),
        ([{"text": "uh", "entities": [(0, 2, "X")]}], "no words"),
        ([{"text": "a", "entities": [(0, 1, "\ud800")]}], "label"),
    ],
    ids=range(7),
)
def test_nothing_to_learn_from(files, cause):
    with pytest.raises(nercfast.InputError, match=cause):
        train(files)


def test_one_record_needs_no_list():
    assert train({"text": "Rex", "entities": [(0, 3, "PET")]}, closed=True).labels == ("PET",)
