"""`nercfast.align` against RapidFuzz and jiwer, on Earnings-21 and on two very long transcripts.

    python benches/align.py DATA [--rounds 7] [--words 200000]

DATA holds earnings21/reference and earnings21/rev-kaldi. Every aligner gets the same lists of
lower-case `str`, and their distances must agree. jiwer takes only texts, so it gets the lists
joined beforehand. RapidFuzz runs with no hint, and with the true distance as its hint. Each time is
the best of the rounds, taken in turns. A long pair runs in a process of its own, whose peak memory
includes Python and the words.
"""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import nercfast

Pair = tuple[list[str], list[str]]


def calls(data: Path) -> list[Pair]:
    pairs = []
    for path in sorted((data / "earnings21" / "reference").glob("*.nlp")):
        rows = path.read_text(encoding="utf-8").lower().splitlines()[1:]
        ctm = data / "earnings21" / "rev-kaldi" / f"{path.stem}.ctm"
        heard = ctm.read_text(encoding="utf-8").lower().splitlines()
        pairs.append(([row.split("|")[0] for row in rows], [row.split()[4] for row in heard]))
    if not pairs:
        sys.exit(f"{data} holds no earnings21/reference/*.nlp")
    return pairs


def compare(pairs: list[Pair], rounds: int) -> None:
    import jiwer
    from rapidfuzz.distance.Levenshtein import editops

    distances = [nercfast.align(*pair).distance for pair in pairs]
    texts = [(" ".join(ours), " ".join(theirs)) for ours, theirs in pairs]

    def with_jiwer() -> list[int]:
        outputs = (jiwer.process_words(*pair) for pair in texts)
        return [one.substitutions + one.deletions + one.insertions for one in outputs]

    def in_batch(threads: int) -> list[int]:
        sides = zip(*pairs, strict=True)
        return [one.distance for one in nercfast.align_batch(*sides, threads=threads)]

    aligners: dict[str, Callable[[], list[int]]] = {
        "nercfast.align": lambda: [nercfast.align(*pair).distance for pair in pairs],
        "nercfast.align_batch, 2 threads": lambda: in_batch(2),
        "RapidFuzz editops": lambda: [len(editops(*pair)) for pair in pairs],
        "RapidFuzz editops, score hint": lambda: [
            len(editops(*pair, score_hint=hint))
            for pair, hint in zip(pairs, distances, strict=True)
        ],
        "jiwer process_words": with_jiwer,
    }
    best = dict.fromkeys(aligners, float("inf"))
    for _ in range(rounds):
        for name, run in aligners.items():
            start = time.perf_counter()
            found = run()
            best[name] = min(best[name], time.perf_counter() - start)
            if found != distances:
                sys.exit(f"{name} gives the distances {found}, and nercfast.align {distances}")

    words = sum(len(ours) for ours, _ in pairs)
    print(f"{len(pairs)} calls, {words:,} words, word error {100 * sum(distances) / words:.2f}%")
    print(f"{'':32}{'words a second':>16}{'time, as a multiple of align':>31}")
    for name, seconds in best.items():
        print(f"{name:32}{words / seconds:16,.0f}{seconds / best['nercfast.align']:31.2f}")


def long_pair(data: Path, words: int, related: bool) -> str:
    """Words drawn from the calls, against a copy with simulated errors or against another draw."""
    random = Random(0)
    spoken = [word for ours, _ in calls(data) for word in ours]
    ours = random.choices(spoken, k=words)
    theirs = [] if related else random.choices(spoken, k=words)
    for word in ours if related else ():
        other = random.choice(spoken)
        theirs += random.choice([[], [other], [word, other]]) if random.random() < 0.2 else [word]
    start = time.perf_counter()
    result = nercfast.align(ours, theirs)
    seconds = time.perf_counter() - start
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    return f"{words:,} words at {result.wer:.1f}% word error: {seconds:.2f} s, peak {peak:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--words", type=int, default=200_000)
    options = parser.parse_args()
    # These go first: a new process starts with the peak memory of its parent.
    for related in True, False:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(pool.apply(long_pair, (options.data, options.words, related)))
    compare(calls(options.data), options.rounds)


if __name__ == "__main__":
    main()
