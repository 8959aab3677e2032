import pytest

from swarmlab.data.reading import read_bytes


@pytest.fixture
def read():
    """Reads text as if it were an uploaded file."""
    return lambda text, **options: read_bytes(text.encode("utf-8"), "data.csv", **options)
