import pytest

from tests.support import Game


@pytest.fixture
def empty(library):
    """An Apocrypha campaign with nobody in it."""
    with Game(library, "apocrypha", "Empty") as game:
        yield game


@pytest.fixture
def empty_aprpg(library):
    with Game(library, "aprpg", "Blank") as game:
        yield game


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"
