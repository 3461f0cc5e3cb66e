"""What becomes of the seats when the GM's terminal stops reading, or the GM's app crashes."""

import signal

import pytest

from tests import openssh
from tests.frontends.seats.ssh.hosts import HostProcess
from tests.frontends.tui.terminal.playing import Console, campaign

pytestmark = openssh.needs_ssh


def test_seats_play_on_and_the_gms_screen_catches_up(library, tmp_path, monkeypatch):
    campaign(library, script=["call vs 14"])
    with HostProcess(library, tmp_path, "Salt") as gm:
        mira = gm.press("\r", "Next roll").join("Mira")
        with monkeypatch.context() as unread:
            unread.setattr(mira, "read", lambda timeout=0.0: Console.read(mira, timeout))
            # Each of these repaints the whole screen, which is more than a terminal's buffer holds.
            for step in range(8):
                gm.resize(200 + step, 60)
                mira.press(f"nStep {step}.\r", f"— Step {step}.")
            mira.press("d10 4\r", "SUCCESS WITH HOPE")
        gm.showing("SUCCESS WITH HOPE").wait_for("Step 7.")
        assert gm.kill(signal.SIGTERM) == 128 + signal.SIGTERM and gm.is_restored
        assert "The GM has closed the table." in mira.parting()[1]


@pytest.mark.slow
def test_the_gms_crash_is_reported_though_seats_have_come_and_gone(library, tmp_path):
    campaign(library)
    fault = "from apocrypha_tui.core.bus import BaseBus\nBaseBus.send = lambda *_, **__: 1 / 0\n"
    (tmp_path / "sitecustomize.py").write_text(fault, "utf-8")
    with HostProcess(library, tmp_path, "Salt", env={"PYTHONPATH": tmp_path}) as gm:
        mira, ode = gm.join("Mira"), gm.join("Brother")
        mira.kill()
        gm.showing("1 seated").press("\r", "Next roll").send("r")
        status, said = gm.parting()
        assert status == 1 and "crash.log" in said and "Traceback" not in said and gm.is_restored
        assert "The GM has closed the table." in ode.parting()[1]
