"""A wheel and a git URL each install into a clean environment, and play outside the checkout."""

import json
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.frontends.programs.assistant import assistant_at
from tests.frontends.seats.hosting.screens import GmProcess
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, ROOT, SOAK
from tests.terminal import Terminal

GAMES = {
    "apocrypha": ("The Salt Road", [*APOCRYPHA_PARTY, "foe summon Wisp"]),
    "aprpg": ("The Night Line", [*APRPG_PARTY, "foe summon Dog"]),
}
pytestmark = pytest.mark.skipif(not SOAK, reason="it downloads packages: make soak")
# As a user has it: nothing that leads back to the checkout.
CLEAN = {"PYTHONPATH": None, "VIRTUAL_ENV": None}


def clean_environment():
    return {name: value for name, value in os.environ.items() if name not in CLEAN}


def run(*command, cwd, stdin="", status=0):
    how = {"cwd": cwd, "env": clean_environment(), "input": stdin}
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **how)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def source(request, tmp_path_factory):
    """The git URL gives what is committed, the wheel what is on disk."""
    if request.param == "git":
        # With an extra, the pip that comes with Python 3.11 wants a host in the URL.
        return f"git+{ROOT.as_uri()}".replace("file://", "file://localhost", 1)
    home = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=home)
    return next(home.glob("*.whl")).as_uri()


def install(source, home):
    """Returns the installed command."""
    venv.create(home / "venv", with_pip=True)
    run(home / "venv/bin/pip", "install", source, cwd=home)
    return home / "venv/bin/apocrypha-tui"


@pytest.fixture(scope="module")
def app(source, tmp_path_factory):
    return install(source, tmp_path_factory.mktemp("plain"))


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
    code = "import apocrypha_tui.frontends.seats.ssh.server as server; print(server.__file__)"
    where = run(app.with_name("python"), "-c", code, cwd=tmp_path)
    assert Path(where).is_relative_to(app.parents[1])


def test_a_phone_gets_every_file_of_the_page_and_rolls(app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(app, "new", "Mine", cwd=tmp_path)
    run(app, "run", "Mine", cwd=tmp_path, stdin="\n".join([*APOCRYPHA_PARTY, "call vs 14"]))
    with GmProcess([app, "play", "Mine", "--web", "0"], env=CLEAN) as gm:
        gm.at_seats()
        assert [gm.get(page).status for page in ("/", "/tv")] == [200, 200]
        code = "import apocrypha_tui.frontends.seats.web as web; print(web.__path__[0])"
        installed = Path(run(app.with_name("python"), "-c", code, cwd=tmp_path).strip())
        assert files_in(installed / "static") == files_in(
            ROOT / "apocrypha_tui/frontends/seats/web/static"
        )
        used = re.findall(
            r'(?:src|href)="(?!data:|#)/?([^"]+)"', gm.get("/").content_bytes.decode()
        )
        assert used and all(gm.get(f"/{path}").status == 200 for path in used)
        gm.browse("Mira").roll()
        gm.press("\r", "by Mira Voss")


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_without_its_extra_the_mcp_server_says_how_to_get_it(app, tmp_path):
    assert "[mcp]" in run(app, "mcp", "Mine", cwd=tmp_path, status=1)


def test_with_its_extra_the_mcp_server_runs_both_games(source, tmp_path):
    app = install(f"apocrypha-tui[mcp] @ {source}", tmp_path)
    for system, (_, script) in GAMES.items():
        run(app, "--data-dir", tmp_path / "data", "new", system, "--system", system, cwd=tmp_path)
        how = {"app": [app], "cwd": tmp_path, "env": clean_environment()}
        with assistant_at(tmp_path / "data", system, **how) as gm:
            gm.send(*script, "roll Mira" if system == "apocrypha" else "roll Dell strong")
            assert script[-1].split()[-1] in gm.call("show")
            assert "##" in gm.run(gm.client.read_resource, "table://rules").contents[0].text
