import pytest

from apocrypha_tui.features.notebook.files.notebook import CardNotebook


@pytest.fixture(autouse=True)
def unsynced_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture
def vault(tmp_path):
    (folder := tmp_path / "My Vault").mkdir()
    return folder


@pytest.fixture
def notebook(tmp_path, vault):
    """One with an empty vault linked."""
    cards = CardNotebook(tmp_path / "campaign")
    cards.link(vault)
    yield cards
    cards.close()
