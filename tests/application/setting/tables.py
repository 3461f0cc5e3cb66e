from tests.application.seats.players import Seated


class OnTheScreen:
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


class Setting(OnTheScreen, Seated):
    pass
