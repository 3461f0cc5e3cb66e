"""`play --web` in a process of its own, on a real terminal."""

import shlex
import socket
from urllib.parse import urlsplit

import psutil
import pytest

from apocrypha_tui.frontends.seats.admission import seating
from tests import openssh
from tests.frontends.seats.hosting.screens import GmProcess
from tests.frontends.seats.ssh.hosts import Host
from tests.frontends.tui.terminal.playing import FIRST_SCREEN, app, campaign
from tests.support import APOCRYPHA_PARTY, cli


@pytest.mark.slow
def test_a_player_joins_by_the_code_on_the_screen_and_no_file_ever_holds_it(library, tmp_path):
    campaign(library, script=["call vs 14"])
    with GmProcess.playing(library, "Salt", "--web", "0") as gm:
        (link,) = gm.at_seats().scan()
        gm.url, code = link.split("/#")
        assert gm.get("/").status == 200
        mira = gm.browse(code=code).roll()
        gm.press("\r", "by Mira Voss").send("qy")
        assert gm.wait() == 0 and gm.output.rpartition(FIRST_SCREEN)[2].count(b"\n") == 0
        secrets = code.encode(), mira.token.encode()
    cli(library, "export", "Salt", tmp_path / "export")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {".md", ".toml", ".json"} <= {path.suffix for path in files}
    assert not [path for path in files for secret in secrets if secret in path.read_bytes()]


def test_no_port_is_open_unless_asked_for(library):
    campaign(library)
    with GmProcess.playing(library, "Salt") as gm:
        gm.showing("Next roll").settle()
        assert psutil.Process(gm.process.pid).net_connections("inet") == []


def test_a_bad_address_is_refused_before_any_screen(apocrypha, library):
    done = cli(library, "play", "Salt", "--web", "http://here")
    assert done.returncode == 1 and "such as 8420" in done.stderr


def test_what_is_not_http_writes_nothing_on_the_gms_terminal(library):
    campaign(library)
    upgrade = "Upgrade: websocket\r\nConnection: upgrade\r\nOrigin: http://localhost\r\n"
    with GmProcess.playing(library, "Salt", "--web", "0") as gm:
        gm.at_seats().settle()
        for sent in (
            b"\x16\x03\x01\x02\x00\x01",
            b"GET /\xff\x1b[2J HTTP/1.1\r\n\r\n",
            b"GET http://[/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
            b"GET / HTTP/1.1\r\nHost: " + b"x" * 20_000 + b"\r\n\r\n",
            f"GET /socket HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n".encode(),
        ):
            with socket.create_connection(("127.0.0.1", urlsplit(gm.url).port), 60) as line:
                line.sendall(sent)
                line.recv(1)
        assert gm.settle() == 0
        gm.browse("Mira")
        gm.press("\rq", "close the players' seats?")
        gm.send("y")
        assert gm.wait() == 0 and b"Traceback" not in gm.output


def test_ctrl_z_asks_first_and_tells_the_players(library):
    campaign(library, script=["call vs 14"])
    command = shlex.join(map(str, app(library, "play", "Salt", "--web", "0")))
    shell = ["bash", "--norc", "--noediting", "-i"]
    with GmProcess(shell, env={"PS1": "shell> "}) as gm:
        gm.showing("shell>").send(f"{command}\r")
        mira = gm.at_seats().browse("Mira")
        gm.press("\r", "Next roll").press("\x1a", "Suspend the whole table?").press("y", "Stopped")
        mira.wait_for("The GM has suspended the app")
        gm.send("fg\r")
        mira.wait_for("The GM is back.").roll()
        gm.showing("by Mira Voss").send("qy")
        gm.wait_until(lambda: gm.is_restored)


@pytest.mark.slow
@openssh.needs_ssh
def test_ssh_and_browsers_share_their_codes_their_seats_and_one_limit(
    library, tmp_path, monkeypatch
):
    monkeypatch.setattr(seating, "SEAT_LIMIT", 2)
    with Host(library, tmp_path, "apocrypha", APOCRYPHA_PARTY, web="0") as gm:
        phone, terminal = gm.browse("Mira"), gm.join("Brother")
        assert "All 2 seats" in gm.ask(code=gm.code(None)).ending["text"]
        assert "All 2 seats" in gm.dial(gm.code(None)).parting()[1]
        assert "the TV page's code" in gm.dial(gm.code("tv")).parting()[1]
        gm.browse("Brother"), gm.join("Mira")
        assert "joined from another" in terminal.parting()[1]
        assert "joined from another" in phone.ending["text"]
