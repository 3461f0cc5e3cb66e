"""What a seat cannot do. Everything here is aimed at the test's own server and sockets."""

import asyncio
import select
import shutil
import signal
import socket
import tempfile

import asyncssh
import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.frontends.seats.admission import codes, seating
from apocrypha_tui.frontends.seats.admission.places import SPECTATOR
from apocrypha_tui.frontends.seats.ssh import seat_terminal, ssh_connection
from apocrypha_tui.frontends.tui.screens.big_screen import BigScreen
from apocrypha_tui.frontends.tui.terminal.backpressure import LAG_LIMIT
from apocrypha_tui.storage.session_writer import NotSaved, SessionWriter
from tests import openssh
from tests.terminal import Terminal

pytestmark = openssh.needs_ssh
PLAYERS_OWN = {
    "apocrypha": {"reroll", "forgo", "soothe", "declare", "hope", "correct", "levelup", "pc level"}
    | {f"keyword {verb}" for verb in ("add", "edit", "retire")},
    "aprpg": {"attack", "pick", "invoke", "luck", "endure", "advance", "correct"}
    | {f"aspect {verb}" for verb in ("add", "edit", "improve", "remove")},
}


@pytest.mark.slow
def test_a_seat_is_refused_anothers_character_and_the_gms_commands(gm):
    mira, before = gm.join("Mira"), len(gm.entries)
    mira.press(":roll Ode Bell\r", "That is for Brother Ode's player")
    mira.press(":roll Mira Smuggler vs 1\r", "The GM declares the difficulty")
    for line in ("fear 0", "undo", "pc bench Mira", "secret -- x", "approve", "rolling lock"):
        mira.press(f":{line}\r", f'Only the GM can use "{line.split()[0]}')
    gm.join(None).press("r", "This seat only watches")
    assert len(gm.entries) == before


@pytest.mark.parametrize("fixture", ["apocrypha", "aprpg"])
def test_the_bus_refuses_a_seat_every_command_that_is_not_a_players(fixture, request):
    game = request.getfixturevalue(fixture)
    seat, rules = Seat(game.table.characters[0].id), game.bus.game.rulebook.rules
    allowed = {" ".join(verb) for verb, rule in rules.items() if rule.seats}
    shared = {"roll", "dice", "note", "say", "pause", "pc edit", "approve", "deny"}
    shared |= {"move", "choose", "pc learn", "pc forget"}
    shared |= {f"track {verb}" for verb in ("set", "pass", "share")}
    shared |= {f"item {verb}" for verb in ("add", "pass", "use", "edit", "remove")}
    assert allowed == {*shared, *PLAYERS_OWN[fixture]}
    for verb in {" ".join(verb) for verb in rules} - allowed:
        assert game.refused(verb, seat=seat).startswith("Only the GM")


def test_exec_is_refused(gm, tmp_path):
    status, said = gm.dial(gm.code("Mira"), "-t", run=["touch", tmp_path / "ran"]).parting()
    assert status == 255 and "exec request failed" in said and not (tmp_path / "ran").exists()


@pytest.mark.skipif(not shutil.which("sftp"), reason="there is no sftp client here")
def test_sftp_is_refused(gm):
    status, said = gm.dial(gm.code("Mira"), program="sftp").parting()
    assert status and "subsystem request failed" in said


def test_forwarding_is_refused_in_both_directions(gm):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        to = f"127.0.0.1:{ours.getsockname()[1]}"
        status, said = gm.dial(gm.code("Mira"), "-W", to).parting()
        assert status == 255 and "stdio forwarding failed" in said
        flags = ("-N", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{to}")
        status, said = gm.dial(gm.code("Mira"), *flags).parting()
        assert status == 255 and "remote port forwarding failed" in said
        assert not select.select([ours], [], [], 0)[0]


def test_unix_sockets_and_agents_are_not_forwarded(gm):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as ours:
        ours.bind(f"{folder}/ours")
        ours.listen()
        flags = ("-N", "-oExitOnForwardFailure=yes", "-R", f"{folder}/theirs:{folder}/ours")
        assert "remote port forwarding failed" in gm.dial(gm.code("Mira"), *flags).parting()[1]
        with Terminal(["ssh-agent", "-D", "-a", f"{folder}/agent"]) as agent:
            agent.wait_for("Agent pid")
            gm.join("Mira", "-A", f"-oIdentityAgent={folder}/agent")
        assert [d.connection.get_agent_path() for d in gm.server.connections if d.is_seated] == [
            None
        ]


@pytest.mark.long
def test_no_key_of_a_seat_reaches_the_hosts_files_or_editor(gm, tmp_path, monkeypatch):
    for variable in ("EDITOR", "VISUAL"):
        monkeypatch.setenv(variable, f"touch {tmp_path / 'edited'}")
    monkeypatch.setattr(seat_terminal, "_WORK_BURST", 1_000)
    mira = gm.join("Mira")

    def files():
        return {*tmp_path.rglob("*")}

    before = files()
    keys = [chr(code) for code in range(1, 127) if chr(code) not in "\x11\x1bp"]
    for at in range(0, len(keys), 32):
        mira.send("".join(f"{key}E\x1b\x1b" for key in keys[at : at + 32]) + f"nPart {at}\r")
        gm.wait_until(lambda at=at: f"Part {at}" in gm.last)
    assert files() == before


def test_wrong_codes_are_throttled_by_peer_and_overall():
    now = [0.0]
    book = codes.Codes(lambda: now[0])
    right = book[SPECTATOR]
    assert [book.admit("wrong", "a") for _ in range(6)] == [None] * 6
    assert (book.admit(right, "a"), book.admit(right, "b")) == (None, SPECTATOR)
    now[0] += 10
    assert book.admit(right, "a") == SPECTATOR
    for peer in range(60):
        book.admit("wrong", str(peer))
    assert book.must_wait("someone new")


def test_connections_that_never_sit_down_are_capped(gm, monkeypatch):
    monkeypatch.setattr(ssh_connection, "WAITING_LIMIT_PER_PEER", 2)
    mira = gm.join("Mira")
    with socket.create_connection(gm.server.address), socket.create_connection(gm.server.address):
        gm.wait_until(lambda: len(gm.server.connections) == 3)
        assert gm.dial(gm.code("Brother")).wait() == 255
        mira.press("r", "Mira Voss rolls")
    gm.wait_until(lambda: len(gm.server.connections) == 1)
    gm.join("Brother")


@pytest.mark.slow
def test_a_held_key_cannot_flood_the_log_and_a_pause_still_gets_through(gm, monkeypatch):
    monkeypatch.setattr(seating, "_ACTIONS_PER_SECOND", 0)
    mira, before = gm.join("Mira"), len(gm.entries)
    mira.press("nx\r" * (seating.ACTION_BURST + 1), "too fast").send("\x03")
    mira.press("p", "asked for a pause")
    assert len(gm.entries) == before + seating.ACTION_BURST + 1


@pytest.mark.slow
def test_a_flood_of_keys_ends_that_seat_alone(gm, monkeypatch):
    ode = gm.join("Brother")
    monkeypatch.setattr(seat_terminal, "INPUT_BURST", 1_000)
    mira = gm.join("Mira")
    mira.send("j" * 3_000)
    assert "more input than a seat takes" in mira.parting()[1]
    ode.press("r", "Brother Ode rolls")


def test_a_flood_of_other_packets_ends_that_connection(gm):
    async def flood():
        how = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
        line = await asyncssh.connect(
            *gm.server.address, username="player", password=gm.code(None), **how
        )
        for _ in range(2 * ssh_connection.WIRE_BURST // 20_000):
            line.send_debug("x" * 20_000)
        await asyncio.wait_for(line.wait_closed(), 60)

    gm.run(flood())
    gm.wait_until(lambda: not gm.server.connections)


@pytest.mark.slow
def test_a_seat_that_stops_reading_is_skipped_and_later_catches_up(gm):
    stuck, ode = gm.join("Mira", size=(300, 100)), gm.join("Brother")
    (line,) = gm.seating.seated(gm.seat("Mira"))
    stuck.process.send_signal(signal.SIGSTOP)

    def redrawn_until_behind():
        # The client's window and the sockets take some megabytes before any is left waiting.
        for _ in range(1_000):
            gm.call(line.app.refresh)
            gm.go_on(0.02)
            if line.backlog > LAG_LIMIT:
                return True
        return False

    assert redrawn_until_behind()
    for _ in range(3):
        redrawn_until_behind()
    waiting = line.backlog
    gm.do("note -- Play goes on.")
    ode.wait_for("Play goes on.")
    assert redrawn_until_behind() and line.backlog <= waiting < 200_000
    assert "lagging" in gm.press("@").screen
    stuck.process.send_signal(signal.SIGCONT)
    stuck.wait_until(lambda: b"Play goes on." in stuck.output[-100_000:])


@pytest.mark.slow
def test_a_seat_that_crashes_leaves_the_table_and_the_others_alone(gm, monkeypatch, tmp_path):
    mira, ode = gm.join("Mira"), gm.join("Brother")
    monkeypatch.setattr(BigScreen, "show", lambda *_: 1 / 0)
    mira.send("v")
    status, said = mira.parting()
    assert status == 1 and "This seat has crashed" in said and b"Zero" not in mira.output
    assert "A player's screen crashed" in gm.said
    assert "ZeroDivisionError" in next(tmp_path.rglob("crash.log")).read_text("utf-8")
    ode.press("r", "Brother Ode rolls")


def test_trouble_with_the_files_is_explained_to_the_gm_alone(gm, monkeypatch):
    def full(writer, _):
        raise NotSaved(f"Could not write {writer.path}")

    monkeypatch.setattr(SessionWriter, "append", full)
    mira = gm.join("Mira").press("r", "The GM has been told")
    assert "session-001.toml" in gm.said and b"toml" not in mira.output


def test_ctrl_z_at_a_seat_stops_nothing(gm):
    mira = gm.join("Mira").press("\x1a", "no shell to go back to")
    mira.press("r", "Mira Voss rolls")


def test_a_seat_opens_no_browser_on_the_hosts_machine(gm, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    gm.join("Mira")
    gm.call(gm.terminals[0].app.open_url, "about:blank")
    assert opened == []


@pytest.mark.slow
def test_the_gms_frame_is_drawn_before_any_seats(gm, monkeypatch):
    seats, drawn = [gm.join("Mira"), gm.join("Brother"), gm.join(None)], []
    gm.wait_until(lambda: gm.seating.scheduler.is_idle)
    for name, app in enumerate([gm.app, *(each.app for each in gm.terminals)]):
        monkeypatch.setattr(app, "post_display_hook", lambda name=name: drawn.append(name))
    gm.press("r")
    for seat in seats:
        seat.wait_for("Mira Voss")
    gm.wait_until(lambda: len(set(drawn)) == 4)
    assert drawn[0] == 0


@pytest.mark.slow
def test_a_seat_that_has_used_its_share_of_time_waits_and_nobody_else_does(gm, monkeypatch):
    ode = gm.join("Brother")
    monkeypatch.setattr(seat_terminal, "_WORK_BURST", 0)
    monkeypatch.setattr(seat_terminal, "_WORK_PER_SECOND", 1e-9)
    mira = gm.join("Mira").press("rrr", "Mira Voss rolls")
    ode.press("r", "Brother Ode rolls")
    gm.do("note -- Play goes on.")
    mira.wait_for("Play goes on.")
    assert [entry.by for entry in gm.entries].count("Mira Voss") == 1


def test_a_seat_that_has_left_is_no_longer_running(gm):
    mira = gm.join("Mira")
    app = gm.terminals[0].app
    mira.kill()
    gm.wait_until(lambda: not app.is_running)
    assert gm.terminals == [] and "0 seated" in gm.settle().screen
