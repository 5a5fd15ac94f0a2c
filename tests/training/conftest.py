import pytest

from nercfast._tagging.tagger import BUNDLED
from tests.engine import models


@pytest.fixture(scope="session")
def tiny_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "tiny.nerc"
    models.trained().save(path)
    return path


@pytest.fixture(autouse=True)
def _a_tiny_bundled_model_and_an_empty_folder(tiny_path, tmp_path, monkeypatch):
    monkeypatch.setitem(BUNDLED, "en", tiny_path)
    monkeypatch.chdir(tmp_path)
