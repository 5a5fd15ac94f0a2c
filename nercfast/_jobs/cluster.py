"""Doing tasks on a Ray cluster whose nodes see the files under the same paths as this machine.

A worker does a task exactly as a local one would. So the output is the same, a job may be resumed
with or without Ray, and Ray may do a task again when its worker dies.
"""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any

from nercfast._errors import Error
from nercfast._extras import require
from nercfast._jobs.tasks import Task
from nercfast._jobs.work import Piece, Work

ray, ray_data, pa = (
    require(module, extra="ray", purpose="--ray") for module in ("ray", "ray.data", "pyarrow")
)

_WAVE = 8192
"""Tasks in one Ray dataset, which this process holds in memory."""


class Cluster(ExitStack):
    """A connection to the cluster at `address`. Each of its workers takes `threads` cores."""

    def __init__(self, address: str, work: Work, threads: int) -> None:
        super().__init__()
        self._work, self._threads = work, threads
        try:
            # Workers' logs would go to standard output, among the results.
            ray.init(address=address, log_to_driver=False, logging_level="ERROR")
        except (OSError, RuntimeError, ValueError) as error:
            raise Error(f"--ray {address}: cannot join the cluster ({error}).") from error
        self.callback(ray.shutdown)
        context = ray_data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Iterator[Piece]]]:
        """Each task with its pieces, in order. Take all of a task's pieces before the next task."""
        tasks = iter(tasks)
        while wave := list(islice(tasks, _WAVE)):
            pieces = self._remote_pieces([task for task in wave if task.portable])
            for task in wave:
                here = self._work.pieces(task, self._threads)
                yield task, _up_to_last(pieces) if task.portable else here

    def _remote_pieces(self, tasks: list[Task]) -> Iterator[Piece]:
        blocks = [pa.table({"task": [pickle.dumps(task)]}) for task in tasks]
        cores = int(ray.cluster_resources().get("CPU", 0))
        workers = max(min(cores // self._threads, len(tasks)), 1)
        results = ray_data.from_arrow(blocks).map_batches(
            _Worker,
            fn_constructor_args=(ray.put(pickle.dumps(self._work)), os.getcwd()),
            fn_kwargs={"threads": self._threads},
            compute=ray_data.ActorPoolStrategy(
                min_size=1, initial_size=workers, max_size=len(tasks)
            ),
            num_cpus=self._threads,
            batch_size=None,
            batch_format="pyarrow",
        )
        try:
            for batch in results.iter_batches(batch_size=None, batch_format="pyarrow"):
                for piece in batch["piece"]:
                    yield pickle.loads(piece.as_buffer())
        except ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise Error(
                f"The Ray cluster could not do the job ({cause}). Each node needs this version of "
                f"nercfast, and the inputs under the same paths as here, seen from {os.getcwd()}."
            ) from error


class _Worker:
    def __init__(self, work: Any, folder: str) -> None:
        self._work_reference, self._folder = work, folder
        self._work: Work | None = None

    def __call__(self, batch: Any, threads: int) -> Iterator[Any]:
        if self._work is None:  # Ray restarts a worker whose constructor fails, without end.
            os.chdir(self._folder)  # So relative paths, and with them `source`, are the user's.
            self._work = pickle.loads(ray.get(self._work_reference))
        for task in batch["task"].to_pylist():
            for piece in self._work.pieces(pickle.loads(task), threads):
                yield pa.table({"piece": pa.array([pickle.dumps(piece)], pa.large_binary())})


def _up_to_last(pieces: Iterator[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        if piece.last:
            return
    raise Error("The Ray cluster ended before the job did. Run it again with --resume.")
