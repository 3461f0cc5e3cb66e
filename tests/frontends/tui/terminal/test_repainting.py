"""What reaches a real terminal: only the rows that changed, in the colours that it has."""

import re

import pytest
from rich.segment import Segment
from textual.color import Color

from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS, TerminalFilter
from tests.frontends.tui.pilot import Screen, demo_of
from tests.support import APP
from tests.terminal import Terminal


def seen(screen):
    """A space shows only its paper."""
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [c.bg if c.data == " " and not (c.reverse or c.strikethrough) else c for c in cells]


def demo(system="apocrypha", **env):
    return Terminal([*APP, "demo", system, "--seed", 1], env=env)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_play_leaves_the_screen_that_a_full_repaint_gives(system):
    with demo(system) as terminal:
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


@pytest.mark.slow
def test_only_the_rows_that_changed_are_sent_and_nothing_when_idle():
    with demo() as terminal:
        terminal.wait_for("Next roll")
        terminal.settle(1)
        before = len(terminal.output)
        terminal.send("j")
        terminal.wait_for("▸Sister's Keeper")
        terminal.settle()
        sent = terminal.output[before:].decode()
        assert "Smuggler of the Salt Marsh" in sent
        assert not any(words in sent for words in ("Friend of Strays", "Brother Ode", "Clocks"))
        assert terminal.settle(1) == 0


@pytest.mark.slow
def test_on_a_large_screen_a_cue_comes_and_goes_without_moving_the_panes():
    with demo() as terminal:
        terminal.wait_for("Next roll")
        terminal.send(":scene end -- Yes\r")
        terminal.wait_for("The scene is over")
        terminal.settle(1)
        before = len(terminal.output)
        terminal.send("r")
        terminal.wait_for_gone("The scene is over")
        terminal.settle()
        assert b"Spring Tide" not in terminal.output[before:]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "used", "unused"),
    [
        ({}, r"38;2;", r"38;5;"),
        ({"COLORTERM": None}, r"38;5;", r"[34]8;2;"),
        ({"COLORTERM": None, "TERM": "xterm"}, r"[\[;]3[1-6][;m]", r"[34]8;[25];"),
        ({"NO_COLOR": "1"}, r"[\[;]7[;m]", r"[\[;](3[0-8]|4[0-8]|9[0-7])(;\d+)*m"),
    ],
    ids=["all", "256", "16", "none"],
)
def test_panes_and_dialogs_use_only_the_colours_that_the_terminal_has(env, used, unused):
    with demo(**env) as terminal:
        terminal.wait_for("Next roll")
        terminal.send("f")
        terminal.wait_for("A complication")
        terminal.send("\x1b?")
        terminal.wait_for("Help")
        terminal.settle()
        sent = terminal.output.decode()
        assert re.search(used, sent)
        assert not re.search(unused, sent)


def test_in_16_colours_nothing_on_the_table_is_faint_or_on_a_colour(library):
    with Screen(demo_of(library, "apocrypha"), (120, 40), colours=16) as gm:
        styles = {segment.style for strip in gm.press("r").strips for segment in strip}
        assert not any(style.dim or not style.bgcolor.is_default for style in styles)
        assert "check TERM" in gm.press("<ctrl+t>").said


def test_in_16_colours_what_is_behind_a_dialog_is_faint(library):
    with Screen(demo_of(library, "apocrypha"), colours=16) as gm:
        assert all(segment.style.dim for segment in gm.press("f").strips[0])
        assert not any(segment.style.dim for segment in gm.press("<escape>").strips[0])


@pytest.mark.parametrize(
    ("name", "drawn"), [("⚔️⚔️ War", "⚔ ⚔  War"), ("🧙‍♀️ 影", "🧙‍♀️ 影"), ("1️⃣", "1 ")]
)
def test_a_symbol_whose_width_terminals_dispute_is_drawn_plain_in_as_many_cells(name, drawn):
    [segment] = TerminalFilter(ALL_COLOURS, ascii=False).apply([Segment(name)], Color(0, 0, 0))
    assert segment.text == drawn
    assert segment.cell_length == Segment(name).cell_length


@pytest.mark.slow
def test_a_burst_on_a_real_terminal_lands_whole():
    with demo() as terminal:
        terminal.wait_for("Next roll")
        terminal.send("none\rntwo\r?roll\x1b\x1b:clock add Dawn 4\rNthree\r")
        terminal.wait_for("three")
        assert all(words in terminal.text for words in ("Note — one", "Note — two", "Dawn"))


@pytest.mark.parametrize("colours", [0, 16])
def test_without_backgrounds_a_menus_cursor_is_in_reverse_video(library, colours):
    with Screen(demo_of(library, "aprpg"), colours=colours) as gm:
        y = gm.press("re").find("Luck: make the roll")[1]
        assert next(s for s in gm.strips[y] if "Luck: make" in s.text).style.reverse
