"""Showing, hiding and withdrawing a picture, and portraits."""

import os

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.pictures.files.copies import PUBLISHED
from apocrypha_tui.features.pictures.rules.commands import ShowPicture
from apocrypha_tui.features.pictures.rules.players_pictures import players_pictures
from apocrypha_tui.features.pictures.state import PictureSource
from apocrypha_tui.features.table.rules.public import public_log, public_table
from tests.pictures import BLUE, GREEN, RED, colours_in_sight, draw


def seen(game):
    return colours_in_sight(game.folder, game.table)


def with_maps(game):
    for name, colour in {"SECRET red": RED, "green": GREEN, "blue": BLUE}.items():
        draw(game.folder.path / "notebook" / "maps" / f"{name}.png", colour)
    return game


def test_players_get_the_picture_and_its_caption_and_nothing_of_its_file(any_game):
    game = with_maps(any_game)
    assert "maps/SECRET red.png" in game.do("picture show SECRET red.png -- The weir")
    pictures, log = players_pictures(game.table), [*public_log(game.bus.journal)]
    assert pictures.on_screens.caption == "The weir" and seen(game) == [RED]
    assert log[-1].pictures == (pictures.on_screens.picture.id,)
    everything = repr((pictures, log, public_table(game.bus.game, game.table, game.bus.rules)))
    assert "SECRET" not in everything and "maps" not in everything


@pytest.mark.parametrize("ending", ["picture hide", "session start"])
def test_a_picture_that_leaves_the_screens_stays_in_the_gallery(game, ending):
    with_maps(game).do("picture show green", ending)
    assert players_pictures(game.table).on_screens is None and seen(game) == [GREEN]
    assert game.do("picture hide") == "No picture is on the screens"


def test_a_picture_that_is_shown_again_is_in_the_gallery_once_with_its_caption(game):
    with_maps(game).do("picture show green -- Fields", "picture show blue", "picture show green")
    assert seen(game) == [GREEN, BLUE]
    assert game.state["pictures"] == [
        {"caption": "Fields", "on_screens": True},
        {"caption": "", "on_screens": False},
    ]


@pytest.mark.parametrize("line", ["undo", "retract {n}", "picture withdraw", "picture withdraw 2"])
def test_a_withdrawn_picture_leaves_the_gallery_and_the_log_with_its_caption(game, line):
    with_maps(game).do("picture show green", "picture show blue -- The lair")
    game.do(line.format(n=game.last))
    assert seen(game) == [GREEN] and "lair" not in game.players_log


def test_a_picture_can_be_retracted_after_it_was_hidden(game):
    with_maps(game).do("picture show blue", "picture hide")
    game.do(f"retract {game.last - 1}")
    assert seen(game) == []


def test_a_picture_of_an_earlier_session_can_be_withdrawn_and_reworded(game):
    with_maps(game).do("picture show green -- Feilds")
    n = game.last
    game.do("picture show blue", "session start", f"reword 1.{n} -- Fields", "picture withdraw 2")
    assert [each.caption for each in players_pictures(game.table).gallery] == ["Fields"]
    assert "not 2" in game.refused("picture withdraw 2")


def test_showing_a_withdrawn_picture_again_does_not_bring_its_old_caption_back(game):
    with_maps(game).do("picture show blue -- The lair", "picture withdraw", "picture show blue")
    assert seen(game) == [BLUE] and "lair" not in game.players_log


def test_replacing_an_entry_swaps_its_picture_and_keeps_its_caption(game):
    with_maps(game).do("picture show green -- The sea")
    game.do(f"replace {game.last} with picture show blue")
    assert seen(game) == [BLUE] and players_pictures(game.table).on_screens.caption == "The sea"


def test_playing_entries_again_needs_no_source_file(game, tmp_path):
    game.do("clock add Dawn 4")
    n, path = game.last, draw(tmp_path / "elsewhere" / "map.png", BLUE)
    game.write("Weir", f"## Known\n![[{draw(game.folder.path / 'weir.png').name}]]")
    game.do(f'picture show "{path}"', f'pc picture Mira "{path}"', "card reveal Weir pictures")
    path.unlink(), (game.folder.path / "weir.png").unlink()
    game.do(f"retract {n}")
    game.reopen()
    assert seen(game) == [BLUE, RED]
    assert "elsewhere" not in game.folder.session_path(1).read_text("utf-8")


def test_editing_the_file_changes_nothing_until_it_is_shown_again(game):
    path = draw(game.folder.path / "map.png", GREEN)
    game.do("picture show map.png")
    os.utime(draw(path, BLUE), (1, 1))
    assert seen(game) == [GREEN]
    game.do("picture show map.png")
    assert seen(game) == [GREEN, BLUE]


def test_showing_a_picture_leaves_the_roll_open(game):
    with_maps(game).roll("Mira")
    game.do("picture show blue", "picture hide", "pc picture Mira green")
    assert game.table.open_roll


def test_a_preview_converts_and_keeps_nothing(game):
    command = ShowPicture(source=PictureSource(file="blue"))
    assert with_maps(game).bus.rehearse(command).lines == ["Picture shown: maps/blue.png"]
    assert not (game.folder.path / PUBLISHED).exists()


@pytest.mark.parametrize(
    "line", ["picture show blue", "picture hide", "picture withdraw", "pc picture Mira blue"]
)
def test_a_seat_can_neither_show_a_picture_nor_learn_of_a_file(game, line):
    with_maps(game).do("picture show green")
    assert game.refused(line, seat=Seat(game.table.characters[0].id)).startswith("Only the GM")


def test_a_portrait_is_replaced_taken_away_and_goes_with_its_character(any_game):
    game = with_maps(any_game)
    game.do("pc picture Mira SECRET red.png", "pc picture Ode green", "pc picture Mira blue")
    assert seen(game) == [GREEN, BLUE] and "SECRET" not in game.players_log
    assert "already" in game.refused("pc picture Mira blue")
    game.do("pc picture Mira none")
    assert seen(game) == [GREEN] and "has no portrait" in game.refused("pc picture Mira none")
    game.do("pc remove Ode")
    assert seen(game) == []


@pytest.mark.parametrize("typed", ["Old Weir.PNG", "old weir", "maps/old weir.png", '"Old Weir"'])
def test_a_picture_is_found_by_name_anywhere_in_the_vault(game, vault, typed):
    draw(vault / "assets" / "maps" / "Old Weir.png", BLUE)
    game.do(f"picture show {typed}")
    assert seen(game) == [BLUE] and "assets/maps/Old Weir.png" in game.offered("picture show")


def test_a_name_that_two_pictures_have_is_refused_with_both_paths(game, vault):
    draw(vault / "gm" / "crypt.png"), draw(vault / "players" / "crypt.png")
    assert '"gm/crypt.png" or "players/crypt.png"' in game.refused("picture show crypt.png")


def test_a_slip_in_a_name_is_answered_with_the_nearest(game):
    assert 'Did you mean "green.png"?' in with_maps(game).refused("picture show gren.png")
    assert 'Did you mean "green"?' in game.refused("picture show greeen")
    assert "No picture is called" in game.refused("picture show nothing at all")


@pytest.mark.parametrize("address", ["https://table.example/map.png", "http://table.example/map"])
def test_a_web_address_is_never_fetched(game, address):
    assert "nothing is ever fetched" in game.refused(f"picture show {address}")


def test_a_path_starts_at_the_working_folder_or_at_home(game, tmp_path, monkeypatch):
    monkeypatch.chdir(draw(tmp_path / "here" / "a.png", GREEN).parent)
    draw(type(tmp_path).home() / "b.png", BLUE)
    game.do("picture show a.png", "picture show ~/b.png")
    assert seen(game) == [GREEN, BLUE]


@pytest.mark.parametrize("how", ["shown", "reworded", "reworded later"])
def test_a_caption_loses_what_spoken_words_would(game, how):
    with_maps(game).do("card add Vex person")
    words = "The home of [[Vex]] (GM: trapped)"
    told = game.do(f"picture show green -- {words if how == 'shown' else 'A house'}")
    if how != "shown":
        n, later = game.last, ["session start"] if how == "reworded later" else []
        told = game.do(*later, f"reword 1.{n} -- {words}")
    assert [each.caption for each in players_pictures(game.table).gallery] == [
        "The home of someone"
    ]
    assert "trapped" in told
    assert "Vex" not in game.players_log and "trapped" not in game.players_log


def test_retracting_a_picture_of_an_earlier_session_names_what_withdraws_it(game):
    with_maps(game).do("picture show green")
    n = game.last
    game.do("session start")
    assert "picture withdraw" in game.refused(f"retract 1.{n}")
