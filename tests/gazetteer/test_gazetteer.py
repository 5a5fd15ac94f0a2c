import pickle
from itertools import product

import pytest

import nercfast
from nercfast import Gazetteer


def test_entries_of_every_form(tmp_path):
    (tmp_path / "list.txt").write_text("Fort Collins\n")
    entries = ["Dallas", ("DALLAS", "first-name"), ["Zorb", "firm", 15], tmp_path / "list.txt"]
    built = Gazetteer.build(iter(entries))
    built.save(tmp_path / "names.gaz")
    for one in (built, Gazetteer.open(tmp_path / "names.gaz"), pickle.loads(pickle.dumps(built))):
        assert repr(one) == "<Gazetteer of 3 names: place, first-name, firm>"
        assert one.match("😀 dallas, Zorb") == [
            (2, 8, "dallas", ("place", "first-name")),
            (10, 14, "Zorb", ("firm",)),
        ]
        assert [name in one for name in ("fort  collins", "fort", "Dallas Zorb", "")] == [
            1,
            0,
            0,
            0,
        ]
    assert len(Gazetteer.build(str(tmp_path / "list.txt"))) == 1


def test_a_name_keeps_its_highest_level_of_each_kind():
    once = Gazetteer.build([("a", "place", 9)])._names
    again = Gazetteer.build([("a", "place", 2), ("A", "place", 9), ("a", "place", 4)])._names
    rows = [bytes(one.palette[16 * one.table.senses.cast("H")[0] :][:16]) for one in (once, again)]
    assert rows == [bytes([10, *[0] * 15])] * 2


def test_no_names(tmp_path):
    Gazetteer.build([]).save(tmp_path / "empty.gaz")
    empty = Gazetteer.open(tmp_path / "empty.gaz")
    assert (len(empty), empty.kinds, empty.match("Dallas")) == (0, (), [])


@pytest.mark.parametrize(
    "entry",
    [5, None, ("a",), (1, "place"), ("a", 1), ("a", "place", 16), ("a", "place", 1.5)],
    ids=str,
)
def test_wrong_entries(entry):
    with pytest.raises(nercfast.UsageError):
        Gazetteer.build([entry])


def test_limits():
    assert len(Gazetteer.build(("a", f"kind {number}") for number in range(16)).kinds) == 16
    with pytest.raises(nercfast.LimitError, match="kind 16"):
        Gazetteer.build(("a", f"kind {number}") for number in range(17))


@pytest.mark.slow
def test_too_many_mixes_of_kinds_and_levels():
    mixes = enumerate(product(range(16), repeat=4))
    with pytest.raises(nercfast.LimitError, match="fewer levels"):
        Gazetteer.build(
            (f"n{number}", kind, level)
            for number, levels in mixes
            for kind, level in zip("abcd", levels, strict=True)
        )
