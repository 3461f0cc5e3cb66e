"""Make the example campaigns in saves/ by playing the scripts beside this file.

Their cards are written in saves/*/notebook/, and all else there is made from those and the scripts.
Run `python -m tests.tools.examples` after changing a script, a card, a game's file, a log line or
the save format.
"""

import random
import shutil
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from apocrypha_tui.core.entry import make_id
from apocrypha_tui.core.grammar.words import is_blank
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES

ROOT = Path(__file__).parents[2]
NAMES = {
    "apocrypha": "The Salt Road",
    "aprpg": "The Night Line",
    "parish-watch": "The Dry Mill",
    "quiet-work": "The Soap Lane Job",
    "tallow": "Under the Hill",
}
SEED = 7
FIRST_EVENING = datetime(2026, 2, 28, 19, 0, tzinfo=UTC)
# The seconds, least and most, that a table takes to reach each command. The rest come quickly.
PACE = {
    "scene": (240, 600),
    "roll": (150, 420),
    "attack": (120, 300),
    "move": (150, 420),
    "note": (60, 240),
}
QUICKLY = (10, 70)


class WallClock:
    """The table meets once a week."""

    def __init__(self):
        self.evening = self.time = FIRST_EVENING
        self.chance = random.Random(SEED)

    def reach(self, line):
        if line == "session start":
            self.evening = self.time = self.evening + timedelta(weeks=1)
        self.time += timedelta(seconds=self.chance.randint(*PACE.get(line.split()[0], QUICKLY)))


def play(system):
    """The files that playing one example campaign makes."""
    script = Path(__file__).with_name(f"examples_{system}.txt")
    clock = WallClock()
    with tempfile.TemporaryDirectory() as data_dir:
        library = CampaignLibrary(GAMES, data_dir)
        folder = library.create(NAMES[system], system)
        folder = replace(folder, stored_id=make_id(system), recorded=False)
        folder.write_manifest()
        cards = ROOT / "saves" / system / "notebook"
        shutil.copytree(cards, folder.path / "notebook", ignore=shutil.ignore_patterns(".*"))
        with Campaign(folder, library, seed=SEED, now=lambda: clock.time) as campaign:
            for number, line in enumerate(script.read_text("utf-8").splitlines(), 1):
                if is_blank(line):
                    continue
                clock.reach(line)
                try:
                    campaign.send(line)
                except Refusal as refusal:
                    raise Refusal(f"{script.name}, line {number}: {refusal}") from None
        return made_files(folder.path)


def made_files(folder):
    """All but the cards, by their paths within the campaign."""
    paths = (*folder.glob("*.toml"), *folder.glob("notebook/.ids/*.toml"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def main():
    for system in NAMES:
        files, target = play(system), ROOT / "saves" / system
        for stale in made_files(target):
            (target / stale).unlink()
        for name, content in files.items():
            (target / name).parent.mkdir(exist_ok=True)
            (target / name).write_bytes(content)
        print(f"Wrote saves/{system}")


if __name__ == "__main__":
    main()
