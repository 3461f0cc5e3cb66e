"""Dialogs on a real pty, where keys arrive in bursts and as bytes."""

import pytest

from tests.support import APOCRYPHA_PARTY, APP, Game
from tests.terminal import Terminal

PALETTE, SAVE = "\x10", "\x13"


def playing(library, **env):
    with Game(library, "apocrypha", "Salt", APOCRYPHA_PARTY):
        pass
    terminal = Terminal([*APP, "--data-dir", library.data_dir, "play", "Salt"], (80, 24), env)
    terminal.wait_for("Next roll")
    return terminal


def logged(library):
    return [(entry.kind, entry.text) for entry in library.find("Salt").journal(1).entries[2:]]


def played(library, keys):
    with playing(library) as terminal:
        terminal.send(f"{keys}nthe end\r")
        terminal.wait_for("Note — the end")
    return logged(library)[:-1]


@pytest.mark.slow
def test_a_burst_through_every_kind_of_dialog_lands_whole(library):
    keys = [
        "none\r",
        ":fear 5\r",
        "fcA storm\r",
        "wnDawn\r4\r" + SAVE,
        "Rhope\x03",
        "i:note -- two\r",
        f"{PALETTE}unlock rolling\r",
        f"{PALETTE}: secret\r-- three\r",
    ]
    assert [kind for kind, _ in played(library, "".join(keys))] == [
        *("note", "fear", "complicate", "clock_add", "note", "rolling", "secret"),
    ]
    assert [text for _, text in logged(library) if text] == [
        "one",
        "A storm",
        "two",
        "three",
        "the end",
    ]


def test_a_macs_word_keys_edit_a_note(library):
    keys = "nthe wrong\x1b\x7fs\x1bbX\x1bfY\x01\x1bd\r"
    assert played(library, keys) == [("note", "XsY")]


@pytest.mark.slow
def test_what_is_typed_and_pasted_is_what_is_saved(library):
    keys = "n🧙‍♀️\r:note -- 🧙‍♀️\rn\x1b[200~one\rtwo\rthree\x1b[201~\x0efour\n"
    assert [text for _, text in played(library, keys)] == ["🧙‍♀️", "🧙‍♀️", "one\ntwo\nthree\nfour"]


@pytest.mark.slow
def test_a_paste_of_8_mb_is_refused(library):
    with playing(library) as terminal:
        terminal.send("n\x1b[200~" + "x" * 8_000_000 + "\x1b[201~")
        terminal.wait_for("A text holds at most")
    assert logged(library) == []


@pytest.mark.slow
def test_an_open_dialog_sends_nothing_while_idle(library):
    with playing(library) as terminal:
        for keys in (":a", "na", "P", f"{PALETTE}a"):
            terminal.send(keys)
            terminal.wait_until(lambda: "r roll" not in terminal.lines[-1])
            terminal.settle(1)
            assert terminal.settle(1.1) == 0, keys
            terminal.send("\x03")
            terminal.wait_until(lambda: "r roll" in terminal.lines[-1])


@pytest.mark.slow
def test_keys_meant_for_the_editor_never_act_on_the_table(library):
    with playing(library, VISUAL="sed -i.bak s/Smuggler/Pilot/") as terminal:
        terminal.send("pErrr:wq\r")
        terminal.wait_for("▸Pilot")
    assert len(logged(library)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("editor", "trouble"), [("false", "ended with status 1"), ("'", "could not be started")]
)
def test_an_editor_that_fails_is_named(library, editor, trouble):
    with playing(library, VISUAL=editor) as terminal:
        terminal.send("pE")
        terminal.wait_for(f'The editor "{editor}" {trouble}')
    assert logged(library) == []
