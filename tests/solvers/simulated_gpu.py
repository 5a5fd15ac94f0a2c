"""Runs the `cuda` solver on Numba's simulator, which must be chosen before Numba is imported."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np


def simulate(*tasks):
    """The weights for each `(problem, options)`."""
    command, root = [sys.executable, "-m", __name__], Path(__file__).resolve().parents[2]
    done = subprocess.run(command, input=pickle.dumps(tasks), capture_output=True, cwd=root)
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)


def shared_array(memory, shape, dtype):
    """The simulator's own can give two threads an array each, if they ask at the same moment."""
    caller = sys._getframe(1)
    return memory._allocations.setdefault((caller.f_code, caller.f_lineno), np.empty(shape, dtype))


if __name__ == "__main__":
    os.environ["NUMBA_ENABLE_CUDASIM"] = "1"
    from numba.cuda.simulator.kernelapi import FakeCUDAShared

    from nercfast._solvers import cuda, cuda_kernels, solve

    FakeCUDAShared.array = shared_array
    # Each GPU thread is a Python thread. These sizes still give several tiles, teams, table
    # fillings, batches and rounds. The simulator can synchronise a grid of one block only.
    vars(cuda_kernels).update(BATCH=4, TILE=2, TEAM=2, SLOTS=16)
    vars(cuda).update(BLOCKS=2, ROUND_BATCHES=2, _resident_blocks=lambda cuda: 1)
    sys.setswitchinterval(1e-5)
    tasks = pickle.load(sys.stdin.buffer)
    results = [solve(problem, solver="cuda", **options) for problem, options in tasks]
    pickle.dump(results, sys.stdout.buffer)
