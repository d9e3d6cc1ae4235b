import pytest

from edge_ear import Recognizer


@pytest.fixture
def recognizer(data_dir):
    """With nobody enrolled."""
    with Recognizer.open(data_dir) as opened:
        yield opened
