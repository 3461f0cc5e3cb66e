"""The real app is killed at random moments of play."""

import random
import re
import time

import pytest

from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.wiring import GAMES
from tests.support import APP, SOAK
from tests.terminal import Terminal

KILLS = 100 if SOAK else 2
"""In each game."""
MARK = re.compile(r"Dice: 1d2 \[\d\] \+(\d+) =")
THROW = re.compile(r"(?:Hope \d+ Fear \d+|\d \+ \d) [+-]\d+ = -?\d+")
MOVES = [
    ("", []),
    ("r", ["roll"]),
    ("ru", ["roll", "undo"]),
    ("rrE2x\r", ["roll", "roll", "retract"]),
    ("rnSo\rE2wWhy\r\ru", ["roll", "note", "reword", "undo"]),
    ("nSo\rE1cy\t\r\r", ["note", "replace"]),
]
"""Keys, and the kinds of entry that they add."""


def play_until_killed(terminal, chance, marks):
    """Type ahead of the app, and kill it. Returns the kinds sent, and its last screen."""
    sent = []
    # The first action is awaited, so that no kill is spent on an app that has not begun.
    for turn in range(chance.randint(2, 12)):
        marks.append(len(marks) + 1)
        keys, kinds = chance.choice(MOVES)
        terminal.send(f"{keys}:dice d2+{marks[-1]}\r")
        sent += [*kinds, "dice"]
        if turn == 0:
            terminal.wait_for(f"] +{marks[-1]} =")
        until = time.monotonic() + chance.uniform(0, 0.01)
        while (left := until - time.monotonic()) > 0:
            terminal.read(left)
    terminal.kill()
    return sent, terminal.text


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
def test_every_action_that_was_shown_is_there_after_a_kill(request, system):
    game, chance, marks = request.getfixturevalue(system), random.Random(system), []
    if system == "aprpg":
        game.house_rules("[rulings]\nlevel_up_stops_play = false")
    game.campaign.close()
    command, known = [*APP, "--data-dir", game.library.data_dir], game.bus.journal.entries
    for _ in range(KILLS):
        first = len(marks)
        with Terminal(command) as terminal:
            terminal.wait_for("Next roll")
            sent, shown = play_until_killed(terminal, chance, marks)
        with Campaign(game.folder, game.library) as campaign:
            entries = campaign.bus.journal.entries
        assert entries[: len(known)] == known
        new, known = entries[len(known) :], entries
        assert [entry.kind for entry in new] == sent[: len(new)]
        saved = [int(mark) for entry in new for mark in MARK.findall(entry.line)]
        assert saved == marks[first : first + len(saved)]
        assert max(map(int, MARK.findall(shown)), default=0) <= saved[-1]
        versions = [v for entry in entries if entry.revision for v in entry.revision.versions]
        log = "\n".join(entry.line for entry in (*entries, *versions))
        assert {*THROW.findall(shown)} <= {*THROW.findall(log)}
