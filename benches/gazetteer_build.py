"""`nercfast gazetteer build` on millions of names, against building a bare marisa-trie of them.

    python benches/gazetteer_build.py DATA [--names 5000000] [--layout plain|geonames]

DATA holds gazetteers/places.tsv.gz. Its names come first, and the rest are generated: two of its
words each, with no population. The plain list is gzipped, and the GeoNames table is zipped. Each
build is timed once, as a whole process, with its peak resident memory. The peer only reads a list
of the same names, lower-cases it and writes a trie, which is the least that a build could cost.
"""

import argparse
import gzip
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from random import Random

PEER = """
import marisa_trie, sys
with open(sys.argv[1], encoding="utf-8") as names:
    marisa_trie.Trie(line[:-1].lower() for line in names).save(sys.argv[1] + ".trie")
"""


def write_lists(data: Path, folder: Path, count: int, layout: str) -> None:
    text = gzip.decompress((data / "gazetteers" / "places.tsv.gz").read_bytes()).decode()
    rows = dict(line.split("\t") for line in text.split("\n")[:-1][:count])
    words = sorted({word for name in rows for word in name.split() if word.isalpha()})
    random = Random(0)
    while len(rows) < count:
        rows.setdefault(" ".join(random.choices(words, k=2)), "")
    (folder / "bare").write_text("".join(f"{name}\n" for name in rows), encoding="utf-8")
    if layout == "plain":
        table = "".join(f"{name}\t{people}\n" for name, people in rows.items())
        (folder / "list").write_bytes(gzip.compress(table.encode(), 1))
        return
    with zipfile.ZipFile(folder / "list", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        table = "".join(
            f"{number}\t{name}\t{name}\t\t1.5\t2.5\tP\tPPL\tXX\t\t01\t\t\t\t{people or 0}\t\t9\t"
            "Etc/UTC\t2020-01-31\n"
            for number, (name, people) in enumerate(rows.items(), 1)
        )
        archive.writestr("allCountries.txt", table)


def measure(*arguments: object) -> tuple[float, float, float]:
    """The seconds, CPU seconds and peak megabytes of one run of Python."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The build failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--names", type=int, default=5_000_000)
    parser.add_argument("--layout", choices=["plain", "geonames"], default="plain")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A new process starts with the peak memory of its parent, which so has to stay small.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(write_lists, (options.data, folder, options.names, options.layout))
        ours = measure(
            "-m", "nercfast", "gazetteer", "build", folder / "list", "-o", folder / "out"
        )
        peer = measure("-c", PEER, folder / "bare")
    for name, (seconds, cpu, peak) in ("gazetteer build", ours), ("bare marisa-trie", peer):
        print(f"{name:17}{seconds:6.1f} s ({cpu:.1f} s of CPU), peak {peak:,.0f} MB")
    print(f"{options.names:,} names take {ours[0] / peer[0]:.1f} times as long as the bare trie.")


if __name__ == "__main__":
    main()
