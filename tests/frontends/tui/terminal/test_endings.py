"""However the app ends, it ends at once, frees the campaign and restores the terminal."""

import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from tests.fork_server import forked
from tests.frontends.tui.terminal.playing import SECOND_SCREEN, Console, app, campaign
from tests.support import cli
from tests.terminal import PATIENCE

LAUNCH = "{}; import sys; from apocrypha_tui.cli import main; sys.exit(main())"
NO_HANG_UP = "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])"
FAULTS = {
    "a key": "from apocrypha_tui.core.bus import BaseBus; BaseBus.send = lambda *_, **__: 1 / 0",
    "drawing": "from apocrypha_tui.frontends.tui.widgets.table.roll_log import RollLog; "
    "real = RollLog.render_lines; RollLog.render_lines = "
    "lambda log, crop: 1 / 0 if log.app.controller.table.last_roll else real(log, crop)",
}


def playing(library, first="pass", *flags):
    """The app, in a process that runs some Python first."""
    words = app(library, "play", "Salt", *flags)[3:]
    return Console([sys.executable, "-c", LAUNCH.format(first), *words], (80, 24))


@pytest.fixture(autouse=True)
def folder(library):
    return campaign(library, script=["secret -- Xyzzy"])


@pytest.mark.slow
@pytest.mark.parametrize("first", ["pass", NO_HANG_UP], ids=["with SIGHUP", "without"])
@pytest.mark.parametrize(("keys", "shown"), [("r", "Mira Voss rolls"), ("r:half", ":half")])
def test_a_dropped_line_ends_the_process_and_frees_the_campaign(library, first, keys, shown):
    with playing(library, first) as gm:
        gm.showing("Next roll").press(keys, shown).hang_up()
        assert gm.wait() == 128 + signal.SIGHUP
    assert "Undid: Mira Voss rolls" in cli(library, "run", "Salt", stdin="undo").stdout


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_end_restores_the_terminal(library, how):
    with playing(library) as gm:
        assert not gm.showing("Next roll").is_restored
        assert gm.kill(how) == 128 + how and gm.is_restored
        assert b"Traceback" not in gm.output


@pytest.mark.slow
@pytest.mark.parametrize("where", FAULTS)
def test_a_crash_restores_the_terminal_fails_and_says_where_its_log_is(library, tmp_path, where):
    with playing(library, FAULTS[where]) as gm:
        gm.showing("Next roll").send("r")
        status, said = gm.parting()
        assert status == 1 and gm.is_restored
    log = next(tmp_path.rglob("crash.log"))
    assert str(log) in said and "Traceback" not in said
    assert "ZeroDivisionError" in log.read_text("utf-8") and "Xyzzy" not in log.read_text("utf-8")


@pytest.mark.slow
def test_a_holder_that_is_stuck_writing_to_a_dead_line_is_taken_over(library):
    with playing(library) as stuck:
        stuck.showing("Next roll").press("nBefore.\r", "Note — Before.")
        # Nothing reads this frame, and it is more than a terminal's buffer holds.
        stuck.resize(600, 200)
        with playing(library, "pass", "--take-over") as gm:
            gm.showing("Note — Before.").press("r", "Mira Voss rolls")
        assert stuck.process.wait(PATIENCE) in (128 + signal.SIGTERM, -signal.SIGKILL)


@pytest.mark.slow
def test_saying_no_to_a_take_over_leaves_the_other_table_alone(library):
    with playing(library) as first:
        first.wait_for("Next roll")
        with playing(library) as second:
            second.showing("Salt is open elsewhere").press("n", "Start a new campaign").send("q")
            assert second.wait() == 0
        first.press("r", "Mira Voss rolls")


@pytest.mark.slow
def test_the_screen_comes_back_after_the_process_was_stopped(library):
    with playing(library) as gm:
        gm.showing("? help").process.send_signal(signal.SIGTSTP)
        gm.wait_until(lambda: gm.is_restored)
        gm.screen.reset()

        def goes_on():
            gm.process.send_signal(signal.SIGCONT)
            return gm.output.count(SECOND_SCREEN) == 2

        gm.wait_until(goes_on)
        gm.showing("Next roll").press("r", "Mira Voss rolls")


@pytest.mark.slow
@pytest.mark.parametrize("words", [(), ("play", "Salt"), ("demo",), ("watch", "Salt")])
def test_without_a_terminal_the_app_says_to_add_t(library, words):
    done = subprocess.run(
        forked(app(library, *words)), stdin=subprocess.DEVNULL, capture_output=True
    )
    assert (done.returncode, done.stdout) == (1, b"") and b"add -t" in done.stderr


def test_being_continued_without_a_stop_still_leaves_the_terminal_restored(library):
    with playing(library) as gm:
        gm.showing("? help").process.send_signal(signal.SIGCONT)
        gm.press("r", "Mira Voss rolls").send("q")
        assert gm.wait() == 0 and gm.is_restored


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash here")
@pytest.mark.parametrize("line", ["{}", "sh -c {!r}"], ids=["itself", "under another program"])
def test_ctrl_z_goes_back_to_the_shell_until_fg(library, line):
    command = shlex.join(map(str, app(library, "play", "Salt")))
    if line != "{}":
        command = line.format(f"{command}; true")
    with Console(["bash", "--norc", "--noediting", "-i"], (80, 24), {"PS1": "shell> "}) as gm:
        gm.showing("shell>").press(f"{command}\r", "? help").press("\x1a", "Stopped")
        assert gm.is_restored
        gm.press("bg; echo sent $((6 * 7))\r", "sent 42")
        assert gm.is_restored
        gm.screen.reset()
        gm.press("fg\r", "Next roll").press("r", "Mira Voss rolls").send("q")
        gm.wait_until(lambda: gm.is_restored)
        gm.press("echo status $?\r", "status 0")


@pytest.mark.slow
def test_ctrl_z_without_a_shell_says_so_and_plays_on(library):
    with playing(library) as gm:
        gm.showing("? help").press("\x1a", "no shell to go back to").press("r", "Mira Voss rolls")
