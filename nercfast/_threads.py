"""How many threads a call uses."""

import os

from nercfast._errors import UsageError

_MOST = 256


def thread_count(threads: int | None) -> int:
    """`threads`, or for None the cores that this process may run on."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        threads = len(affinity(0)) if affinity else os.cpu_count() or 1
    if not hasattr(threads, "__index__") or threads < 1:
        raise UsageError(f"threads is {threads!r}. Give a number from 1, or None for every core.")
    return min(threads, _MOST)
