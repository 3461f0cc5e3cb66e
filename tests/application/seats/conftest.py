import pytest

from apocrypha_tui.application import gm_controller
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.application.seats.players import Seated
from tests.support import SYSTEMS


@pytest.fixture
def quick_reader(monkeypatch):
    """The GM has read a new cue as soon as it is on screen."""
    monkeypatch.setattr(gm_controller, "GLANCE", 0)


def _seated(tmp_path, system):
    with Seated(CampaignLibrary(GAMES, tmp_path / "data"), system) as seated:
        yield seated


@pytest.fixture(params=SYSTEMS)
def table(request, tmp_path):
    """Each game in turn, with two characters and no front end."""
    yield from _seated(tmp_path, request.param)


@pytest.fixture
def salt(tmp_path):
    """That table, in Apocrypha."""
    yield from _seated(tmp_path, "apocrypha")


@pytest.fixture
def night(tmp_path):
    """That table, in APRPG."""
    yield from _seated(tmp_path, "aprpg")
