"""What the benches share: their text, their clock and their peer."""

import argparse
import gzip
import time
from pathlib import Path

CORPORA = ("switchboard", "earnings-asr")


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="DATA", help="the data folder")
    return parser


def texts_of(data: Path, corpus: str) -> list[str]:
    """One conversation a text."""
    return gzip.decompress((data / "bench" / f"{corpus}.txt.gz").read_bytes()).decode().splitlines()


def count_words(texts) -> int:
    return sum(len(text.split()) for text in texts)


def seconds(run, *arguments) -> float:
    start = time.perf_counter()
    run(*arguments)
    return time.perf_counter() - start


def spacy_ner(name: str = "en_core_web_sm"):
    """A spaCy pipeline with only its NER, which has a token encoder of its own."""
    import spacy

    return spacy.load(name, enable=["ner"])


def spacy_speed(nlp, texts: list[str], words: int = 40_000) -> float:
    """Words a second on whole texts taken evenly from `texts`, warm, with the better batch size."""
    sample = texts[:: max(1, count_words(texts) // words)]
    nlp(sample[0][:2000])
    times = [seconds(list, nlp.pipe(sample, batch_size=size)) for size in (1, 64)]
    return count_words(sample) / min(times)
