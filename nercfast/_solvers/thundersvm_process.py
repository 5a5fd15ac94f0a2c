"""Calls ThunderSVM's C interface. Runs as a script: `python -P THIS LIBRARY FOLDER`.

It has a process of its own because the library's OpenMP threads make a later fork unsafe, it cannot
be interrupted, and it ends the process on an error. Its Python wrapper is no use: with sparse input
it passes integer labels where floats are read, and silently trains a wrong model.

Reads FOLDER/task.npz, and writes FOLDER/CLASS.npz for each class, printing DONE after each.
"""

import ctypes
import sys
import time
from collections.abc import Mapping
from ctypes import c_float, c_int, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

DONE = "nercfast: trained a class"
C_SVC = 0
POLYNOMIAL = 1
DEFAULT = -1
KKT_TOLERANCE = 1e-3

Arrays = Mapping[str, NDArray[Any]]


def _pointer(array: NDArray[Any]) -> c_void_p:
    return array.ctypes.data_as(c_void_p)


def _matrix(task: Arrays, name: str) -> tuple[int | c_void_p, ...]:
    parts = (task[f"{name}_{part}"] for part in ("data", "indptr", "indices"))
    return len(task[f"{name}_indptr"]) - 1, *map(_pointer, parts)


def train(library: ctypes.CDLL, task: Arrays, positive: NDArray[np.bool_]) -> dict[str, Any]:
    """One binary SVM, and its decision values for the task's queries."""
    gamma, offset, cost = map(c_float, task["parameters"])
    labels = np.where(positive, 1, -1).astype(np.float32)
    features, classes, succeeded = c_int(), c_int(), c_int()
    model = c_void_p(library.model_new(C_SVC))
    library.sparse_model_scikit(
        *_matrix(task, "samples"), _pointer(labels),
        C_SVC, POLYNOMIAL, 2, gamma, offset, cost,
        c_float(0.5), c_float(0.1), c_float(KKT_TOLERANCE),  # nu and epsilon are for other SVMs
        0, 0, None, None, 0,  # no probabilities, no class weights, no log
        DEFAULT, DEFAULT, DEFAULT, 0,  # iterations, threads, memory; the first GPU
        *map(ctypes.byref, (features, classes, succeeded)), model,
    )  # fmt: skip
    if succeeded.value != 1 or classes.value != 2:
        sys.exit("the library reported a failure")

    count = library.n_sv(model)
    entries = len(task["samples_data"])
    copies = np.empty(count + 1, np.int32), np.empty(entries, np.int32), np.empty(entries, "f4")
    support = np.full(count, -1, np.int32)
    library.get_sv(*map(_pointer, copies), ctypes.byref(c_int()), _pointer(support), model)
    duals, rho = np.empty(count, np.float32), c_float()
    library.get_coef(_pointer(duals), 2, count, model)
    library.get_rho(ctypes.byref(rho), 1, model)

    decisions = np.empty(len(task["queries_indptr"]) - 1, np.float32)
    began = time.process_time()
    if len(decisions):
        queries = _matrix(task, "queries")
        library.sparse_decision(*queries, model, len(decisions), _pointer(decisions))
    seconds = time.process_time() - began
    library.model_free(model)

    # To the library, the positive class is that of the first sample.
    sign = labels[0]
    if (support < 0).any() or (np.sign(sign * duals) != labels[support]).any():
        sys.exit("its support vectors do not match the samples, so it is not a version we know")
    return {
        "support": support,
        "duals": sign * duals,
        "bias": -sign * rho.value,
        "decisions": sign * decisions,
        "decision_seconds": seconds,
    }


def main(path: str, folder: str) -> None:
    try:
        library = ctypes.CDLL(path)
    except OSError as error:
        sys.exit(f"its library does not load: {error}")
    library.model_new.restype = c_void_p
    task = dict(np.load(Path(folder, "task.npz")))
    for lane in task["lanes"]:
        np.savez(Path(folder, f"{lane}.npz"), **train(library, task, task["classes"] == lane))
        print(DONE, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
