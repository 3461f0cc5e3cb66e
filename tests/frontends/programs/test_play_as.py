"""`play --as`: a player's own terminal, at a table whose GM is somewhere else."""

from contextlib import closing, contextmanager

import pytest

from apocrypha_tui import open_campaign
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.cli.play_as import seat_called
from apocrypha_tui.frontends.programs.channel.remote_host import RemoteHost
from apocrypha_tui.ui.events import Notice
from apocrypha_tui.wiring import GAMES
from tests.frontends.programs.assistant import assistant_at
from tests.frontends.programs.headless_app import headless_app
from tests.frontends.seats.hosting.screens import GmProcess
from tests.frontends.tui.terminal.playing import app
from tests.support import cli
from tests.terminal import Terminal

SECRETS = [
    "secret -- XYZZY is the traitor.",
    "clock add XYZZY 4 hidden",
    'foe add XYZZY minor vs 9 threshold 2 "A +1" "B +1" waiting',
    "card add XYZZY person -- XYZZY",
]


@pytest.fixture(params=["no app", "app"])
def folder(request, library, salt):
    if request.param == "app":
        with headless_app(library):
            yield salt
    else:
        yield salt


@contextmanager
def seated(library, folder, name="Mira"):
    with (
        closing(RemoteHost(GAMES[folder.system], folder, library)) as host,
        closing(SeatService(host)) as service,
        closing(service.join(seat_called(name, host))) as seat,
    ):
        yield host, seat


def gm_sends(library, *lines):
    with open_campaign("Salt", data_dir=library.data_dir) as gm:
        for line in lines:
            gm.send(line)


def test_a_seat_has_a_players_powers_and_the_log_names_the_player(library, folder):
    with seated(library, folder) as (host, seat):
        gm_sends(library, "call vs 14")
        host.poll()
        entry = host.send(split_line("roll Mira Smuggler"), seat.seat, 3)
        assert entry == folder.journal().entries[-1]
        assert entry.line.endswith("(by Mira Voss)")
        assert host.bus.table == folder.journal().table
        for command in (host.bus.parse(split_line(line)) for line in ("fear 0", "roll Ode")):
            with pytest.raises(Refusal):
                host.send(command, seat.seat, 4)
        pause = host.send(split_line("pause"), seat.seat, 4)
    assert (pause.n, pause.author, pause.seat) == (5, "", None)
    assert pause.ticket[:8] != entry.ticket[:8]


def test_a_seat_hears_each_entry_in_order_through_undo_and_a_new_session(library, salt):
    heard = []
    with seated(library, salt) as (host, _):
        host.bus.subscribe(lambda entry: heard.append((entry.kind, host.bus.table.fear)))
        gm_sends(library, "fear 3", "fear 5", "undo")
        host.poll()
        gm_sends(library, "session start", "fear 7")
        host.poll()
        assert host.bus.table == salt.journal().table
    assert [kind for kind, _ in heard] == ["fear", "fear", "undo", "session_start", "fear"]
    assert [fear for _, fear in heard[:3]] == [3, 5, 3]


def test_a_damaged_save_is_told_of_once_and_never_quoted_to_a_player(library, salt):
    notices, path = [], salt.session_path(1)
    with seated(library, salt) as (host, seat):
        seat.events.subscribe(
            lambda event: isinstance(event, Notice) and notices.append(event.text)
        )
        whole = path.read_bytes()
        path.write_bytes(b"XYZZY = XYZZY\n" + whole)
        host.poll()
        host.poll()
        with pytest.raises(Refusal) as refusal:
            host.send(split_line("dice 1d6"), seat.seat, 2)
        assert notices == [str(refusal.value)]
        assert "check" in notices[0] and "XYZZY" not in notices[0]
        assert "XYZZY" not in cli(library, "play", "Salt", "--as", "Mira").stderr
        path.write_bytes(whole)
        assert host.send(split_line("dice 1d6"), seat.seat, 2).n == 3


def test_the_second_terminal_of_one_character_keeps_the_seat_when_the_first_leaves(library, salt):
    with closing(RemoteHost(GAMES["apocrypha"], salt, library)) as second:
        with seated(library, salt) as (_, first):
            leave = second.sit(mira := first.seat.character)
        second.poll()
        assert second.is_seated(mira)
        leave()
        assert not second.is_seated(mira)


def test_who_is_a_character_or_else_new_or_a_spectator(library, salt):
    with seated(library, salt) as (host, _):
        assert seat_called(" NEW ", host) is None
        assert seat_called("spectator", host) == Seat(None)
        gm_sends(library, "pc rename Ode New")
        host.poll()
        assert seat_called("new", host) == Seat(host.bus.table.characters[1].id)
    refusal = cli(library, "play", "Salt", "--as", "Zed").stderr
    assert "choose from Mira Voss" in refusal and "--as new" in refusal


@pytest.mark.slow
def test_a_player_who_sat_down_first_plays_with_an_assistant_and_sees_no_secret(library, salt):
    gm_sends(library, "hope Mira 4")
    with Terminal(app(library, "play", "Salt", "--as", "Mira")) as mira:
        mira.wait_for("you play Mira Voss")
        with assistant_at(library.data_dir) as gm:
            gm.send(*SECRETS, "call Mira vs 14 -- Or the rope breaks.")
            mira.wait_for("Or the rope breaks.")
            mira.send("r")
            assert "(by Mira Voss)" in gm.call("wait", seconds=50)
            assert "has a seat" in gm.refused("send", command="declare Mira -- A skiff")
            gm.call("whisper", who="Mira", text="You know that bell.")
            mira.wait_for("whisper")
            # The GM's own app may open after both.
            with headless_app(library):
                assert "has a seat" in gm.refused("send", command="declare Mira -- A skiff")
                mira.send(":dice 1d4\r")
                assert "Dice: 1d4" in gm.call("wait", seconds=50)
            mira.kill()
            gm.send("declare Mira -- A skiff")
        assert b"XYZZY" not in mira.output


@pytest.mark.slow
def test_a_player_in_a_terminal_answers_an_assistant_and_ends_a_pause(library, folder):
    with Terminal(app(library, "play", "Salt", "--as", "Mira")) as mira:
        mira.wait_for("you play Mira Voss")
        with assistant_at(library.data_dir) as gm:
            assert "has a seat" in gm.refused("send", command="roll Mira Smuggler vs 10 +5")
            assert "It has not happened" in gm.send("pc die Mira -- Holding the door.")
            mira.wait_for("The GM asks you to accept a change: Mira Voss dies")
            mira.send("\rnNot today.\r")
            assert "Not today." in gm.call("wait", seconds=50)

            gm.send("pause")
            assert "a person ends a pause" in gm.refused("send", command="resume")
            mira.wait_for("asked for a pause")
            mira.send("py")
            assert "Play resumes" in gm.call("wait", seconds=50)

            gm.send("levelup Mira new Pilot -- The crossing.")
            mira.wait_for("The GM asks you to accept a change: Mira Voss levels up")
            mira.send("\ry")
            assert "as the GM asked (by Mira Voss)" in gm.call("wait", seconds=50)
    hero = folder.journal().table.characters[0]
    assert (hero.status, hero.level) == ("active", 2)


@pytest.mark.slow
def test_whispers_pass_both_ways_between_a_seat_and_an_assistant(library, folder):
    with seated(library, folder) as (host, seat), assistant_at(library.data_dir) as gm:
        seat.whisper("I pocket the key.")
        assert "whispers from Mira Voss" in gm.call("wait")
        assert gm.call("whisper", who="Mira") == "Mira Voss: I pocket the key."
        assert "whispers from" not in gm.call("show")
        gm.call("whisper", who="Mira", text="Nobody sees.")
        host.poll()
        assert seat.unread_whispers == 1
        seat.read_whispers()
        assert (seat.unread_whispers, seat.whispers()[-1].text) == (0, "Nobody sees.")


@pytest.mark.slow
def test_phones_join_an_assistant_that_started_first_through_a_players_terminal(library, salt):
    gm_sends(library, "hope Ode 4")
    with assistant_at(library.data_dir) as gm:
        gm.send(*SECRETS)
        with GmProcess.playing(library, "Salt", "--as", "Mira", "--web", "0") as mira:
            ode = mira.at_seats().browse("Brother")
            gm.send(*[line.replace("XYZZY", "XYZZY2") for line in SECRETS])
            gm.send("call vs 14 -- Or the rope breaks.")
            ode.wait_for("Or the rope breaks.").roll()
            assert "(by Brother Ode)" in gm.call("wait", seconds=50)
            ode.close()
            assert "has a seat" in gm.refused("send", command="declare Ode -- A skiff")
            assert "Players with seats: Mira Voss and Brother Ode" in gm.call("show")
            mira.press("\r", "you play Mira Voss").press("@", "Scan to play")
            with Terminal(app(library, "play", "Salt", "--as", "Ode", "--web", "0")) as second:
                assert second.wait() == 1
                assert b"leave out --web" in second.output
            mira.press("\r", "you play Mira Voss").press("q", "Leave the table?").send("y")
            assert mira.wait() == 0
        assert "XYZZY" not in ode.text and b"XYZZY" not in mira.output
        gm.send("note -- Alone again.")
