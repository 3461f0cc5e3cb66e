"""The yardstick: a Textual app of one label, which one key changes."""

from textual.app import App
from textual.widgets import Label


class Floor(App):
    rolls = 0

    def compose(self):
        yield Label("Next roll")

    def key_r(self):
        self.rolls += 1
        self.query_one(Label).update(f"Roll {self.rolls}")

    def key_q(self):
        self.exit()


if __name__ == "__main__":
    Floor().run()
