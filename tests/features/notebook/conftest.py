import pytest

from apocrypha_tui.features.notebook.files.notebook import CardNotebook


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
