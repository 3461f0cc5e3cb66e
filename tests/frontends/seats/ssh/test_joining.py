import re
import socket
import stat

import pytest

from apocrypha_tui.frontends.seats.admission import address, seating
from apocrypha_tui.frontends.seats.hosting import hosting
from apocrypha_tui.frontends.seats.ssh import server as host_key
from tests import openssh
from tests.frontends.seats.ssh.hosts import HostProcess, hosting_app
from tests.frontends.tui.pilot import Screen, table_with
from tests.frontends.tui.terminal.playing import campaign
from tests.support import APOCRYPHA_PARTY, cli

pytestmark = openssh.needs_ssh


@pytest.mark.slow
def test_a_player_joins_with_only_what_the_seats_screen_says(library, tmp_path):
    campaign(library)
    with HostProcess(library, tmp_path, "Salt") as gm:
        code = gm.code("Brother Ode")
        fingerprint = re.search(r"SHA256:\S+", gm.text)[0]
        assert f"ssh -p {gm.port} player@127.0.0.1 " in gm.text
        assert "Only this machine can connect" in gm.text
        player = gm.dial(None, "-oStrictHostKeyChecking=ask", env={"SSH_ASKPASS_REQUIRE": "never"})
        player.wait_for("continue connecting")
        assert fingerprint in player.text
        player.press("yes\r", "Password:")
        player.press(f"{code.upper().replace('-', ' ')}\r", "you play Brother Ode")
        gm.wait_for("connected from 127.0.0.1")
        gm.send("\rD")
        player.wait_for("Against 14")
        player.send("r")
        gm.wait_for("by Brother Ode")
        gm.press("q", "close the players' seats?").send("y")
        assert (gm.wait(), player.wait()) == (0, 0)
        assert "The GM has closed the table." in player.text
    assert "(by Brother Ode)" in cli(library, "log", "Salt").stdout
    cli(library, "export", "Salt", tmp_path / "export")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert any(path.suffix == ".md" for path in files)
    assert not [path for path in files if code.encode() in path.read_bytes()]


def test_a_seat_follows_its_terminals_size(gm):
    mira = gm.join("Mira")
    mira.resize(130, 42)
    mira.wait_for("The whole party")
    mira.resize(44, 18)
    mira.wait_for("tab pane")
    assert "Smuggler" in mira.text and "Brother Ode" not in mira.text
    mira.press("\t\t\t", "Brother Ode")


@pytest.mark.slow
def test_a_player_whose_line_drops_comes_back_with_the_same_code(gm):
    gm.join("Mira").press("d10 4\r", "SUCCESS WITH HOPE").kill()
    gm.wait_for("0 seated")
    gm.join("Mira").wait_for("Hope 10 Fear 4")


def test_joining_again_replaces_a_connection_that_is_still_there(gm):
    first, _ = gm.join("Mira"), gm.join("Mira")
    assert "joined from another terminal" in first.parting()[1]
    assert len(gm.terminals) == 1


def test_leaving_asks_first_and_restores_the_terminal(gm):
    mira = gm.join("Mira").press("q", "Leave the table?")
    mira.send("y")
    status, said = mira.parting()
    assert status == 0 and "\x1b[?25hYou have left the table." in said


def test_a_wrong_code_is_refused_and_many_make_even_the_right_one_wait(gm):
    for _ in range(2):
        status, said = gm.dial("aaaa-aaaa").parting()
        assert status == 255 and "Permission denied" in said
    status, said = gm.dial(gm.code("Mira")).parting()
    assert status == 255 and "Too many wrong codes" in said


@pytest.mark.slow
def test_a_removed_seat_is_hung_up_on_and_its_code_is_refused(gm):
    old, mira, ode = gm.code("Mira"), gm.join("Mira"), gm.join("Brother")
    gm.press("@xy")
    assert "The GM has removed this seat" in mira.parting()[1]
    assert "Permission denied" in gm.dial(old).parting()[1]
    assert old not in gm.screen and gm.code("Mira") in gm.screen
    assert "you play Mira Voss" in gm.join("Mira").text
    ode.press("r", "Brother Ode rolls")


def test_a_renewed_code_is_refused_while_its_player_stays(gm):
    old, mira = gm.code("Mira"), gm.join("Mira")
    gm.press("@n")
    assert "Permission denied" in gm.dial(old).parting()[1]
    mira.press("r", "Mira Voss rolls")


@pytest.mark.slow
def test_a_code_does_not_pass_to_a_new_character_with_an_undone_ones_id(gm):
    gm.do('pc add Tam "A +2" "B +1" "C +1"')
    old, tam = gm.code("Tam"), gm.join("Tam")
    gm.do("undo", 'pc add Ysolde "A +2" "B +1" "C +1"')
    assert "has left the campaign" in tam.parting()[1]
    assert "Permission denied" in gm.dial(old).parting()[1]


def test_a_seat_past_the_limit_is_told_the_limit(gm, monkeypatch):
    monkeypatch.setattr(seating, "SEAT_LIMIT", 2)
    gm.join(None), gm.join(None)
    assert "All 2 seats are taken" in gm.dial(gm.code(None)).parting()[1]


def test_a_seat_without_a_terminal_is_told_to_add_t(gm):
    status, said = gm.dial(gm.code("Mira"), "-T").parting()
    assert status == 1 and "add -t" in said


def test_stopping_hangs_up_and_frees_the_port(gm):
    mira, port = gm.join("Mira"), gm.server.address.port
    gm.press("@sy")
    assert "closed the table" in mira.parting()[1]
    assert gm.at_table and "seated" not in gm.screen
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.slow
def test_moving_to_another_address_keeps_seats_and_codes(gm):
    mira, old = gm.join("Mira"), gm.server.address.port
    gm.press("@o")
    assert f"Listen on 0.0.0.0:{old}" in gm.screen
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        gm.press(f"<ctrl+u>{port}<enter>")
        assert "address already in use" in gm.said and gm.server.address.port == old
        gm.join("Brother")
    gm.press("<enter>")
    assert f"ssh -p {port} " in gm.screen
    gm.join(None)
    mira.press("r", "Mira Voss rolls")


def test_nothing_listens_until_asked_and_then_on_a_free_loopback_port(library, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(hosting, "SSH_PORT", taken.getsockname()[1])
        with Screen(hosting_app(table_with(library, "aprpg"))) as gm:
            assert gm.controller.hosting is None
            gm.press("<ctrl+p>seats ssh<enter>")
            assert (
                gm.controller.hosting.ssh.address.host == "127.0.0.1" and "Spectators" in gm.screen
            )


def test_the_host_key_persists_and_is_its_owners_alone(tmp_path):
    first = host_key.host_key(tmp_path).get_fingerprint()
    path = host_key.key_path(tmp_path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.chmod(0o644)
    assert host_key.host_key(tmp_path).get_fingerprint() == first
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_host_key_in_the_data_folder_moves_out_of_it(tmp_path):
    (data_dir := tmp_path / "data").mkdir()
    first = host_key.host_key(data_dir).get_fingerprint()
    host_key.key_path(data_dir).rename(data_dir / "ssh_host_ed25519_key")
    assert host_key.host_key(data_dir).get_fingerprint() == first
    assert [*data_dir.iterdir()] == []


def test_the_host_key_is_kept_outside_the_data_folder(tmp_path):
    (data_dir := tmp_path / "data").mkdir()
    host_key.host_key(data_dir)
    assert [*data_dir.iterdir()] == []


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", "127.0.0.1:2222"),
        (" 7 ", "127.0.0.1:7"),
        ("LOCALHOST:8", "localhost:8"),
        ("[::1]:9", "[::1]:9"),
    ],
)
def test_an_address_is_loopback_unless_one_is_given(typed, read):
    assert str(address.parse_address(typed)) == read


def test_a_bad_address_is_refused_before_any_screen(apocrypha, library):
    done = cli(library, "play", "Salt", "--host", "70000")
    assert done.returncode == 1 and "give a port up to 65535" in done.stderr


def test_the_seats_screen_covers_a_wide_table_when_it_first_opens(library):
    launcher = table_with(library, "apocrypha", APOCRYPHA_PARTY)
    with Screen(hosting_app(launcher, "127.0.0.1:0"), (120, 40)) as gm:
        gm.wait_for("Spectators")
        assert "odds" not in gm.screen
        assert "odds" in gm.press("<escape>").screen
