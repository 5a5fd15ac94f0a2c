"""Our counts against seqeval's, jiwer's and sclite's."""

import re
import shutil
import subprocess
from random import Random

import pytest

from nercfast import align, read, score
from tests.scoring.examples import conll, documents, misheard, tagged_pair


def assert_as_seqeval(result, gold_tags, system_tags):
    metrics = pytest.importorskip("seqeval.metrics")
    report = metrics.classification_report(gold_tags, system_tags, output_dict=True)
    for name, ours in [*result.labels.items(), ("micro avg", result)]:
        theirs = [100 * report[name][key] for key in ("precision", "recall", "f1-score")]
        assert [ours.precision, ours.recall, ours.f1] == pytest.approx(theirs)
        assert ours.gold == report[name]["support"]


def test_seqeval_on_the_same_words(tmp_path):
    random = Random(1)
    pairs = [tagged_pair(random, random.randint(1, 20), rate=0) for _ in range(200)]
    gold, system = zip(*pairs, strict=True)
    result = score(conll(tmp_path / "gold", *gold), conll(tmp_path / "system", *system))
    assert_as_seqeval(result, [tags for _, tags in gold], [tags for _, tags in system])


def test_seqeval_on_the_five_columns(tmp_path):
    random = Random(2)
    gold, system = zip(
        *(tagged_pair(random, random.randint(1, 20)) for _ in range(200)), strict=True
    )
    result = score(conll(tmp_path / "gold", *gold), conll(tmp_path / "system", *system))
    result.write_columns(tmp_path / "five")
    blocks = (tmp_path / "five").read_text().strip().split("\n\n")
    tags = ([[row.split("\t")[i] for row in one.split("\n")] for one in blocks] for i in (1, 4))
    assert_as_seqeval(result, *tags)


def test_jiwer():
    jiwer = pytest.importorskip("jiwer")
    random = Random(3)
    sides = list(
        zip(*(tagged_pair(random, random.randint(1, 300)) for _ in range(30)), strict=True)
    )
    expected = jiwer.wer(*([" ".join(words) for words, _ in side] for side in sides))
    assert score(*(documents(*side) for side in sides)).wer == pytest.approx(100 * expected)


@pytest.fixture
def sclite(tmp_path):
    """Gives sclite's substitutions, deletions and insertions for each pair of word lists."""
    if not shutil.which("sctk"):
        pytest.skip("needs NIST's sclite (Debian: sctk)")

    def run(pairs):
        for side, name in enumerate(["ref", "hyp"]):
            lines = (f"{' '.join(pair[side])} (s_{i:04})\n" for i, pair in enumerate(pairs))
            (tmp_path / name).write_text("".join(lines))
        command = "sctk sclite -r ref trn -h hyp trn -i spu_id -o pralign stdout"
        output = subprocess.check_output(command.split(), cwd=tmp_path, text=True)
        rows = re.findall(r"Scores: \(#C #S #D #I\) \d+ (\d+) (\d+) (\d+)", output)
        return [tuple(map(int, row)) for row in rows]

    return run


def test_sclite_counts_as_many_errors_or_slightly_more(sclite):
    random = Random(4)
    references = [[f"w{random.randrange(200)}" for _ in range(40)] for _ in range(200)]
    pairs = [(words, misheard(random, words, 0.2, 200)) for words in references]
    ours, theirs = [align(*pair).distance for pair in pairs], list(map(sum, sclite(pairs)))
    assert all(mine <= other for mine, other in zip(ours, theirs, strict=True))
    assert sum(theirs) <= 1.005 * sum(ours)


def test_where_sclites_costs_make_it_differ(sclite):
    pair = list("abcde"), list("xyzab")
    assert align(*pair).codes == "SSSSS"
    assert sclite([pair]) == [(0, 3, 3)]


@pytest.mark.slow
def test_sclite_on_a_real_call(shared, sclite):
    folder = shared / "data" / "earnings21"
    paths = folder / "reference" / "4387332.nlp", folder / "rev-kaldi" / "4387332.ctm"
    # As numbers, since sclite gives a meaning to some punctuation.
    ids = {}
    texts = (" ".join(one.text for one in read(path)).lower() for path in paths)
    pair = [[f"w{ids.setdefault(w, len(ids))}" for w in re.findall(r"[\w']+", t)] for t in texts]
    ours = align(*pair)
    assert ours.distance > 500
    assert sclite([pair]) == [(ours.substitutions, ours.deletions, ours.insertions)]
