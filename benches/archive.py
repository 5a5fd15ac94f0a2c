"""`nercfast tag` on an archive of plain text files, against `tag_batch` on the same texts.

    python benches/archive.py DATA [--files 50000] [--threads N] [--to jsonl]

DATA holds bench/switchboard.txt.gz and bench/earnings-asr.txt.gz. Each file is 2,000 words of them
in a row, so the default is 100 million words, and needs about 2 GB in the temporary folder.

The command is timed as a whole process, with its inputs in the page cache and its output synced to
the disk. `tag_batch` is timed on strings in memory, with a tagger that is loaded already. Each time
is the best of three, taken in turns. Memory is measured in runs of its own, on Linux: the peak of
the proportional set sizes of all the job's processes, added up.
"""

import argparse
import gzip
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nercfast

WORDS_PER_FILE = 2000
ROUNDS = 3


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

    def seconds(self, source: str, *, piped: bool = False) -> float:
        self.output.unlink(missing_ok=True)
        line = [*self._line, source, *([] if piped else self._options)]
        started = time.perf_counter()
        subprocess.run(line, check=True, **self._context)
        return time.perf_counter() - started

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
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        texts = make_archive(options.data, folder / "calls", options.files)
        words = WORDS_PER_FILE * len(texts)
        command = Command(folder, options.threads, f"entities.{options.to}")
        short = [command.seconds("calls/0/call-0000000.txt", piped=True) for _ in range(12)][1:]

        library, tenth, whole, entities = [], [], [], []
        for _ in range(ROUNDS):
            tag_batch = nercfast.load().tag_batch
            started = time.perf_counter()
            entities.append(len(tag_batch(texts, threads=options.threads).start))
            library.append(time.perf_counter() - started)
            tenth.append(command.seconds("calls/0"))
            whole.append(command.seconds("calls"))
        size = command.output.stat().st_size
        if options.to == "jsonl":
            with open(command.output, "rb") as file:
                lines = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
            if {lines} != set(entities):
                raise SystemExit(f"The command wrote {lines} entities; tag_batch found {entities}.")
        peaks = [command.peak_memory(source) / 1e6 for source in ("calls/0", "calls")]

    print(f"{words:,} words in {len(texts):,} files, {options.threads} threads")
    print(f"{entities[0]:,} entities, {size / 1e6:,.0f} MB of {options.to}\n")
    print(f"{'':24}{'seconds':>8}{'words a second':>16}{'peak MB':>9}")
    for title, times, count, peak in [
        ("tag_batch", library, words, 0),
        ("nercfast tag", whole, words, peaks[1]),
        ("nercfast tag, a tenth", tenth, words / 10, peaks[0]),
    ]:
        memory = f"{peak:9.0f}" if peak else ""
        print(f"{title:24}{min(times):8.2f}{count / min(times):16,.0f}{memory}")
    print(f"\nThe command's speed is {min(library) / min(whole):.2f} of tag_batch's.")
    print(f"Ten times the archive takes {min(whole) / min(tenth):.1f} times as long.")
    print(f"One file, whole process: {statistics.median(short):.2f} s (median of {len(short)}).")


if __name__ == "__main__":
    main()
