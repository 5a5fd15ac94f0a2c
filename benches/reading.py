"""`nercfast.read` against the least that any program would do with the same files.

    python benches/reading.py DATA [--files 100] [--words 2000]

DATA holds bench/switchboard.txt.gz and bench/earnings-asr.txt.gz, whose words are written out in
each format with made-up times. The peer is `json.loads` for JSON and `read().split()` for the rest.
Both open each file, and keep nothing of it. "placed" also finds the time and speaker of one word in
twenty, as tagging does for each entity. Each time is the best of seven, taken in turns.
"""

import argparse
import gzip
import json
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import nercfast

ROUNDS = 7
WORDS_PER_CUE = 9
SPEAKERS = ("Ann Lee", "Tom Baker")

Cue = tuple[float, float, str, list[str]]


def cues(words: list[str]) -> Iterator[Cue]:
    """A word takes 0.32 s, and the speaker changes at every fourth cue."""
    for number, first in enumerate(range(0, len(words), WORDS_PER_CUE)):
        said = words[first : first + WORDS_PER_CUE]
        yield 0.32 * first, 0.32 * (first + len(said)), SPEAKERS[number // 4 % 2], said


def clock(seconds: float, mark: str) -> str:
    whole, milliseconds = divmod(round(1000 * seconds), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{mark}{milliseconds:03}"


def srt(words: list[str], label_every: int = 0) -> str:
    blocks = []
    for number, (start, end, speaker, said) in enumerate(cues(words)):
        label = f"{speaker}: " if label_every and number % label_every == 0 else ""
        lines = f"{label}{' '.join(said[:5])}\n{' '.join(said[5:])}".strip()
        blocks.append(f"{number + 1}\n{clock(start, ',')} --> {clock(end, ',')}\n{lines}\n")
    return "\n".join(blocks)


def teams(words: list[str]) -> str:
    return "WEBVTT\n" + "".join(
        f"\n{clock(start, '.')} --> {clock(end, '.')}\n<v {speaker}>{' '.join(said)}</v>\n"
        for start, end, speaker, said in cues(words)
    )


def whisper(words: list[str]) -> str:
    """Without the token ids and long decimals that Whisper writes, which slow the peer."""
    segments = [
        {
            "id": number,
            "start": round(start, 2),
            "end": round(end, 2),
            "text": " " + " ".join(said),
            "words": [
                {
                    "word": " " + word,
                    "start": round(start + 0.32 * at, 2),
                    "end": round(start + 0.32 * at + 0.3, 2),
                    "probability": round(1 - len(word) / 77, 2),
                }
                for at, word in enumerate(said)
            ],
        }
        for number, (start, end, _, said) in enumerate(cues(words))
    ]
    return json.dumps({"text": " " + " ".join(words), "segments": segments, "language": "en"})


def ctm(words: list[str]) -> str:
    return "".join(f"call A {0.32 * at:.2f} 0.30 {word} 0.97\n" for at, word in enumerate(words))


def json_lines(words: list[str]) -> str:
    rows = [{"id": f"u{at}", "text": " ".join(cue[3])} for at, cue in enumerate(cues(words))]
    return "".join(json.dumps(row) + "\n" for row in rows)


def split(path: Path) -> object:
    with open(path, encoding="utf-8") as file:
        return file.read().split()


def loads(path: Path) -> object:
    with open(path, "rb") as file:
        return json.loads(file.read())


def loads_lines(path: Path) -> object:
    with open(path, encoding="utf-8") as file:
        return list(map(json.loads, file))


KINDS = {
    "SRT": ("srt", srt, split),
    "SRT, a label on each turn": ("srt", lambda words: srt(words, 4), split),
    "SRT, a label on each cue": ("srt", lambda words: srt(words, 1), split),
    "SRT from Windows": ("srt", lambda words: "\ufeff" + srt(words).replace("\n", "\r\n"), split),
    "Whisper JSON with word times": ("json", whisper, loads),
    "WebVTT with voices": ("vtt", teams, split),
    "CTM": ("ctm", ctm, split),
    "JSON Lines": ("jsonl", json_lines, loads_lines),
    "plain text": ("txt", " ".join, split),
}


def read(path: Path) -> object:
    return list(nercfast.read(path))


def placer(paths: list[Path]) -> Callable[[Path], object]:
    def spans(text: str) -> tuple[list[int], list[int]]:
        found = list(re.finditer(r"\S+", text))[19::20]
        return [word.start() for word in found], [word.end() for word in found]

    chosen = {path: [spans(t.text) for t in nercfast.read(path)] for path in paths}
    return lambda path: [
        transcript._locate(*own)
        for transcript, own in zip(nercfast.read(path), chosen[path], strict=True)
    ]


def best_times(jobs: list[Callable[[Path], object]], paths: list[Path]) -> list[float]:
    best = [float("inf")] * len(jobs)
    for _ in range(ROUNDS):
        for number, job in enumerate(jobs):
            start = time.process_time()
            for path in paths:
                job(path)
            best[number] = min(best[number], time.process_time() - start)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--words", type=int, default=2000, help="in each file")
    args = parser.parse_args()
    words = []
    for name in ("switchboard.txt.gz", "earnings-asr.txt.gz"):
        words += gzip.decompress((args.data / "bench" / name).read_bytes()).decode().split()
    step = (len(words) - args.words) // args.files

    print(f"{args.files} files of {args.words:,} words; processor time, ns a word")
    print(f"{'':30}{'peer':>7}{'read':>7}{'ratio':>7}{'placed':>8}{'ratio':>7}")
    for kind, (suffix, write, peer) in KINDS.items():
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{number}.{suffix}") for number in range(args.files)]
            for number, path in enumerate(paths):
                path.write_text(write(words[number * step : number * step + args.words]), "utf-8")
            times = best_times([peer, read, placer(paths)], paths)
        bare, ours, placed = (1e9 * spent / (args.files * args.words) for spent in times)
        print(f"{kind:30}{bare:7.0f}{ours:7.0f}{ours / bare:7.2f}{placed:8.0f}{placed / bare:7.2f}")


if __name__ == "__main__":
    main()
