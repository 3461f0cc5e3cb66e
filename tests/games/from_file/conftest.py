from contextlib import ExitStack
from itertools import count

import pytest

from tests.features.tables import StoryGame


@pytest.fixture
def start(library, tmp_path):
    """`start(text, *commands)` gives a campaign of the game in that text."""
    numbers = count(1)

    def start(text, *script):
        path = tmp_path / "trial.toml"
        path.write_text(text, encoding="utf-8")
        return games.enter_context(StoryGame(library, path, f"Salt {next(numbers)}", script))

    with ExitStack() as games:
        yield start
