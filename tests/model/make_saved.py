"""Writes the saved files of the current format version: python -m tests.model.make_saved

Once a version is released its files never change, and every later release must read them.
The expected results come from the plain twin, and not from the engine.
"""

import json
from pathlib import Path
from random import Random

import nercfast
from nercfast._model.container import VERSION
from tests.engine import models, texts
from tests.engine.reference_decoder import Tagger
from tests.engine.reference_tokens import longest_matches, name_key, paragraphs


def main():
    folder = Path(__file__).with_name(f"version_{VERSION}")
    folder.mkdir(exist_ok=True)
    random = Random(1)
    samples = [*(texts.mixed(random, 3) for _ in range(12)), "Zorb, you know, sold Ford to 東京."]
    expected = {"texts": samples}

    for name, model in {
        "fast.nerc": models.with_own_lists(models.trained()._model),
        "exact.nerc": models.random_model(1, "M7", pairs="exact", size=2, window=1, screen=False),
    }.items():
        nercfast.Tagger(model).save(folder / name)
        found = map(Tagger(model).tag, samples)
        expected[name] = [[(e.start, e.end, e.label, e.score) for e in own] for own in found]

    models.gazetteer().save(folder / "names.gaz")
    kinds = {}
    for name, kind, _ in models.KNOWN:
        kinds.setdefault(name_key(name), []).append(kind)
    expected["names.gaz"] = [
        [
            (words[first].start, words[first + count - 1].end, own)
            for words in paragraphs(text)
            for first, count, own in longest_matches(words, kinds)
        ]
        for text in samples
    ]
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in expected.items())
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
