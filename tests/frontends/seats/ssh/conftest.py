import pytest

from tests.application.seats.conftest import quick_reader, salt  # noqa: F401
from tests.frontends.seats.ssh.hosts import Host
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY


@pytest.fixture
def gm(library, tmp_path):
    """Apocrypha, hosted, with a difficulty declared."""
    with Host(library, tmp_path, "apocrypha", [*APOCRYPHA_PARTY, "call vs 14"]) as host:
        yield host


@pytest.fixture
def keeper(library, tmp_path):
    """APRPG, hosted, with an enemy in play."""
    with Host(library, tmp_path, "aprpg", [*APRPG_PARTY, "foe add Ghoul takes 9 deals 2"]) as host:
        yield host
