from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.frontends.seats.hosting.serving import Served
from tests.frontends.seats.web.browsing import CHROMIUM, NO_CHROMIUM, PHONE, Device, chromium
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY

PARTIES = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY, "lanterns": ["pc add Wick nerve 3"]}
PARTIES["starship"] = APRPG_PARTY
FILES = {"starship": Path(__file__).with_name("starship.toml")}


@pytest.fixture
def serve(library):
    """`serve(system, *commands)` gives a table with that game's usual party."""
    with ExitStack() as tables:
        yield lambda system, *lines: tables.enter_context(
            Served(library, FILES.get(system, system), [*PARTIES[system], *lines])
        )


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip(NO_CHROMIUM)
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def idle_devices(browser):
    """Those that earlier tests have finished with, by their size."""
    return defaultdict(list)


@pytest.fixture
def device(browser, idle_devices):
    """`device(link, size)` opens a page. Any error in it, or anything its policy blocks, fails."""
    devices = []

    def open_device(link, size=PHONE, **how):
        idle = [] if how else idle_devices[size]
        opened = idle.pop() if idle else Device(browser, size, **how)
        devices.append((opened, size, idle))
        return opened.open(link)

    yield open_device
    errors = [error for each, _, _ in devices for error in each.errors]
    for each, size, idle in devices:
        if each.is_reusable and not errors:
            each.wipe(size)
            idle.append(each)
        else:
            each.context.close()
    assert errors == []
