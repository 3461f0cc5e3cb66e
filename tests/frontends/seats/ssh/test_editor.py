"""The GM's editor has the real terminal, and the seats play on."""

import signal

import pytest

from apocrypha_tui.application.gm_controller import GLANCE
from tests import openssh
from tests.frontends.seats.ssh.hosts import HostProcess
from tests.frontends.tui.terminal.playing import campaign

pytestmark = openssh.needs_ssh
EDITOR = """
trap 'echo Interrupted' INT
trap 'echo Told to end; exit' TERM
printf '\\033[2J\\033[HNew name? '
until read name; do :; done
sed -i.bak "s/Smuggler/$name/" "$1"
"""


@pytest.fixture
def editing(library, tmp_path):
    campaign(library, script=["call vs 14"])
    (tmp_path / "editor").write_text(EDITOR, "utf-8")
    with HostProcess(library, tmp_path, "Salt", env={"VISUAL": f"sh {tmp_path}/editor"}) as gm:
        yield gm.press("\rpE", "New name?")


@pytest.mark.slow
def test_seats_play_on_under_the_editor_and_the_table_comes_back_with_both_changes(
    editing, library
):
    gm, sent = editing, len(editing.output)
    assert gm.is_restored
    mira = gm.join("Mira").press("d10 4\r", "SUCCESS WITH HOPE").press("p", "asked for a pause")
    gm.resize(100, 30)
    assert gm.settle() == 0 and len(gm.output) == sent

    gm.press("Pilot\r", "▸Pilot").wait_for("Someone asks for a pause")
    assert "New name?" not in gm.text and not gm.is_restored
    mira.wait_for("▸Pilot")
    assert library.find("Salt").journal().table.characters[0].hope == 2
    gm.settle(quiet=GLANCE + 0.3)
    gm.press("\rr", "with Pilot").send("qy")
    assert gm.wait() == 0 and gm.is_restored


def test_ctrl_c_in_the_editor_is_the_editors(editing):
    editing.press("\x03", "Interrupted").press("Pilot\r", "▸Pilot")


def test_the_editor_ends_with_the_app(editing):
    assert editing.kill(signal.SIGTERM) == 128 + signal.SIGTERM
    editing.wait_for("Told to end")
    assert editing.is_restored
