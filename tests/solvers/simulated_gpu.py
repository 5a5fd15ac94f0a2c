"""Runs the `cuda` solver on Numba's simulator, which must be chosen before Numba is imported.

Reads a pickled list of `(problem, options)`, and writes the list of weights.
"""

import os
import pickle
import sys

if __name__ == "__main__":
    os.environ["NUMBA_ENABLE_CUDASIM"] = "1"
    from nercfast._solvers import cuda, cuda_kernels, solve

    # Each GPU thread is a Python thread. These sizes still give several tiles, teams, table
    # fillings, batches and rounds. The simulator can synchronise a grid of one block only.
    vars(cuda_kernels).update(BATCH=4, TILE=2, TEAM=2, SLOTS=16)
    vars(cuda).update(BLOCKS=2, ROUND_BATCHES=2, _resident_blocks=lambda cuda: 1)
    sys.setswitchinterval(1e-5)
    tasks = pickle.load(sys.stdin.buffer)
    results = [solve(problem, solver="cuda", **options) for problem, options in tasks]
    pickle.dump(results, sys.stdout.buffer)
