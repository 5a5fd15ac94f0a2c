"""A job from end to end: what `nercfast tag` does."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

import nercfast
from nercfast._errors import LimitError, UsageError
from nercfast._jobs import guards
from nercfast._jobs.inputs import Walk, status_of
from nercfast._jobs.outputs import SavedOutput, cannot_write, open_stream, write_stream
from nercfast._jobs.report import Report
from nercfast._jobs.state import State
from nercfast._jobs.tasks import Task, digest, group, stamp
from nercfast._jobs.work import Piece, Work
from nercfast._tagging.tagger import BUNDLED
from nercfast._threads import thread_count
from nercfast._writing.bundle import bundle, part
from nercfast._writing.formats import Format, choose_format

PAGE_BYTES = 1 << 28
"""The most HTML in a page. No browser opens more, and the index would fill the memory."""

_MOST_WORKERS = 64
"""Each costs six open files, and a process is often held to 1,024. More cores get threads."""

Results = Iterable[tuple[Task, Iterator[Piece]]]


@dataclass(kw_only=True)
class Job:
    """`tagging` holds the arguments of `nercfast.load`, and `reading` those of `nercfast.read`."""

    inputs: Sequence[str]
    outputs: Sequence[str] = ()
    to: str | None = None
    tagging: dict[str, Any] = field(default_factory=dict)
    reading: dict[str, Any] = field(default_factory=dict)
    threads: int | None = None
    resume: bool = False
    ray: str | None = None
    quiet: bool = False

    def run(self) -> Report:
        """Tag the inputs. A file that fails is named on standard error and counted."""
        report = Report(quiet=self.quiet)
        outputs = [None if name in ("-", "/dev/stdout") else name for name in self.outputs or "-"]
        files = guards.files_among(outputs)
        if self.resume and not files:
            raise UsageError("--resume goes on with a file. Give the stopped job's -o.")
        if self.to is not None and len(outputs) > 1:
            raise UsageError("--to is for one output. With several, each extension picks a format.")
        on_screen = outputs == [None] and sys.stdout.isatty()
        formats = [choose_format(self.to, output, terminal=on_screen) for output in outputs]
        others = self._other_files()
        own = set().union(*(guards.own_files(self.inputs, output, others) for output in outputs))
        if self.ray is not None:
            from nercfast._jobs.address import check_reachable

            check_reachable(self.ray)

        stamps = [stamp(path, status_of(path)) for path in others]  # Before they are read.
        work = Work(nercfast.load(**self.tagging), self.reading, bundle(formats))
        settings = self._settings([work.format.name, *stamps])
        walk = Walk(self.inputs, own)
        tasks = group(walk, settings, singly=self._transcribes())

        with ExitStack() as stack:
            saved = None
            if files:
                saved = stack.enter_context(self._saving(files, formats, settings, report))
                tasks = map(saved.plan, tasks)
            else:
                stream = stack.enter_context(open_stream(outputs[0]))
            stack.enter_context(redirect_stdout(sys.stderr))  # Ray, for one, prints its warnings.
            results = self._start(work, tasks, stack)
            if not on_screen:
                stack.callback(report.hide_bar)
                report.show_bar(Walk(self.inputs, own))
            pieces = _collect(results, saved, report)
            for number, format in enumerate(formats):
                if format.name == "html":
                    pieces = _within_a_page(pieces, formats, number)
            if saved is None:
                write_stream(pieces, formats[0], stream)
            else:
                for _ in pieces:
                    pass
        report.summarise(walk)
        return report

    def _start(self, work: Work, tasks: Iterator[Task], stack: ExitStack) -> Results:
        threads = thread_count(self.threads)
        if self.ray is not None:
            from nercfast._jobs.cluster import Cluster

            return stack.enter_context(Cluster(self.ray, work, self.threads or 1)).run(tasks)
        # A speech recogniser uses every core itself, and is too large to load once a worker.
        first = [] if self._transcribes() else list(islice(tasks, min(threads, _MOST_WORKERS)))
        tasks = chain(first, tasks)
        if len(first) < 2:
            return ((task, work.pieces(task, threads)) for task in tasks)

        from nercfast._jobs.processes import Processes

        return stack.enter_context(Processes(work, len(first), threads)).run(tasks)

    @contextmanager
    def _saving(
        self, files: list[str], formats: list[Format], settings: str, report: Report
    ) -> Iterator[SavedOutput]:
        """The output files, which are finished if the block ends well, and else can be resumed."""
        paths = [Path(os.path.realpath(name)) for name in files]
        output = " and ".join(files)
        go_on = "run the same command with --resume"
        try:
            with State(paths[0], settings, resume=self.resume) as state:
                if self.resume and state.earlier_settings is None:
                    report.say(f"{output}: no stopped job was found, so this one starts anew.")
                elif self.resume and state.earlier_settings != settings:
                    report.say(
                        f"{output}: the job was begun with another model, other names or other "
                        "options. What was tagged with those is tagged again."
                    )
                saved = SavedOutput(paths, formats, state)
                try:
                    yield saved
                except LimitError:
                    state.remove()  # Going on would only meet the limit again.
                    raise
                if report.failed == report.files and not report.entities:
                    state.remove()  # A mistyped input must not cost an earlier run's results.
                    report.say(f"Nothing is written to {output}, since no input could be read.")
                else:
                    saved.finish()
        except KeyboardInterrupt:
            report.say(f"Stopped before writing {output}. To go on, {go_on}.", always=True)
            raise
        except OSError as error:
            raise cannot_write(output, error, go_on) from error

    def _transcribes(self) -> bool:
        return self.reading.get("asr_model") is not None

    def _other_files(self) -> list[str]:
        model = self.tagging.get("model", "en")
        paths = [str(BUNDLED.get(model, model)), *map(self.tagging.get, ("names", "never"))]
        if self._transcribes() and os.path.isdir(folder := self.reading["asr_model"]):
            paths += sorted(entry.path for entry in os.scandir(folder))
        return [path for path in paths if path is not None]

    def _settings(self, more: list[str]) -> str:
        """Differs if anything but the inputs might change the output."""
        options = json.dumps([self.tagging, self.reading], sort_keys=True, default=str)
        return digest([nercfast.__version__, options, *more])


def _collect(results: Results, saved: SavedOutput | None, report: Report) -> Iterator[bytes]:
    """The new pieces of the output, each once it is counted and, if there is a file, stored."""
    for task, pieces in results:
        for record in saved.begin(task) if saved else ():
            report.entities.update(record.entities)
        failed = 0
        for piece in pieces:
            if saved:
                saved.add(task, piece)
            report.entities.update(piece.entities)
            yield piece.data
            for failure in piece.failures:
                report.say(f"Error: {failure}", always=True)
            failed += len(piece.failures)
        report.count(task, failed)


def _within_a_page(pieces: Iterable[bytes], formats: list[Format], number: int) -> Iterator[bytes]:
    size = 0
    for piece in pieces:
        size += len(part(piece, formats, number))
        if size > PAGE_BYTES:
            raise LimitError(
                f"The page is larger than the limit of {PAGE_BYTES >> 20} MiB. Make pages of fewer "
                "files, or write a table (.parquet, .csv or .jsonl), which has no limit."
            )
        yield piece
