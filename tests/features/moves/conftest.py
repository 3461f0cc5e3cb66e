import pytest

from tests.features.moves.settings import SETTINGS


@pytest.fixture
def ship(aprpg):
    """APRPG, with Dell and Kit."""
    aprpg.house_rules(SETTINGS["aprpg"])
    return aprpg


@pytest.fixture
def barge(apocrypha):
    """Apocrypha, with Mira Voss and Brother Ode."""
    apocrypha.house_rules(SETTINGS["apocrypha"])
    return apocrypha
