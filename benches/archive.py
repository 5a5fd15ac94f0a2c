"""`nercfast tag` on an archive of plain text files, against `tag_batch` on the same texts.

    python benches/archive.py DATA [--files 50000] [--threads N] [--to jsonl] [--rounds 3]

DATA holds bench/switchboard.txt.gz and bench/earnings-asr.txt.gz. Each file is 2,000 words of them
in a row, so the default is 100 million words, and needs about 2 GB in the temporary folder.

The command is timed as a whole process, with its inputs in the page cache and its output synced to
the disk. `tag_batch` is timed on strings in memory, with a tagger that is loaded already. Each time
is the best of the rounds, taken in turns. Processor time is given too, since other work on the
machine changes it less. Memory is measured in runs of its own, on Linux: the peak of the
proportional set sizes of all the job's processes, added up.
"""

import argparse
import gzip
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import nercfast

WORDS_PER_FILE = 2000


def make_archive(data: Path, folder: Path, files: int) -> list[str]:
    """Write the files into ten subfolders, and give their texts."""
    words = []
    for name in ("switchboard.txt.gz", "earnings-asr.txt.gz"):
        words += gzip.decompress((data / "bench" / name).read_bytes()).decode().split()
    texts = []
    for number in range(files):
        first = number * WORDS_PER_FILE % (len(words) - WORDS_PER_FILE)
        texts.append(" ".join(words[first : first + WORDS_PER_FILE]) + "\n")
        tenth = folder / str(number % 10)
        tenth.mkdir(parents=True, exist_ok=True)
        (tenth / f"call-{number:07}.txt").write_text(texts[-1], "utf-8")
    os.sync()
    return texts


class Times(NamedTuple):
    wall: float
    processor: float


def timed(call: Callable[[], object]) -> Times:
    """Processor time counts this process and the children that end meanwhile."""
    wall, processor = time.perf_counter(), sum(os.times()[:4])
    call()
    return Times(time.perf_counter() - wall, sum(os.times()[:4]) - processor)


def best(rounds: list[Times]) -> Times:
    return Times(*map(min, zip(*rounds, strict=True)))


def memory_of(pid: int) -> int:
    """Bytes held by a process and its children, with each shared page counted once."""
    total = 0
    with suppress(OSError, IndexError):  # It may end at any moment.
        total += 1024 * int(
            Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        )
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        total += sum(memory_of(int(child)) for child in children)
    return total


class Command:
    """Runs `nercfast tag` in `folder`, with compiled bytecode as after an installation."""

    def __init__(self, folder: Path, threads: int, output: str) -> None:
        self.output = folder / output
        self._line = [sys.executable, "-m", "nercfast", "tag", "--quiet"]
        self._options = ["--threads", str(threads), "-o", output]
        environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._context = {"cwd": folder, "env": environment, "stdout": subprocess.DEVNULL}

    def times(self, source: str, *, piped: bool = False) -> Times:
        self.output.unlink(missing_ok=True)
        line = [*self._line, source, *([] if piped else self._options)]
        return timed(partial(subprocess.run, line, check=True, **self._context))

    def peak_memory(self, source: str) -> int:
        peak = 0
        with subprocess.Popen([*self._line, source, *self._options], **self._context) as job:
            while job.poll() is None:
                peak = max(peak, memory_of(job.pid))
                time.sleep(0.02)
        if job.returncode:
            raise SystemExit(f"nercfast tag {source} failed")
        return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--files", type=int, default=50_000)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--to", default="jsonl", choices=["jsonl", "csv", "parquet", "conll"])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        texts = make_archive(options.data, folder / "calls", options.files)
        words = WORDS_PER_FILE * len(texts)
        command = Command(folder, options.threads, f"entities.{options.to}")
        short = [command.times("calls/0/call-0000000.txt", piped=True) for _ in range(12)][1:]

        library, tenth, whole = [], [], []
        for _ in range(options.rounds):
            library.append(timed(partial(nercfast.load().tag_batch, texts, options.threads)))
            tenth.append(command.times("calls/0"))
            whole.append(command.times("calls"))
        entities = len(nercfast.load().tag_batch(texts).start)
        size = command.output.stat().st_size
        if options.to == "jsonl":
            with open(command.output, "rb") as file:
                lines = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
            if lines != entities:
                raise SystemExit(f"The command wrote {lines} entities; tag_batch found {entities}.")
        peaks = [command.peak_memory(source) / 1e6 for source in ("calls/0", "calls")]

    print(f"{words:,} words in {len(texts):,} files, {options.threads} threads")
    print(f"{entities:,} entities, {size / 1e6:,.0f} MB of {options.to}\n")
    print(f"{'':24}{'seconds':>8}{'processor':>11}{'words a second':>16}{'peak MB':>9}")
    batch, full, part = best(library), best(whole), best(tenth)
    for title, times, count, peak in [
        ("tag_batch", batch, words, ""),
        ("nercfast tag", full, words, round(peaks[1])),
        ("nercfast tag, a tenth", part, words / 10, round(peaks[0])),
    ]:
        print(f"{title:24}{times.wall:8.2f}{times.processor:11.2f}", end="")
        print(f"{count / times.wall:16,.0f}{peak:9}")
    print(
        f"\nThe command's speed is {batch.wall / full.wall:.2f} of tag_batch's "
        f"({batch.processor / full.processor:.2f} by processor time)."
    )
    print(f"Ten times the archive takes {full.wall / part.wall:.1f} times as long.")
    one = Times(*map(statistics.median, zip(*short, strict=True)))
    print(f"One file, whole process: {one.wall:.2f} s, {one.processor:.2f} s of processor time.")


if __name__ == "__main__":
    main()
