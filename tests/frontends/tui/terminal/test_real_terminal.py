"""The app on a real pty, where keys arrive in bursts and the process can be killed."""

import json

import pytest

from tests.frontends.tui.terminal.playing import WITCH, Console
from tests.frontends.tui.test_layout import AWKWARD
from tests.support import APOCRYPHA_PARTY, APP, Game, cli


def playing(library, **how):
    with Game(library, "apocrypha", "Salt", APOCRYPHA_PARTY):
        pass
    terminal = Console([*APP, "--data-dir", library.data_dir, "play", "Salt"], (80, 24), **how)
    terminal.wait_for("Next roll")
    return terminal


@pytest.mark.slow
def test_a_burst_lands_in_order_and_survives_kill_9(library):
    with playing(library) as terminal:
        terminal.send("none\rntwo\r:fear 5\r2jSThe flood\rd10 4\reH11\rusnthe end\r")
        terminal.wait_for("Note — the end")
        terminal.kill()
    with library.find("Salt").session_path(1).open() as file:
        assert "the end" in file.read()
    entries = library.find("Salt").journal(1).entries[2:]
    assert [(e.kind, e.text) for e in entries] == [
        *(("note", "one"), ("note", "two"), ("fear", ""), ("stress", "The flood")),
        *(("roll", ""), ("reroll", ""), ("undo", ""), ("stress", ""), ("note", "the end")),
    ]
    assert json.loads(cli(library, "show", "Salt", "--json").stdout)["fear"] == 2


@pytest.mark.slow
def test_awkward_names_show_as_typed_in_straight_columns(library):
    with playing(library) as terminal:
        terminal.send("".join(f':pc add "{name}" "A +2" "B +1" "C +1"\r' for name in AWKWARD))
        terminal.wait_for("影の子 joins")
        for place, name in enumerate(AWKWARD, 3):
            assert f"{place} {name} " in terminal.text
        assert {terminal.screen.buffer[y][31].data for y in range(2, 7)} == {"│"}


@pytest.mark.slow
def test_the_screen_comes_back_after_the_editor(library):
    with playing(library, env={"VISUAL": "sed -i.bak s/Smuggler/Pilot/"}) as terminal:
        terminal.send("pE")
        terminal.wait_for("▸Pilot")
        terminal.send("r")
        terminal.wait_for("Mira Voss rolls")
        terminal.send("q")
        assert terminal.wait() == 0


def saved(library):
    """The kind and text of each entry since the party joined."""
    return [(entry.kind, entry.text) for entry in library.find("Salt").journal(1).entries[2:]]


def test_keys_typed_before_the_app_is_up_are_kept(library):
    with Game(library, "apocrypha", "Salt", APOCRYPHA_PARTY):
        pass
    with Console([*APP, "--data-dir", library.data_dir, "play", "Salt"], (80, 24)) as terminal:
        terminal.press("nEarly\rr", "Mira Voss rolls")
    assert saved(library) == [("note", "Early"), ("roll", "")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ("one two\x1b\x7fs", "one s"),
        ("one two\x1b\x08s", "one s"),
        ("one two\x1bbs", "one stwo"),
        ("one two\x1b\x1b[Ds", "one stwo"),
        ("one two\x1b[1;3Ds", "one stwo"),
        ("one two\x01\x1bfs", "ones two"),
        ("one two\x01\x1bds", "s two"),
        ("one\x1b\rtwo", "one\ntwo"),
        (f"a {WITCH} b\u00a0c\u3000d", f"a {WITCH} b\u00a0c\u3000d"),
    ],
)
def test_word_keys_edit_a_note_and_what_is_typed_is_what_is_saved(library, keys, note):
    with playing(library) as terminal:
        terminal.press(f"n{keys}\r", "Note —")
    assert saved(library) == [("note", note)]


@pytest.mark.slow
def test_escape_and_a_letter_are_two_keys_outside_a_text_field(library):
    with playing(library) as terminal:
        terminal.press("p\x1bd10 4\r", "SUCCESS WITH HOPE")
        terminal.press("nNever mind\x1bnKept\r", "Note — Kept")
    assert saved(library) == [("roll", ""), ("note", "Kept")]


@pytest.mark.slow
def test_an_old_style_mouse_report_is_a_click(library):
    with playing(library) as terminal:
        terminal.wait_for("? help")
        # The second is at the column and row whose bytes are those of "rr".
        terminal.press(terminal.old_style_click("2 Brother"), "▸2 Brother")
        terminal.press(b"\x1b[M rr\x1b[M#rrnAfter\r", "Note — After")
    assert saved(library) == [("note", "After")]


@pytest.mark.slow
def test_a_paste_of_8_mb_is_refused_and_none_of_it_acts_as_keys(library):
    with playing(library) as terminal:
        terminal.press(b"nShort\x1b[200~" + b"r\r" * 4_000_000 + b"\x1b[201~", "at most 20,000")
        terminal.press("\r", "Note — Short")
    assert saved(library) == [("note", "Short")]
