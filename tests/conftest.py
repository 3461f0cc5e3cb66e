import os

import pytest
from hypothesis import settings

from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("NO_COLOR", None)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's data or settings."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for kind in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "home" / kind.lower()))


@pytest.fixture
def library(tmp_path):
    return CampaignLibrary(GAMES, tmp_path / "data")


@pytest.fixture
def apocrypha(library):
    """Mira Voss and Brother Ode, at a new table."""
    with Game(library, "apocrypha", "Salt", APOCRYPHA_PARTY) as game:
        yield game


@pytest.fixture
def aprpg(library):
    """Dell and Kit, at a new table."""
    with Game(library, "aprpg", "Night", APRPG_PARTY) as game:
        yield game
