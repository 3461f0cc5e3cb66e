"""A player's screen, without a connection in between."""

from contextlib import contextmanager

from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.frontends.tui.apps.seat import SeatApp
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import APOCRYPHA_PARTY


@contextmanager
def seated(library, size=(80, 24)):
    """Mira's screen, and the GM's controller."""
    launcher = table_with(library, "apocrypha", APOCRYPHA_PARTY)
    gm = launcher.current
    seat = SeatService(gm).join(Seat(gm.table.characters[0].id))
    with Screen(SeatApp(seat, colours=ALL_COLOURS), size) as screen:
        yield screen, gm
    launcher.close()


def test_v_swaps_in_the_big_screen_and_escape_swaps_it_out(library):
    with seated(library) as (mira, _):
        assert "Next roll" in mira.screen
        assert "Next roll" not in mira.press("v").screen
        assert "Brother Ode" in mira.resize(120, 40).screen
        assert "Next roll" in mira.press("<escape>").screen


def test_a_benched_character_only_watches_until_they_are_back(library):
    with seated(library) as (mira, gm):
        mira.call(gm.send_line, "pc bench Mira")
        assert "r roll" not in mira.screen
        assert mira.press("r").said == "This seat only watches: Mira Voss is benched."
        mira.call(gm.send_line, "undo")
        assert "r roll" in mira.press("j").screen


def test_a_player_can_switch_to_ascii(library):
    with seated(library, (120, 40)) as (mira, _):
        assert not mira.screen.isascii()
        assert mira.press("A").screen.isascii()


def test_a_player_can_read_the_public_clocks_that_do_not_fit(library):
    with seated(library) as (mira, gm):
        for clock in ("Dawn 4", "Tide 4", "Alarm 4", "Fire 4", "Flood 6", "Poison 6 hidden"):
            mira.call(gm.send_line, f"clock add {clock}")
        assert "w all" in mira.screen
        assert "0/6 Flood" in " ".join(mira.press("w").screen.split())
        assert "Poison" not in mira.screen
