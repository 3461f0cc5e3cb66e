"""Added tracks, gear and groups at the GM's table, at a seat and on the big screen."""

import re

import pytest

from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.core.context import Seat
from apocrypha_tui.frontends.tui.apps.seat import SeatApp
from apocrypha_tui.frontends.tui.apps.watch import WatchApp
from apocrypha_tui.frontends.tui.drawing.figures import meter_marks
from apocrypha_tui.frontends.tui.drawing.meter_rows import meter_row, packed
from apocrypha_tui.frontends.tui.drawing.rows import plain, text, width_of
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.frontends.tui.widgets.table.groups import group_rows
from apocrypha_tui.storage.settings.config import Config
from apocrypha_tui.ui.views import HIDDEN, GroupRow, Meter
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, starship, table_with
from tests.games.from_file.files import THREE, game_file
from tests.holdings import PARTY, SECRETS


def row_with(screen, words):
    return next(line for line in screen.lines if words in line)


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (60, 20)], ids=str)
@pytest.mark.parametrize("system", PARTY)
def test_the_gm_sees_everyones_tracks_with_hidden_ones_marked(library, system, size):
    with Screen(starship(library, system), size) as gm:
        if size < (80, 24):
            gm.press("<tab><tab><tab>")
        for words in ("OUT OF AIR", "Loyalty 3/5", "Kestrel", "7/10", "2,500"):
            assert words in gm.screen
        assert re.search("Ox(ygen|…) Cr(edits|…)", row_with(gm, "─ Party"))
        assert "hidden" in row_with(gm, "Heat") and "hidden" in row_with(gm, "Curse")


def test_a_track_that_starts_full_reads_as_what_is_left_and_a_count_has_no_boxes(library):
    with Screen(starship(library, "aprpg"), (120, 40)) as gm:
        gm.do("track set Credits of Dell 999999999")
        assert "Oxygen  ■□□□□□   1/6 left" in gm.screen
        assert "Credits 999,999,999 " in gm.screen
        assert "999M" in row_with(gm, "▸1 Dell")


def test_headings_are_whole_names_until_a_characters_name_needs_the_room(gm):
    gm.do("track add Pounds for everyone")
    assert "Hope Pounds" in row_with(gm, "─ Party")
    gm.do('pc rename Mira "Mira Voss of the Salt Road"')
    assert "Ho Po… " in row_with(gm, "─ Party")


def test_the_partys_purse_alone_takes_no_room_from_the_keywords(gm):
    divider = row_with(gm, "─ Party").index("├")
    gm.do("track add Pennies start 32")
    assert row_with(gm, "─ Party").index("├") == divider and "Pennies 32" in gm.screen


def test_a_group_that_is_short_of_rows_puts_a_track_beside_its_name():
    credits = Meter("Credits", 5, None, "resource", added=True)
    suspicion = Meter("Alien suspicion", 1, 6, "resource", note=HIDDEN, added=True)
    party = GroupRow("Party", (), (credits, suspicion), 0, None)
    name, under = map(plain, group_rows((party,), 38, 2))
    assert name.split() == ["=", "Party", "Credits", "5"] and "1/6 hidden" in under
    assert plain(group_rows((party,), 38, 1)[0]).endswith("Credits 5 · ↓1 ")


@pytest.mark.parametrize(
    ("value", "cells", "marks"),
    [(-2, 12, "□■■┊□□□"), (0, 12, "□□□┊□□□"), (1, 7, "□□□┊■□□"), (-2, 6, "█░░░░░")],
)
def test_a_signed_track_fills_outwards_from_0(value, cells, marks):
    assert plain(meter_marks(Meter("Mood", value, 3, "resource", least=-3), cells)) == marks


def test_an_empty_table_points_to_the_setting_and_to_phones(library):
    with Screen(table_with(library, "aprpg")) as gm:
        assert "H adds tracks, money" in gm.screen and "@ lets players join by phone" in gm.screen


def test_a_track_added_to_the_setting_does_not_read_as_a_secret_one(aprpg_gm):
    line = row_with(aprpg_gm.press("HtFuel<ctrl+s><escape>"), "─ Log")
    log = aprpg_gm.screen.partition(line)[2]
    assert "Track added: Fuel · not in players' log" in log and "secret" not in log


def test_the_sheets_footer_is_whole_at_80_columns(library):
    with Screen(starship(library, "aprpg")) as gm:
        assert gm.press("i").lines[-1].rstrip().endswith("p party  esc back")


def test_a_track_taken_from_one_character_leaves_the_others_columns_in_place(library):
    with Screen(starship(library, "aprpg")) as gm:
        gm.do("track remove Oxygen of Kit")
        assert row_with(gm, "2 Kit").partition("│")[0].split()[-2:] == ["-", "120"]


def test_many_tracks_leave_the_table_usable_and_say_how_many_are_not_shown(library):
    with Screen(starship(library, "aprpg")) as gm:
        for owner in ("everyone", "party", "Kestrel"):
            lines = (f'track add "{owner} gauge {n}" for {owner}' for n in range(20))
            gm.call(lambda lines=lines: [*map(gm.controller.campaign.send, lines)])
        assert all(words in gm.screen for words in ("Dell", "Kit", "Harm", "Next roll", "─ Log"))
        assert "+20 Hm" in row_with(gm, "─ Party")
        assert gm.screen.count("↓") >= 3


def test_sheets_have_tracks_and_gear_and_a_click_opens_a_groups(library):
    with Screen(starship(library, "aprpg"), (120, 40)) as gm:
        gm.press("i")
        assert "Rope ×2 · Twenty metres." in gm.screen and "1 of 6 left OUT OF AIR" in gm.screen
        gm.press("<escape>").click("= Kestrel")
        assert all(words in gm.screen for words in ("7 of 10 left", "Skiff", "Notes"))
        gm.press("<escape>").click("= Party")
        assert all(words in gm.screen for words in ("Medkit", "Lantern", "The GM's tracks"))


def test_a_held_card_is_on_the_sheet_and_opens_from_there(library):
    with Screen(starship(library, "aprpg")) as gm:
        gm.do(
            'card add "Star Chart" thing -- It shows a ninth planet.',
            'card give "Star Chart" to Dell',
        )
        assert "Star Chart · card · secret" in gm.press("i<end>").screen
        gm.press("$chart<enter>")
        assert "ninth planet" in gm.press("i").screen


def test_an_entry_in_the_log_shows_the_group_as_it_stood(library):
    with Screen(starship(library, "aprpg"), (120, 40)) as gm:
        gm.do("track set Fuel 2", "track set Fuel 5").press("/6→2<enter>").wait_for(
            "Group: Kestrel"
        )
        assert "Fuel 2/6" in gm.screen and "Gear: Skiff" in gm.screen


@pytest.mark.parametrize("system", PARTY)
def test_a_seat_has_the_open_tracks_and_the_partys_things_and_nothing_hidden(library, system):
    launcher = starship(library, system)
    gm = launcher.current
    seat = SeatService(gm).join(Seat(gm.table.characters[0].id))
    with Screen(SeatApp(seat, colours=ALL_COLOURS), (120, 40)) as player:
        table, sheet, shared = player.screen, player.press("i").screen, player.press("p").screen
    launcher.close()
    assert all(words in table for words in ("= Kestrel", "2,500", "Shield 2/3", "Loyalty"))
    assert "Rope ×2" in sheet and all(word in shared for word in ("Medkit", "Skiff", "Lantern"))
    assert not [secret for secret in SECRETS if secret in table + sheet + shared]


@pytest.mark.parametrize("system", PARTY)
def test_the_big_screen_has_the_open_tracks_and_no_hidden_one(library, system):
    folder = starship(library, system).current.campaign.folder
    app = WatchApp(Watcher(folder, GAMES[system]), Config(), colours=ALL_COLOURS)
    with Screen(app, (120, 40)) as room:
        assert "Hull ■■■■■■■□□□ 7/10" in row_with(room, "Kestrel Hull")
        assert "Shield 2/3" in room.screen and "Oxygen" in room.screen
        assert not [secret for secret in SECRETS if secret in room.screen]


@pytest.mark.parametrize("width", range(8, 41, 4))
def test_pieces_that_share_rows_fit_and_are_all_shown_or_counted(width):
    for height in (1, 2, 5):
        rows, left_out = packed([text("x" * (3 + n % 5)) for n in range(12)], width, height)
        shown = sum(len([w for w in plain(row).split() if w[0] == "x"]) for row in rows)
        assert shown + left_out == 12 and len(rows) <= height
        assert all(width_of(row) <= width for row in rows)
        assert plain(rows[-1]).endswith(f"↓{left_out}") == bool(left_out)


@pytest.mark.parametrize("most", [None, 6, 40, 999_999_999])
def test_a_tracks_figure_is_never_cut_for_its_name_or_its_marks(most):
    meter = Meter("Reactor shielding, aft", most or 999_999_999, most, "resource", added=True)
    row = meter_row(meter, 15, 30)
    assert width_of(row) <= 30 and f"{meter.value:,}" in plain(row)


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (60, 20)], ids=str)
def test_a_game_with_no_tracks_has_no_heading_for_them(library, tmp_path, size):
    (path := tmp_path / "bare.toml").write_text(game_file(f'dice = "2d6"\n{THREE}'), "utf-8")
    with Screen(table_with(library, path, ["pc add Kit nerve 1"]), size) as gm:
        assert "Kit" in gm.screen and "Tracks" not in gm.screen
