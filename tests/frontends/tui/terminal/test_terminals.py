"""Poor lines, poor fonts, few colours, small screens and tmux."""

import re
import shutil
import sys
import tempfile

import pytest

from apocrypha_tui.frontends.tui.screens.gm_table import gm_keymap
from apocrypha_tui.storage.settings.config import config_path
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.terminal.playing import Console, app, campaign

XTERM = {
    **{"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"},
    **{"pageup": "\x1b[5~", "pagedown": "\x1b[6~", "f1": "\x1bOP", "shift+tab": "\x1b[Z"},
    **{"enter": "\r", "tab": "\t", "escape": "\x1b", "backspace": "\x7f"},
    **{f"ctrl+{letter}": chr(ord(letter) - 96) for letter in "acdefgklnoprstuvwxy"},
}
KEY_LOGGER = """
from textual.app import App
from textual.widgets import Label
from apocrypha_tui.frontends.tui.terminal.running import run_in_terminal

class Logger(App, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    def compose(self):
        yield Label("heard nothing", markup=False)
    def on_key(self, event):
        key = event.character if event.is_printable else event.key
        self.query_one(Label).update(f"heard {key} just now")

run_in_terminal(lambda driver: Logger(driver))
"""


def playing(library, size=(80, 24), **env):
    campaign(library, script=["stress Mira Sister light free", "roll Mira Smuggler dice 2 9"])
    return Console(app(library, "play", "Salt"), size, {"COLORTERM": None, **env})


def cell(terminal, words):
    y, line = next((y, line) for y, line in enumerate(terminal.lines) if words in line)
    return terminal.screen.buffer[y][line.index(words)]


@pytest.mark.slow
def test_a_byte_that_is_not_utf_8_does_not_end_the_game(library):
    with playing(library) as gm:
        gm.showing("Next roll").press(b"\xff\xc3nna\xefve \xe2\x82\xac\x80\r", "Note — nave €")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "shown"), [("j", "▸Sister"), ("PTam", "Tam"), ("@", "Spectators")]
)
def test_nothing_is_sent_while_idle(library, keys, shown):
    campaign(library)
    with Console(app(library, "play", "Salt", "--host", "127.0.0.1:0")) as gm:
        gm.showing("Spectators").press("\r", "Next roll")
        assert gm.press(keys, shown).stays_silent()


@pytest.mark.slow
@pytest.mark.parametrize("env", [{"TERM": "xterm"}, {"TERM": "screen"}, {"NO_COLOR": "1"}])
def test_with_few_colours_or_none_every_signal_is_still_there(library, env):
    with playing(library, **env) as gm:
        gm.wait_for("? help")
        assert not re.search(rb"[\[;][34]8;", gm.output)
        assert (gm.colours == {"default"}) == ("NO_COLOR" in env)
        assert all(sign in gm.text for sign in ("▸1 Mira Voss", "light", "× FAILURE WITH FEAR"))
        assert cell(gm, "1 Mira").reverse and not cell(gm, "2 Brother").reverse


def test_with_256_colours_the_backgrounds_stay_dusky_and_apart(library):
    with playing(library) as gm:
        gm.wait_for("? help")
        places = ("Salt", "1 Mira", "2 Brother")
        bar, selected, paper = (bytes.fromhex(cell(gm, words).bg) for words in places)
        assert b"8;2;" not in gm.output and paper not in (bar, selected)
        assert max(*bar, *selected, *paper) < 80


@pytest.mark.slow
@pytest.mark.parametrize("term", ["xterm-ghostty", "alacritty"])
def test_a_modern_terminal_gets_256_colours_without_saying_so(library, term):
    with playing(library, TERM=term) as gm:
        assert b"38;5;" in gm.showing("? help").output


def test_the_mouses_motion_is_asked_for_only_while_dragging(library):
    with playing(library) as gm:
        gm.wait_for("? help")
        assert [gm.mode(number) for number in (b"1002", b"1003", b"1004")] == [b"h", b"l", b"l"]


@pytest.mark.slow
def test_the_ascii_setting_sends_only_ascii(library):
    config_path().parent.mkdir(parents=True)
    config_path().write_text("ascii = true")
    with playing(library, LANG="C", LC_ALL="C") as gm:
        gm.showing("? help").press("?", "Rolling").send("\x1bq")
        assert gm.wait() == 0 and gm.output.isascii()


@pytest.mark.slow
def test_a_phone_shows_one_pane_at_a_time_and_can_roll(library):
    with playing(library, (44, 18)) as gm:
        gm.wait_for("tab pane")
        assert "Keywords" in gm.text and "Party" not in gm.text
        gm.press("d10 4\r\t\t", "Hope 10 Fear 4").wait_for("─ Log")
        assert "Keywords" not in gm.text


@pytest.mark.skipif(not shutil.which("tmux"), reason="there is no tmux here")
def test_every_actions_key_arrives_through_tmux(tmp_path):
    keys = {key for plugin in GAMES.values() for key in gm_keymap(plugin).by_key}
    (tmp_path / "logger.py").write_text(KEY_LOGGER, "utf-8")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        tmux = ["tmux", "-f", "/dev/null", "-S", f"{folder}/socket", "new"]
        ends_with_us = [";", "set", "destroy-unattached", "on"]
        command = [*tmux, sys.executable, tmp_path / "logger.py", *ends_with_us]
        with Console(command, (60, 5), {"TMUX": None}) as gm:
            gm.wait_for("heard nothing")
            for key in sorted(keys | {"escape", "backspace", "shift+tab"}):
                gm.press(XTERM.get(key, key), f"heard {key} just now")
