import pytest

import nercfast
from tests.engine import models


@pytest.fixture(scope="session")
def model_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "tiny.nerc"
    models.trained().save(path)
    return path


@pytest.fixture
def tagger(model_path):
    return nercfast.load(model_path, names={"zorb": "CLIENT", "acme zorb": "ORG"}, never=["Ford"])
