"""A campaign that tests drive with typed commands."""

import os
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.storage.campaign import Campaign
from tests.fork_server import forked

ROOT = Path(__file__).parents[1]
SOAK = bool(os.environ.get("APOCRYPHA_SOAK"))
WINDOWS = sys.platform == "win32"
APP = [sys.executable, "-m", "apocrypha_tui"]
EVENING = datetime(2026, 3, 14, 20, 41, tzinfo=UTC)
APOCRYPHA_PARTY = [
    'pc add "Mira Voss" "Smuggler +2" "Sister\'s Keeper +1" "Owes the Tollkeeper +1"',
    'pc add "Brother Ode" "Bell Priest +2" "Survived the Flood +1" "Seeks Pardon +1"',
]
APRPG_PARTY = [
    "pc add Dell strong 2 swift 1 smooth -2 sharp 0 strange -1 trait Brave trait Loyal flaw Rash",
    "pc add Kit strong -1 swift 2 smooth 1 sharp 0 strange -2 trait Quick trait Kind flaw Nosy",
]
LANTERNS = ROOT / "tests/third_game/lanterns.toml"
LANTERNS_PARTY = ["pc add Wick nerve 3", "pc add Tallow wits 3"]
SYSTEMS = ["apocrypha", "aprpg", "lanterns"]
"""The last is a game from a file."""


def cli(library, *args, stdin=""):
    """Run the real command line in a process of its own."""
    command = forked([*APP, "--data-dir", library.data_dir, *args])
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120)


class Game:
    def __init__(self, library, system, name, script=()):
        self.library = library
        self.folder = library.create(name, LANTERNS if system == "lanterns" else system)
        self.campaign = None
        self.reopen()
        self.do(*script)

    def reopen(self):
        if self.campaign:
            self.campaign.close()
        self.campaign = Campaign(self.folder, self.library, seed=1, now=lambda: EVENING)
        # A folder that has only just changed is searched for forks again at every action.
        os.utime(self.folder.path, (time.time() - 1,) * 2)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.campaign.close()

    @property
    def plugin(self):
        return self.library.games[self.folder.system]

    @property
    def bus(self):
        return self.campaign.bus

    @property
    def table(self):
        return self.bus.table

    @property
    def state(self):
        """The table as `show --json` gives it."""
        return state_json(self.bus.game, self.table, self.bus.rules)

    def pc(self, name):
        return next(c for c in self.state["characters"] if c["name"].startswith(name))

    def foe(self, name):
        return next(f for f in self.state["foes"] if f["name"] == name)

    def do(self, *lines, **how):
        """Send commands, and return the last one's log line."""
        return [None, *(self.campaign.send(line, **how).line for line in lines)][-1]

    def refused(self, line, **how):
        """Check that a command is refused and changes nothing, and return the reason."""
        table, entries = self.table, len(self.bus.journal.entries)
        with pytest.raises(Refusal) as refusal:
            self.campaign.send(line, **how)
        assert (self.table, len(self.bus.journal.entries)) == (table, entries)
        return str(refusal.value)

    def house_rules(self, text):
        (self.folder.path / "house-rules.toml").write_text(text, encoding="utf-8")
        self.campaign.follow_files()
