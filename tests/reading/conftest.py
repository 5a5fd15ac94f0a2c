import pytest

import nercfast
from tests.reading.examples import write


@pytest.fixture
def read(tmp_path):
    """Saves a file, and gives the list of its transcripts."""
    return lambda name, content, **options: list(
        nercfast.read(write(tmp_path, name, content), **options)
    )


@pytest.fixture
def read_one(read):
    def only(name, content, **options):
        (transcript,) = read(name, content, **options)
        return transcript

    return only
