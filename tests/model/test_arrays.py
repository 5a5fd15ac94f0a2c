"""From a solver's floats to the engine's integers."""

import numpy as np
import pytest

from nercfast._model import arrays
from nercfast._model.parts import SCORE_UNIT
from nercfast._solvers import Weights
from nercfast._training.quantise import dequantise, quantise
from tests.engine.reference_hashes import mix64


def random_weights(pair_keys=None):
    rng = np.random.default_rng(1)
    parts = (rng.normal(0, 0.3, shape).astype("f4") for shape in (17, (64, 17), (32, 17)))
    return Weights(*parts, pair_keys)


@pytest.mark.parametrize("size", [1, 2])
def test_weights_move_by_half_a_step_at_most(size):
    weights = random_weights()
    back = dequantise(quantise(weights, size), 17)
    assert back.bias == pytest.approx(weights.bias, abs=1e-6)
    for found, given, steps in [
        (back.linear, weights.linear, 2 ** (8 * size - 1) - 1),
        (back.pairs, weights.pairs, 127),
    ]:
        assert np.abs(found - given).max() < 0.51 * np.abs(given).max() / steps


def test_exact_pairs_lie_at_their_keys():
    weights = random_weights(np.arange(32, dtype=np.uint64) << np.uint64(30))
    tables = quantise(weights, 1)
    keys = tables.pair_keys.cast("Q").tolist()
    slots = [keys.index(mix64(key)) for key in weights.pair_keys.tolist()]
    rows = np.frombuffer(tables.pairs.weights, np.int16).reshape(-1, 32)[slots, :17]
    assert np.abs(rows * (tables.pairs.scale / SCORE_UNIT) - weights.pairs).max() < 1e-4


@pytest.mark.parametrize("lowest", [0, 2**64 - 2**62])
def test_a_key_is_found_by_walking_on_from_its_home(lowest):
    keys = np.random.default_rng(2).integers(lowest, 2**64 - 1, 500, np.uint64)
    table, slots = arrays.key_table(keys)
    for key, slot in zip(keys.tolist(), slots, strict=True):
        at = (key >> 32) * (len(table) - len(table) // 16) >> 32
        while table[at] < np.uint64(key):
            at += 1
        assert (at, int(table[at])) == (slot, key)
