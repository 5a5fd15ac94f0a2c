import importlib.util

import pytest


@pytest.fixture
def cuda():
    pytest.importorskip("numba_cuda", reason="needs the 'cuda' extra")
    return pytest.importorskip("numba.cuda")


@pytest.fixture
def gpu(cuda):
    if not cuda.is_available():
        pytest.skip("needs an NVIDIA GPU")


@pytest.fixture
def thundersvm_library(monkeypatch):
    if importlib.util.find_spec("thundersvm") is None:
        pytest.skip("needs the 'thundersvm' extra")
    # Spinning OpenMP threads make small problems crawl on a busy machine.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
