"""A wheel and a git URL each install into a clean environment, and play outside the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, SOAK
from tests.terminal import Terminal

ROOT = Path(__file__).parents[2]
GAMES = {
    "apocrypha": ("The Salt Road", [*APOCRYPHA_PARTY, "foe summon Wisp"]),
    "aprpg": ("The Night Line", [*APRPG_PARTY, "foe summon Dog"]),
}
pytestmark = pytest.mark.skipif(not SOAK, reason="it downloads packages: make soak")
# As a user has it: nothing that leads back to the checkout.
CLEAN = {"PYTHONPATH": None, "VIRTUAL_ENV": None}


def run(*command, cwd, stdin=""):
    env = {name: value for name, value in os.environ.items() if name not in CLEAN}
    done = subprocess.run(command, cwd=cwd, env=env, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def app(request, tmp_path_factory):
    """The installed command. The git URL gives what is committed, the wheel what is on disk."""
    home = tmp_path_factory.mktemp(request.param)
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=home)
        (source,) = home.glob("*.whl")
    venv.create(home / "venv", with_pip=True)
    run(home / "venv/bin/pip", "install", source, cwd=home)
    return home / "venv/bin/apocrypha-tui"


def look_around(terminal):
    """Roll, and open the screens that are imported, or read their files, only on first use."""
    terminal.wait_for("Next roll")
    terminal.send("1r:note -- Installed\r")
    terminal.wait_for("Installed")
    for key, shown in {
        "R": "The rules of",
        "B": "Bestiary",
        "L": "Log ·",
        "T": "Spotlight",
    }.items():
        terminal.send(key)
        terminal.wait_for(shown)
        terminal.send("\x03")
        terminal.wait_for_gone(shown)
    terminal.send("q")
    assert terminal.wait() == 0


@pytest.mark.parametrize("system", GAMES)
def test_the_demo_plays(app, system, tmp_path):
    with Terminal([app, "demo", system], env=CLEAN, cwd=tmp_path) as terminal:
        terminal.wait_for(GAMES[system][0])
        look_around(terminal)


@pytest.mark.parametrize("system", GAMES)
def test_a_real_campaign_is_played_kept_and_exported(app, system, tmp_path):
    run(app, "new", "Mine", "--system", system, cwd=tmp_path)
    run(app, "run", "Mine", cwd=tmp_path, stdin="\n".join(GAMES[system][1]))
    with Terminal([app], env=CLEAN, cwd=tmp_path) as terminal:
        look_around(terminal)
    state = json.loads(run(app, "show", "Mine", "--json", cwd=tmp_path))
    assert state["last_roll"] and (len(state["characters"]), len(state["foes"])) == (2, 1)
    assert "Installed." in run(app, "recap", "Mine", cwd=tmp_path)
    run(app, "export", "Mine", "out", cwd=tmp_path)
    run(app, "new", "Copy", "--system", system, cwd=tmp_path)
    run(app, "import", "Copy", "out", cwd=tmp_path)
    copy = json.loads(run(app, "show", "Copy", "--json", cwd=tmp_path))
    assert copy["characters"] == state["characters"]


def test_the_ssh_server_has_what_it_needs(app, tmp_path):
    code = "import apocrypha_tui.frontends.ssh.server as server; print(server.__file__)"
    where = run(app.with_name("python"), "-c", code, cwd=tmp_path)
    assert Path(where).is_relative_to(app.parents[1])
