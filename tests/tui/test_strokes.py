"""What a terminal shows after the changes alone is what it shows after a whole frame."""

import random

import pyte
import pytest

from apocrypha_tui.tui.cells import fit
from apocrypha_tui.tui.look import Look
from apocrypha_tui.tui.strokes import strokes
from tests.support import APP
from tests.terminal import Terminal

WIDTH, HEIGHT = 24, 3
WORDS = ("a", "Hope", "影の子", "Zoë [b]", " ", "    ", "", "●●○")
ROLES = ("", "dim", "hope bold", "told", "sel", "bar key", "dim struck", "good badge", "cursor")


def seen(screen):
    """A space shows only its paper."""
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [c.bg if c.data == " " and not (c.reverse or c.strikethrough) else c for c in cells]


def shown(sent):
    screen = pyte.Screen(WIDTH, HEIGHT)
    pyte.Stream(screen).feed(f"\x1b[?7l{sent}")
    return seen(screen)


@pytest.mark.parametrize("look", [Look(), Look(colours=256), Look(colours=16), Look(colours=0)])
def test_the_changes_give_the_same_screen_as_a_whole_frame(look):
    chance = random.Random(1)
    spans = [[("x", "")] * 4 for _ in range(HEIGHT)]
    old, sent = (), ""
    for _ in range(60):
        for _ in range(3):
            chance.choice(spans)[chance.randrange(4)] = chance.choice(WORDS), chance.choice(ROLES)
        new = [fit(tuple(row), WIDTH) for row in spans]
        sent, old = sent + strokes(old, new, look), new
        assert shown(sent) == shown(strokes((), new, look))


def test_only_what_changed_is_sent():
    old, new = ([fit((("Fear ", "dim"), (n, "dim")), 80), fit((), 80)] for n in ("12", "9"))
    assert strokes(old, old, Look()) == ""
    assert strokes(old, new, Look(colours=16)) == "\x1b[1;6H\x1b[0m9 \x1b[0m"


def test_in_16_colours_only_what_is_behind_a_dialog_is_faint():
    row = (("a", "bold"), ("b", "faded"), ("c", "edge"))
    assert strokes((), [row], Look(colours=16)) == (
        "\x1b[1;1H\x1b[0;1ma\x1b[22;2mb\x1b[0;33mc\x1b[0m"
    )


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_play_leaves_the_screen_that_a_full_repaint_gives(system):
    with Terminal([*APP, "demo", system, "--seed", 1]) as terminal:
        terminal.wait_for("Next roll")
        for keys in ("r", "2j", "f", "\x1b", "r", "u", "?", "\x1b", "n影の子\r"):
            terminal.send(keys)
            terminal.settle(0.1)
        terminal.wait_for("Note — 影の子")
        terminal.settle()
        played = seen(terminal.screen)
        for size in ((100, 30), (120, 40)):
            terminal.resize(*size)
            terminal.wait_until(lambda: terminal.settle())
        terminal.wait_until(lambda: seen(terminal.screen) == played)
        assert "Note — 影の子" in terminal.text
