"""Coordinate descent on one core."""

import numpy as np
from numpy.typing import NDArray

from nercfast._native import solver as native
from nercfast._solvers.problem import Problem, Settings, Weights

CACHE_LINE = 64


def solve(
    problem: Problem, settings: Settings, instructions: str = native.INSTRUCTION_SETS[-1]
) -> Weights:
    # One table: the bias, the linear rows, the pair rows.
    first_pair, classes = 1 + problem.linear_rows, problem.class_count
    table = _aligned_zeros(first_pair + problem.pair_rows, native.stride_for(classes))
    parts = table[0], table[1:first_pair], table[first_pair:]
    if start := settings.start:
        for part, weights in zip(parts, (start.bias, start.linear, start.pairs), strict=True):
            part[..., :classes] = weights
    native.descend(
        problem,
        Weights(*parts),
        seed=settings.seed,
        epochs=settings.epochs,
        tolerance=settings.tolerance,
        progress=settings.progress,
        instructions=instructions,
    )
    bias, linear, pairs = (np.ascontiguousarray(part[..., :classes]) for part in parts)
    return Weights(bias, linear, pairs)


def _aligned_zeros(rows: int, stride: int) -> NDArray[np.float32]:
    """A row of 16 floats must be one cache line, not two halves."""
    size = rows * stride * 4
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    skip = -memory.ctypes.data % CACHE_LINE
    return memory[skip : skip + size].view(np.float32).reshape(rows, stride)
