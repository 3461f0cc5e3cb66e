import pytest

from tests.application.seats.players import Seated


class Setting(Seated):
    """A table whose GM goes through the Setting screen."""

    def open(self, *labels):
        gm = self.gm.act("house_rules")
        for label in labels:
            gm.choose(label)
        return gm

    @property
    def path(self):
        return self.folder.path / "house-rules.toml"

    @property
    def text(self):
        return self.path.read_bytes().decode()

    @property
    def rules(self):
        return self.bus.rules


@pytest.fixture
def night(library):
    with Setting(library, "aprpg") as table:
        yield table


@pytest.fixture
def salt(library):
    with Setting(library, "apocrypha") as table:
        yield table
