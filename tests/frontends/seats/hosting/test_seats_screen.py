"""The Seats screen, as the GM and a phone's camera see it."""

import socket

import pytest

from apocrypha_tui.frontends.seats.admission import address, server
from apocrypha_tui.frontends.seats.hosting import hosting
from apocrypha_tui.frontends.tui.drawing.theme import THEMES
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.storage.settings.config import Config
from tests.frontends.seats.hosting.screens import GmScreen
from tests.frontends.tui.pilot import table_with
from tests.support import APOCRYPHA_PARTY

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) [b]"}


@pytest.fixture
def launcher(library):
    return table_with(library, "apocrypha", [*APOCRYPHA_PARTY, "call vs 14"])


@pytest.fixture
def gm(launcher):
    with GmScreen(launcher, web="0") as screen:
        screen.wait_for("Spectators")
        yield screen


@pytest.fixture(autouse=True)
def any_usual_port(monkeypatch):
    monkeypatch.setattr(hosting, "SSH_PORT", 0)
    monkeypatch.setattr(hosting, "WEB_PORT", 0)


@pytest.fixture
def room(monkeypatch, interfaces):
    """A laptop on a room's Wi-Fi. A server that opens to it stays on loopback, unawares."""

    class Listening(socket.socket):
        def getsockname(self):
            return self.host, super().getsockname()[1]

    def listen_on(asked):
        listening = Listening(fileno=address.listen_on(address.Address(port=asked.port)).detach())
        listening.host = asked.host
        return listening

    monkeypatch.setattr(server, "listen_on", listen_on)
    interfaces("127.0.0.1", "172.17.0.1", "192.168.178.123")


@pytest.mark.parametrize(
    ("theme", "colours"),
    [*((theme, ALL_COLOURS) for theme in THEMES), ("dark", 256), ("light", 16), ("dark", 0)],
)
def test_the_code_scans_at_80x24_in_any_theme_and_depth_of_colour(launcher, theme, colours):
    with GmScreen(launcher, web="0", config=Config(theme=theme), colours=colours) as gm:
        gm.wait_for("Spectators")
        assert gm.scan() == [gm.link("Mira")]


def test_each_seat_the_table_and_the_tv_have_a_code_to_scan_and_one_to_type(gm):
    for name in ("Mira", "Brother", "newcomer", None, "tv"):
        page = "/tv" if name == "tv" else "/"
        assert gm.scan() == [f"{gm.url}{page}#{gm.code(name)}"]
        assert f"and type  {gm.code(name)}" in gm.screen and gm.link(name) in gm.screen
        gm.press("j")


def test_a_screen_too_small_for_the_code_says_so_and_gives_the_link(gm):
    gm.resize(60, 20)
    assert "needs a screen of 71x22" in gm.screen and gm.link("Mira") in gm.screen
    assert gm.scan() == [] and gm.resize(71, 22).scan() == [gm.link("Mira")]


def test_in_ascii_the_code_is_drawn_in_spaces(launcher):
    with GmScreen(launcher, (120, 40), web="0", config=Config(ascii=True)) as gm:
        gm.wait_for("Spectators")
        assert gm.screen.isascii() and gm.scan() == [gm.link("Mira")]


def test_a_tunnels_long_name_still_scans_at_80x24(gm):
    name = "extraordinary-lantern-harbour-festival.tunnel.example"
    gm.press(f"t{name}<enter>")
    assert gm.scan() == [f"https://{name}/#{gm.code('Mira')}"] and "Phones: tunnel" in gm.screen
    assert "Only this machine" not in gm.screen and "▸ Mira" in gm.screen


def test_the_room_is_let_in_only_when_asked_and_is_given_the_lan_address(room, gm):
    port = gm.hosting.web.address.port
    assert gm.hosting.web.address.host == "127.0.0.1" and "192.168.178.123" in gm.screen
    gm.press("r")
    assert gm.scan() == [f"http://192.168.178.123:{port}/#{gm.code('Mira')}"]
    assert gm.press("h").hosting.ssh.address.host == "127.0.0.1"
    assert "Phones: the room" in gm.screen and "SSH: this machine" in gm.screen
    assert gm.press("wr").hosting.web.address == ("127.0.0.1", port)


def test_the_ssh_line_gives_addresses_when_the_table_is_open_to_the_room(room, gm):
    port = gm.press("hr").hosting.ssh.address.port
    assert f"ssh -p {port} player@192.168.178.123  (or @172.17.0.1)" in gm.screen


def test_a_machine_on_no_network_says_so(room, gm, interfaces):
    interfaces("127.0.0.1")
    assert "on no network" in gm.press("r").screen


def test_it_shows_who_is_connected_and_how_and_who_is_away(gm):
    gm.resize(120, 40)
    mira = gm.open_socket(headers=IPHONE).send({"type": "join", "code": gm.code("Mira")})
    gm.browse(None), gm.browse(None)
    gm.wait_for("● 2 browser connected")
    assert "● iPhone connected from 127.0.0.1" in gm.screen and "3 seated" in gm.screen
    mira.close()
    gm.wait_for("○ iPhone, away")


def test_a_new_code_leaves_the_phone_seated_and_removing_does_not(gm):
    old, mira = gm.link("Mira"), gm.browse("Mira")
    assert gm.press("n").scan() == [gm.link("Mira")] != [old]
    mira.roll()
    assert "Mira Voss rolls" in gm.last
    assert "Clear the seat of Mira Voss?" in gm.press("x").screen
    assert gm.press("n").seating.seated()
    gm.press("xy")
    assert mira.ending["why"] == "removed" and "0 seated" in gm.settle().screen


def test_the_link_can_be_copied(gm):
    assert gm.press("jc").app.clipboard == gm.link("Brother")


def test_phones_are_off_until_asked_for_and_either_server_stops_alone(launcher):
    with GmScreen(launcher) as gm:
        assert gm.hosting is None
        assert gm.press("@").hosting.web is None and "Phones: off" in gm.screen
        mira, listening = gm.press("w").browse("Mira"), gm.hosting.web.address
        gm.press("sh")
        assert gm.hosting.ssh is None and gm.scan() and not mira.catch_up().reading.done()
        gm.press("hsw")
        assert not mira.ending["retry"] and "ssh -p" in gm.screen
        socket.create_server(listening).close()
        assert gm.press("sy").hosting is None and gm.at_table


def test_a_busy_port_is_named_and_neither_the_table_nor_the_other_server_waits(launcher):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with GmScreen(launcher, web=str(port), ssh="0") as gm:
            gm.wait_for("ssh -p")
            assert f"127.0.0.1:{port} (address already in use)" in gm.said
            assert gm.said.endswith("w takes a free port.")
            assert "Mira Voss rolls" in gm.press("<escape>r").last


def test_a_busy_port_with_no_other_server_names_the_key_that_finds_a_free_one(launcher):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        GmScreen(launcher, web=str(taken.getsockname()[1])) as gm,
    ):
        gm.wait_until(lambda: gm.said.endswith("@ opens Seats, on a free port."))
