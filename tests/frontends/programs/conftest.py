import tempfile

import pytest

from tests.support import APOCRYPHA_PARTY, Game


@pytest.fixture(autouse=True)
def private_temporary_folder(monkeypatch):
    """An app that is killed leaves its address behind. The path must be short, for a socket."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("TMPDIR", folder)
        yield


@pytest.fixture
def salt(library):
    """The folder of a campaign with Mira Voss and Brother Ode, which nobody has open."""
    with Game(library, "apocrypha", "Salt", APOCRYPHA_PARTY) as game:
        return game.folder
