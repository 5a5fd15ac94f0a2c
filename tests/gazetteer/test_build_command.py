import gzip
import zipfile

import pytest
from click.testing import CliRunner

from nercfast import Gazetteer, train
from nercfast._cli import main


def build(*arguments, **options):
    return CliRunner().invoke(main, ["gazetteer", "build", *map(str, arguments)], **options)


def found(path, text):
    return [(match.text, match.kinds) for match in Gazetteer.open(path).match(text)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "towns.tsv").write_text("New York\t8000000\nYork\t200000\n")
    (tmp_path / "header.txt").write_text("feature_id|feature_name\n")
    (tmp_path / "bad.tsv").write_text("Rome\t1\t2\n")
    return tmp_path


def test_lists_of_every_kind_make_one_gazetteer(folder):
    (folder / "dist.all.last.gz").write_bytes(gzip.compress(b"YORK  0.019 31.000  600\n"))
    with zipfile.ZipFile("UT.zip", "w") as archive:
        archive.writestr("UT.txt", "feature_id|feature_name\n1|Elm Creek\n")
    lists = "towns.tsv", "dist.all.last.gz", "UT.zip", "header.txt", "-"
    result = build(*lists, "-o", "out", input="Acme Zorb\tcompany\n")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.splitlines()[:5] == [
        "towns.tsv: 2 place",
        "dist.all.last.gz: 1 last-name",
        "UT.zip: 1 place",
        "header.txt: no names",
        "-: 1 company",
    ]
    assert "4 distinct names" in result.stderr
    assert found("out", "york left NEW YORK for acme zorb on elm creek") == [
        ("york", ("place", "last-name")),
        ("NEW YORK", ("place",)),
        ("acme zorb", ("company",)),
        ("elm creek", ("place",)),
    ]


def test_the_file_is_the_one_that_the_library_builds(folder):
    build("towns.tsv", "-o", "out")
    Gazetteer.build([("New York", "place", 14), ("York", "place", 11)]).save("expected")
    assert (folder / "out").read_bytes() == (folder / "expected").read_bytes()


def test_kind_is_that_of_every_name():
    build("towns.tsv", "--kind", "team", "-o", "out")
    assert found("out", "go york") == [("york", ("team",))]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("towns.tsv bad.tsv -o out.gaz", 1, "bad.tsv, line 1"),
        ("towns.tsv missing.tsv -o out.gaz", 1, "missing.tsv"),
        ("header.txt -o out.gaz", 1, "nothing was written"),
        ("towns.tsv out.gaz -o ./out.gaz", 2, "is an input"),
        ("towns.tsv -o missing/out", 2, "no folder missing"),
        ("-o header.txt towns.tsv", 2, "is no gazetteer, and would be lost"),
        ("towns.tsv --kind= -o out.gaz", 2, "--kind"),
        ("-o out.gaz", 2, "LIST"),
    ],
)
def test_a_failure_leaves_the_old_file(folder, arguments, status, message):
    (folder / "out.gaz").write_text("old")
    result = build(*arguments.split())
    assert result.exit_code == status
    assert message in result.stderr
    assert (folder / "out.gaz").read_text() == "old"


def test_a_model_learns_from_the_built_file(folder):
    words = [f"{a}{b}{c}" for a in "bdgkt" for b in "aeiou" for c in ("lan", "mor", "ves", "rik")]
    towns = words[::3]
    (folder / "towns.txt").write_text("\n".join([*towns, "zuzu"]))
    rows = (f"we\tO\nsaw\tO\n{word}\t{'B-LOC' if word in towns else 'O'}\n\n" for word in words)
    (folder / "train.conll").write_text("".join(rows))
    build("towns.txt", "-o", "out")
    tagger = train("train.conll", features="Mnc", gazetteer="out")
    assert [tagger.tag_tokens(["we", "saw", word])[2] for word in ("zuzu", "zaza")] == [
        "B-LOC",
        "O",
    ]
