"""Two laptops play, sync and choose in random order. Nothing is lost unsaid, or counted twice."""

import os
import random
import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count, product
from unittest.mock import patch

import pytest

from apocrypha_tui.core.entry import make_id
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.sessions.file_format import parse_session
from apocrypha_tui.storage.sync.fork_report import options, sections
from apocrypha_tui.storage.sync.forks import MissingFile, OtherPlay, Repeated
from apocrypha_tui.wiring import GAMES
from tests.storage.sync.laptops import CONFLICT_NAMES, two_laptops
from tests.support import APOCRYPHA_PARTY, ROOT, SOAK, Game

TICK = "clock tick Tide -- {mark}"
"""Nothing else moves that clock, so the table shows how many ticks it has counted."""
ACTIONS = [
    *["note -- {mark}", "roll Mira Smuggler -- {mark}", TICK, TICK, "session start"],
    *["note -- {mark}", "roll Ode Bell -- {mark}", "hope Ode 3 -- {mark}"],
    *["clock add Dawn 6 -- {mark}", "roll Mira Smuggler at Rat -- {mark}"],
    'foe add Rat minor vs 10 threshold 4 "Bite +1" -- {mark}',
]
MARK = re.compile(r"mark\d+\.")


class TwoWaySync:
    """It knows what each file held when it last was the same on both laptops.

    Where both have changed a file, one wins. The other becomes a conflict copy, if it has a name
    for those.
    """

    def __init__(self, laptops, chance, conflict_name=None):
        self.laptops, self.chance, self.conflict_name = laptops, chance, conflict_name
        self.agreed = laptops[0].files()
        self.copies = count(2)

    def sync(self, share):
        """Each file that differs gets through with that chance."""
        held = [laptop.files() for laptop in self.laptops]
        # Sorted first, since the order of a set differs from one process to the next.
        names = sorted({*held[0], *held[1]})
        self.chance.shuffle(names)
        for name in names:
            sides = [files.get(name) for files in held]
            if sides[0] != sides[1] and self.chance.random() < share:
                self.agree_on(name, sides)
            elif sides[0] == sides[1]:
                self.agreed[name] = sides[0]
        for campaign in filter(None, (laptop.campaign for laptop in self.laptops)):
            campaign.forks.forget()

    def agree_on(self, name, sides):
        winner = self.winner(name, sides)
        source, target = self.laptops[winner], self.laptops[1 - winner]
        if self.conflict_name and not {None, self.agreed.get(name)} & {*sides}:
            copy = self.conflict_name.format(stem=name.removesuffix(".toml"), n=next(self.copies))
            target.receive(target, name, copy)
        if sides[winner] is None:
            (target.path / name).unlink()
        else:
            target.receive(source, name)
        self.agreed[name] = sides[winner]

    def winner(self, name, sides):
        changed = [place for place in (0, 1) if sides[place] != self.agreed.get(name)]
        return self.chance.choice([p for p in changed if sides[p] is not None] or changed)

    def pass_on(self, laptop):
        """The GM has chosen on that laptop, and lets the sync finish."""
        self.sync(1)
        self.sync(1)


class Mirror(TwoWaySync):
    """One laptop's folder is put over the other's, and what only that one had is deleted."""

    def sync(self, share, source=None):
        self.source = self.chance.choice([0, 1]) if source is None else source
        super().sync(share)

    def winner(self, name, sides):
        return self.source

    def pass_on(self, laptop):
        self.sync(1, self.laptops.index(laptop))


TOOLS = {
    **{
        name: (lambda *given, name=name: TwoWaySync(*given, CONFLICT_NAMES[name]))
        for name in ("Dropbox", "Syncthing", "iCloud")
    },
    "overwriting": TwoWaySync,
    "mirror": Mirror,
}
SEEDS = range(200 if SOAK else 3)


class Evening:
    def __init__(self, library, tool, seed):
        game = Game(library, "apocrypha", "Salt", [])
        game.campaign.close()
        game.folder = replace(game.folder, stored_id=make_id("Salt"))
        game.folder.write_manifest()
        game.reopen()
        game.do(*APOCRYPHA_PARTY, "clock add Tide 24")
        game.campaign.close()
        self.chance = random.Random(f"{tool} {seed}")
        # A second for each action, for ten of them, or for them all.
        self.laptops = two_laptops(library, game.folder, self.chance.choice([1, 0.1, 0]))
        self.tool = TOOLS[tool](self.laptops, self.chance)
        self.confirmed, self.given_up = set(), set()
        self.unlogged = set()
        """Ticks in a session that the GM chose to go on without. The table may count them."""

    def play(self):
        chance = self.chance
        for step in range(50):
            laptop, what = chance.choice(self.laptops), chance.random()
            if what < 0.58:
                with suppress(Refusal):
                    line = chance.choice(ACTIONS).format(mark=f"mark{step}.")
                    self.confirmed |= {laptop.open().send(line).text} - {""}
            elif what < 0.74:
                self.tool.sync(chance.choice([0.4, 1]))
            elif what < 0.84:
                laptop.close()
            elif what < 0.92:
                self.choose(laptop)
            else:
                # Both at once: neither has heard of the other's choice.
                for each in self.laptops:
                    self.choose(each)

    def settle_everything(self):
        """Each laptop in turn, until neither has anything to ask."""
        self.tool.pass_on(self.chance.choice(self.laptops))
        for _ in range(10):
            asked = 0
            for laptop in self.laptops:
                choices = next((n for n in range(40) if not self.choose(laptop)), None)
                assert choices is not None, "it asks for ever"
                asked += choices
                self.tool.pass_on(laptop)
            if not asked:
                break
        for laptop in self.laptops:
            laptop.close()

    def choose(self, laptop):
        """Settle a fork, if there is one, and note what the GM was shown and chose to leave."""
        campaign = laptop.open()
        with suppress(Refusal):
            campaign.follow_files()
        if not (forks := campaign.open_forks()):
            require_each_logged_once(laptop)
            return False
        fork, folder = forks[0], campaign.folder
        shown = {*MARK.findall(str(sections(folder, fork)))}
        possible = [option.keep for option in options(folder, fork) if not option.why_not]
        side = possible[0] if self.chance.random() < 0.8 else self.chance.choice(possible)
        campaign.settle(fork, side)
        # Any other choice, such as to put a file right, gives nothing up.
        if side == "other" or (side == "table" and isinstance(fork, OtherPlay | MissingFile)):
            self.given_up |= shown - {*laptop.texts}
            if isinstance(fork, MissingFile):
                self.unlogged |= {*ticks_among(fork.followed.journal.entries)}
        elif isinstance(fork, OtherPlay | Repeated):
            assert shown <= {*laptop.texts}
        return True


def ticks(laptop):
    """How many the table has counted, and the marks of those that the log has."""
    entries = (entry for journal in laptop.folder.journals([]) for entry in journal.standing())
    return laptop.table.clocks[0].filled, ticks_among(entries)


def ticks_among(entries):
    return [entry.text for entry in entries if entry.kind == "clock_tick"]


def require_each_logged_once(laptop):
    texts = laptop.texts
    assert sorted(texts) == sorted({*texts})


@contextmanager
def repeatable():
    """Nothing depends on the machine's speed, or on chance that the seed does not decide."""
    with (
        # The sync tool says when files have changed, in place of their times.
        patch("apocrypha_tui.storage.sync.fork_watch.stamp", lambda _: None),
        # The same copies are read hundreds of times in a run.
        patch("apocrypha_tui.storage.sync.copies.parse_session", lru_cache(parse_session)),
        patch("os.fsync", lambda _: None),
    ):
        yield


@repeatable()
def simulate(library, tool, seed):
    evening = Evening(library, tool, seed)
    evening.play()
    evening.settle_everything()
    return evening


@pytest.mark.long
@pytest.mark.parametrize(("tool", "seed"), [*product(TOOLS, SEEDS)])
def test_no_action_is_lost_without_a_word_or_counted_twice(library, tool, seed):
    evening = simulate(library, tool, seed)
    a, b = evening.laptops
    assert (a.forks, b.forks) == ([], [])
    assert (a.texts, a.table) == (b.texts, b.table)
    assert evening.confirmed - {*a.texts} - evening.given_up == set()
    assert [text for text in evening.confirmed if not (a.holds(text) or b.holds(text))] == []
    require_each_logged_once(a)
    counted, logged = ticks(a)
    assert len(logged) <= counted <= len({*logged} | evening.unlogged)


@pytest.mark.long
def test_a_seed_gives_the_same_files_in_every_process(tmp_path):
    def files(hash_seed):
        home, env = tmp_path / hash_seed, os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [
            sys.executable,
            "-m",
            "tests.storage.sync.test_two_laptops",
            home / "data",
            "mirror",
            "1",
        ]
        subprocess.run(command, cwd=ROOT, env=env, check=True, timeout=120)
        return {path.relative_to(home): path.read_bytes() for path in home.rglob("*.toml")}

    assert files("1") == files("2") != {}


if __name__ == "__main__":
    # DATA_DIR TOOL SEED: leaves one run's folders to be looked at.
    simulate(CampaignLibrary(GAMES, sys.argv[1]), *sys.argv[2:])
