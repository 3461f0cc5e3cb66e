import pytest


@pytest.fixture
def vault(game, tmp_path):
    """An empty vault that the game's notebook is linked to."""
    (folder := tmp_path / "vault").mkdir()
    game.campaign.notebook.link(folder)
    return folder
