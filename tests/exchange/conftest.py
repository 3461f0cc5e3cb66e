import pytest

from tests.support import Game


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture
def empty(shelf):
    """An Apocrypha campaign with nobody in it."""
    with Game(shelf, "apocrypha", "Empty") as game:
        yield game


@pytest.fixture
def empty_aprpg(shelf):
    with Game(shelf, "aprpg", "Blank") as game:
        yield game
