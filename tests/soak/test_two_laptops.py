"""Two laptops play and sync in random order. No action that was confirmed is lost unsaid."""

import os
import random
import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import chain, count, product
from pathlib import Path
from unittest.mock import patch

import pytest

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.fork_report import options, sections
from apocrypha_tui.wiring import GAMES
from tests.storage.laptops import CONFLICT_NAMES, two_laptops
from tests.support import APOCRYPHA_PARTY, SOAK, Game

ACTIONS = [
    *["note -- {mark}", "roll Mira Smuggler -- {mark}", "roll Ode Bell -- {mark}"] * 2,
    *["hope Ode 3 -- {mark}", "clock add Dawn 6 -- {mark}"],
    'foe add Rat minor vs 10 threshold 4 "Bite +1" -- {mark}',
    *["roll Mira Smuggler at Rat -- {mark}", "session start"],
]
OVERWRITING = "last writer wins", "last writer wins too"
RUNS = product([*OVERWRITING, *CONFLICT_NAMES], range(20 if SOAK else 1))
HARD_RUNS = [
    *product(OVERWRITING[:1], [3, 72, 216, 496, 527]),
    *product(OVERWRITING[1:], [84, 110, 112, 307, 313]),
]
"""In these, files arrive out of order, or both laptops settle one fork in different ways."""
COUNTING_TWICE = {("Syncthing", 6), ("Syncthing", 14)}
"""A limit that the manual states: both laptops settle forks while files are still on their way."""
MARK = re.compile(r"mark\d+\.")


class SyncTool:
    """It knows what each file held when it last was the same on both laptops."""

    def __init__(self, laptops, chance, conflict_name):
        self.laptops, self.chance, self.conflict_name = laptops, chance, conflict_name
        self.agreed = self.files(laptops[0])
        self.copies = count(2)

    def files(self, laptop):
        paths = (p for p in laptop.path.rglob("*") if p.is_file() and p.name != ".lock")
        return {p.relative_to(laptop.path).as_posix(): p.read_bytes() for p in paths}

    def sync(self, share):
        """Each file that differs gets through with that chance."""
        held = [self.files(laptop) for laptop in self.laptops]
        # Sorted first, since the order of a set differs from one process to the next.
        names = sorted({*held[0], *held[1]})
        self.chance.shuffle(names)
        for name in names:
            sides = [files.get(name) for files in held]
            if sides[0] != sides[1] and self.chance.random() < share:
                self.agree_on(name, sides)
            elif sides[0] == sides[1]:
                self.agreed[name] = sides[0]

    def agree_on(self, name, sides):
        changed = [place for place in (0, 1) if sides[place] != self.agreed.get(name)]
        winner = self.chance.choice([p for p in changed if sides[p] is not None] or changed)
        source, target = self.laptops[winner], self.laptops[1 - winner]
        if len(changed) == 2 and None not in sides and self.conflict_name:
            copy = self.conflict_name.format(stem=name.removesuffix(".toml"), n=next(self.copies))
            target.receive(target, name, copy)
        if sides[winner] is None:
            (target.path / name).unlink()
        else:
            target.receive(source, name)
        self.agreed[name] = sides[winner]


def choose(laptop, chance, given_up):
    """Settle a fork, if there is one. What the GM was shown and chose to leave joins `given_up`."""
    campaign = laptop.open()
    with suppress(Refusal):
        campaign.follow_files()
    if not (forks := campaign.open_forks()):
        return False
    shown = {*MARK.findall(str(sections(campaign.folder, forks[0])))}
    possible = [option.keep for option in options(campaign.folder, forks[0]) if not option.why_not]
    side = possible[0] if chance.random() < 0.7 else chance.choice(possible)
    campaign.settle(forks[0], side)
    if side != "both":
        given_up |= shown - {*laptop.texts}
    return True


@contextmanager
def repeatable():
    """Nothing depends on the machine's speed, or on chance that the seed does not decide."""
    names = chain(["first"], (f"{number:08}" for number in count()))
    with (
        # Every action looks at the folder anew.
        patch("apocrypha_tui.storage.fork_watch._TICK", 10**18),
        # A spare copy's name decides when it is synced and read.
        patch("apocrypha_tui.storage.spare_copy._unique", names.__next__),
        patch("os.fsync", lambda _: None),
    ):
        yield


@repeatable()
def simulate(library, tool, seed):
    """Returns the laptop that settled last, the texts that were confirmed, and those given up."""
    game = Game(library, "apocrypha", "Salt", APOCRYPHA_PARTY)
    game.campaign.close()
    chance, laptops = random.Random(f"{tool} {seed}"), two_laptops(library, game.folder)
    sync = SyncTool(laptops, chance, CONFLICT_NAMES.get(tool))
    confirmed, given_up = set(), set()
    for step in range(50):
        laptop, what = chance.choice(laptops), chance.random()
        if what < 0.6:
            with suppress(Refusal):
                line = chance.choice(ACTIONS).format(mark=f"mark{step}.")
                confirmed.add(laptop.open().send(line).text)
        elif what < 0.75:
            sync.sync(chance.choice([0.4, 1]))
        elif what < 0.87:
            laptop.close()
        else:
            choose(laptop, chance, given_up)
    last = chance.choice(laptops)
    for _ in range(2):
        sync.sync(1)
    assert not all(choose(last, chance, given_up) for _ in range(40)), "it asks for ever"
    for laptop in laptops:
        laptop.close()
    return last, confirmed - {""}, given_up


@pytest.mark.parametrize(("tool", "seed"), dict.fromkeys([*RUNS, *HARD_RUNS]))
def test_no_confirmed_action_is_lost_without_a_word(library, tool, seed):
    last, confirmed, given_up = simulate(library, tool, seed)
    assert confirmed - {*last.texts} - given_up == set()
    assert [text for text in confirmed if not last.holds(text)] == []
    assert last.forks == []
    counts_twice = len(last.texts) > len({*last.texts})
    assert counts_twice == ((tool, seed) in COUNTING_TWICE)


def test_a_seed_gives_the_same_files_in_every_process(tmp_path):
    def files(hash_seed):
        home, env = tmp_path / hash_seed, os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [
            sys.executable,
            "-m",
            "tests.soak.test_two_laptops",
            home / "data",
            OVERWRITING[0],
            "10",
        ]
        subprocess.run(command, cwd=Path(__file__).parents[2], env=env, check=True, timeout=120)
        return {path.relative_to(home): path.read_bytes() for path in home.rglob("*.toml")}

    assert files("1") == files("2") != {}


if __name__ == "__main__":
    # DATA_DIR TOOL SEED: leaves one run's folders to be looked at.
    simulate(CampaignLibrary(GAMES, sys.argv[1]), *sys.argv[2:])
