import gc
import os
import sys
from contextlib import ExitStack, suppress
from importlib import import_module

import pytest
from hypothesis import settings

from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests import fork_server, textual_shortcuts
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, SOAK, Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("NO_COLOR", None)
# As the command line sets it. Looking for plugins reads every installed package's metadata.
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
gc.set_threshold(50_000)
if not SOAK:
    textual_shortcuts.install()


def pytest_configure(config):
    if sys.platform == "linux" and not SOAK and not hasattr(config, "workerinput"):
        _keep_temporary_files_in_memory()
        stack = ExitStack()
        stack.enter_context(fork_server.running())
        config.add_cleanup(stack.close)


def _keep_temporary_files_in_memory():
    """Where there is room, and programs may be run from there."""
    if os.access("/dev/shm", os.W_OK):
        memory = os.statvfs("/dev/shm")
        if memory.f_bavail * memory.f_frsize > 2**30 and not memory.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, to use them while a test waits for a terminal or a timer."""
    return min((os.cpu_count() or 1) + 1, 9)


def pytest_sessionstart(session):
    """In a new checkout each worker compiles its share of the tests, for the others to use."""
    worker, root = getattr(session.config, "workerinput", None), session.config.rootpath
    if worker and session.config.args == session.config.getini("testpaths"):
        number = int(worker["workerid"].removeprefix("gw"))
        for path in sorted(root.glob("tests/**/test_*.py"))[number :: worker["workercount"]]:
            # Collecting it will say what is wrong with it.
            with suppress(Exception, pytest.skip.Exception):
                import_module(".".join(path.relative_to(root).with_suffix("").parts))


def pytest_collection_finish():
    """The modules and the tests live to the end, so the collector need not look at them again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell. The tests of durability put in an fsync of their own."""
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test, and no process that it starts, reads or writes the real user's data or settings."""
    home = tmp_path / "home"
    folders = {
        "HOME": home,
        "XDG_DATA_HOME": home / "data",
        "XDG_CONFIG_HOME": home / "config",
        "XDG_STATE_HOME": home / "state",
        # On Windows, platformdirs asks the system, whatever LOCALAPPDATA says.
        "USERPROFILE": home,
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": home / "data",
    }
    for name, folder in folders.items():
        monkeypatch.setenv(name, str(folder))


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
