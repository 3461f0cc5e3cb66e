import pytest

from tests.features.tables import PARTIES, StoryGame
from tests.support import SYSTEMS


def _game(library, system):
    with StoryGame(library, system, "Salt", PARTIES[system]) as game:
        yield game


@pytest.fixture(params=SYSTEMS)
def any_game(request, library):
    """Mira and Ode, in each of the three games."""
    yield from _game(library, request.param)


@pytest.fixture(params=["apocrypha", "aprpg"])
def either_game(request, library):
    """The same, in each game that has adversaries."""
    yield from _game(library, request.param)


@pytest.fixture
def game(library):
    """The same in APRPG, for what no game has a say in."""
    yield from _game(library, "aprpg")
