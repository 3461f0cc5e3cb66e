from contextlib import ExitStack

import pytest

from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.hosting.serving import Served
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY
from tests.third_game.plugin import PLUGIN
from tests.web.browsing import CHROMIUM, NO_CHROMIUM, Device, chromium

PARTIES = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY, "lanterns": ["pc add Wick nerve"]}


@pytest.fixture
def library(tmp_path):
    return CampaignLibrary({**GAMES, "lanterns": PLUGIN}, tmp_path / "data")


@pytest.fixture
def serve(library):
    """`serve(system, *commands)` gives a table with that game's usual party."""
    with ExitStack() as tables:
        yield lambda system, *lines: tables.enter_context(
            Served(library, system, [*PARTIES[system], *lines])
        )


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip(NO_CHROMIUM)
    with chromium() as started:
        yield started


@pytest.fixture
def device(browser):
    """`device(link, size)` opens a page. Any error in it, or anything its policy blocks, fails."""
    devices = []

    def open_device(link, *size, **how):
        devices.append(Device(browser, *size, **how))
        return devices[-1].open(link)

    yield open_device
    for each in devices:
        each.context.close()
    assert [error for each in devices for error in each.errors] == []
