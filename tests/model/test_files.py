"""Model and gazetteer files that are not what they should be."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import nercfast
from nercfast._model.container import VERSION
from tests.model.fuzz import SAVED, sealed, split

OPEN = {"fast.nerc": nercfast.load, "names.gaz": nercfast.Gazetteer.open}


@pytest.fixture(params=OPEN)
def name(request):
    return request.param


@pytest.fixture
def data(name):
    return (SAVED / name).read_bytes()


@pytest.fixture
def refusal(name, tmp_path):
    def message(data):
        path = tmp_path / name
        path.unlink(missing_ok=True)
        path.write_bytes(data)
        with pytest.raises(nercfast.ModelError) as caught:
            OPEN[name](path)
        assert str(caught.value).startswith(f"{path}: ")
        return str(caught.value)

    return message


def test_cut_short(data, refusal):
    for size in (0, 1, 15, 16, 63, 64, 65, len(data) // 2, len(data) - 1):
        assert "cut short" in refusal(data[:size])


def test_too_long(data, refusal):
    assert "too long" in refusal(data + b"\n")


def test_any_changed_bit(data, refusal):
    random = Random(1)
    for at in [*range(64), *random.sample(range(64, len(data)), 40), len(data) - 1]:
        changed = bytearray(data)
        changed[at] ^= 1 << random.randrange(8)
        message = refusal(changed)
        assert at < 64 or "checksum" in message


def test_a_newer_version(data, refusal):
    newer = data[:16] + (VERSION + 1).to_bytes(4, "little") + bytes(100)
    assert f"version {VERSION + 1}" in refusal(newer)
    assert "Upgrade" in refusal(newer)


def test_the_wrong_kind(name, data, refusal):
    (other,) = set(OPEN) - {name}
    noun = "model" if other == "fast.nerc" else "gazetteer"
    assert f"this is a {noun}" in refusal((SAVED / other).read_bytes())
    for stranger in (b"Dallas\n", pickle.dumps({}), bytes(1000), data.replace(b"\r\n", b"\n")):
        assert "not a nercfast" in refusal(stranger)


def test_no_file(name, tmp_path):
    for path in (tmp_path / "missing", tmp_path):
        with pytest.raises(nercfast.ModelError, match=path.name):
            OPEN[name](path)


@pytest.mark.parametrize(
    "header", [b"", b"[]", b"{}", b"\xff", b"[" * 100_000, b" " * 2**24 + b"{}"], ids=len
)
def test_headers_that_say_nothing(data, refusal, header):
    assert "damaged" in refusal(sealed(split(data)[0], header))


@pytest.mark.parametrize("value", [{"$bytes": [64, 64]}, "deep"], ids=["array", "deep"])
def test_a_card_that_cannot_be_shown(tmp_path, value):
    body, header = split((SAVED / "fast.nerc").read_bytes())
    header["card"]["notes"] = value
    text = json.dumps(header).replace('"deep"', "[" * 700 + "]" * 700)
    (tmp_path / "m.nerc").write_bytes(sealed(body, text.encode()))
    with pytest.raises(nercfast.ModelError, match="damaged"):
        nercfast.load(tmp_path / "m.nerc")


@pytest.mark.parametrize("line", [b"zorb\tx", b"zorb\t9", b"zo\0b\t0", b"zorb 0"])
def test_names_are_not_added_to_a_damaged_list(tmp_path, line):
    body, header = split((SAVED / "fast.nerc").read_bytes())
    (tmp_path / "m.nerc").write_bytes(sealed(body.replace(b"zorb\t0", line), header))
    with pytest.raises(nercfast.ModelError, match="own names is damaged"):
        nercfast.load(tmp_path / "m.nerc", names={"blip": "X"})


def test_saving_over_a_file_in_use(tmp_path):
    path = tmp_path / "model.nerc"
    path.write_bytes((SAVED / "fast.nerc").read_bytes())
    tagger = nercfast.load(path)
    tagger.save(path)
    nercfast.load(SAVED / "exact.nerc").save(path)
    text = "I spoke with Maria Lopez"
    assert tagger.tag(text) == nercfast.load(SAVED / "fast.nerc").tag(text) != []
    assert nercfast.load(path).card["features"] == "M7"


def test_a_failed_save_leaves_the_old_file(name, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "old"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="old"):
        OPEN[name](SAVED / name).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("rounds", [150, pytest.param(2000, marks=pytest.mark.slow)])
def test_fuzz_behind_the_checksum(rounds):
    done = subprocess.run(
        [sys.executable, "-m", "tests.model.fuzz", str(rounds), str(rounds)],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    assert "\x1b" not in done.stdout
    worked, refused = map(int, done.stdout.split()[-2:])
    assert min(worked, refused) > rounds / 10
