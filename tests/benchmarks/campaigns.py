"""Campaigns of a known size, played by the real rules."""

import os
import random
import re
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.sessions.endings import Ending, followed
from apocrypha_tui.wiring import GAMES
from tests.benchmarks.notebooks import write_notebook

NAME = "Benchmark"
FILE_GAME = "parish-watch"
_PARTY = ("Mira", "Ode", "Tam", "Ysolde")
_WORDS = ("tide", "lantern", "ferry", "ledger", "bell", "marsh", "debt", "hound", "salt", "rope")
_SHEETS = {
    "apocrypha": '"Smuggler of the Salt Marsh +2" "Keeper of Oaths +1" "Owes the Tollkeeper +1"',
    "aprpg": "strong 2 swift 1 smooth -2 sharp 0 strange -1 trait Brave trait Loyal flaw Rash",
    FILE_GAME: "from sexton",
}
_SHARED = ["note -- {words}", "secret -- {words}", "scene start -- {words}?", "undo"]
_PLAY = {
    "apocrypha": [
        *["roll {who} Smuggler", "roll {who} Keeper vs hard", "roll {who} Owes -- {words}"] * 4,
        *["reroll hope", "stress {who} Keeper light", "soothe {who} Keeper", "declare {who}"],
        *["complicate -- {words}", "interrupt", *_SHARED],
    ],
    "aprpg": [
        *["roll {who} strong", "roll {who} swift", "roll {who} sharp -- {words}"] * 4,
        *["harm {who} 1", "heal {who} 2", "stress {who} 1", "calm {who} 2"],
        *["advance {who} calm", "advance {who} heal", *_SHARED],
    ],
    FILE_GAME: [
        *["roll {who} grit", "move {who} knock", "move {who} stand -- {words}"] * 4,
        *["choose {who} 1", "move {who} kettle", "advance {who} stat heart", *_SHARED],
    ],
}


class Size(NamedTuple):
    sessions: int
    entries: int
    """In the open session. Every earlier one has the usual number."""


USUAL = Size(20, 500)
USUAL_CARDS = 1_000
TEN_TIMES = Size(200, 5_000)
_scratch = tempfile.TemporaryDirectory(prefix="apocrypha-bench-")
os.environ["XDG_STATE_HOME"] = _scratch.name


def scratch():
    """A new folder that goes when the run ends."""
    return Path(tempfile.mkdtemp(dir=_scratch.name))


def party(system):
    return [f"pc add {who} {_SHEETS[system]}" for who in _PARTY]


def commands(system):
    """An endless, seeded evening: about two rolls in three. The rules will refuse a few."""
    chance = random.Random(1)
    while True:
        words = " ".join(chance.choices(_WORDS, k=chance.randint(4, 12)))
        yield chance.choice(_PLAY[system]).format(who=chance.choice(_PARTY), words=words)


def fill(campaign, entries):
    """Play until the open session holds that many entries."""
    lines = commands(campaign.folder.system)
    while len(campaign.bus.journal.entries) < entries:
        with suppress(Refusal):
            campaign.send(next(lines))


@cache
def _original(system, size):
    """Three sessions are played. The second is copied, renumbered, to make up the history."""
    library = CampaignLibrary(GAMES, scratch())
    folder = library.create(NAME, system)
    with Campaign(folder, library, seed=1) as campaign:
        for line in party(system):
            campaign.send(line)
        for _ in range(2):
            fill(campaign, USUAL.entries)
            campaign.send("session start")
        fill(campaign, size.entries)
    past, latest = (folder.session_path(number).read_text("utf-8") for number in (2, 3))
    entries, follows = folder.journal(2).entries, followed(past.encode())
    for number in range(3, size.sessions + 1):
        text = latest if number == size.sessions else past
        text = re.sub(r'(?m)^(session = | +"Session )\d+', rf"\g<1>{number}", text)
        # No two entries share an id. An ending's checksum takes only the first half of each.
        text = re.sub(r'(?m)^(at = .*\nid = "\w{12})\w{4}', rf"\g<1>{number:04x}", text)
        follows = Ending.of(entries, follows)
        text = re.sub('(?m)^follows = ".*', f'follows = "{follows}"', text)
        folder.session_path(number).write_text(text, "utf-8")
    return library


@cache
def _cards(count):
    write_notebook(folder := scratch(), count)
    return folder


def build(system, size=USUAL, cards=USUAL_CARDS):
    """The library and folder of a fresh campaign called `NAME`, which the caller may play on."""
    library = CampaignLibrary(GAMES, scratch() / "data")
    shutil.copytree(_original(system, size).data_dir, library.data_dir)
    folder = library.find(NAME)
    if cards:
        shutil.copytree(_cards(cards), folder.path / "notebook")
    return library, folder
