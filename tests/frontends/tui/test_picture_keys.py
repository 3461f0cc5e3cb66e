"""Choosing, previewing and showing pictures by key."""

from threading import Event

import pytest

from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.features.pictures.files import worker
from apocrypha_tui.frontends.tui.apps.watch import WatchApp
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.storage.settings.config import Config
from tests.frontends.tui.notebooks import notebook_of, write_card
from tests.frontends.tui.pilot import Screen
from tests.frontends.tui.test_seat_screen import seated
from tests.pictures import BLUE, GREEN, RED, colours_in_sight, draw


def draw_maps(controller):
    for name, colour in {"red": RED, "green": GREEN, "blue": BLUE}.items():
        draw(controller.campaign.notebook.folder / "maps" / f"{name}.png", colour)


@pytest.fixture
def gm(gm):
    draw_maps(gm.controller)
    return gm


@pytest.fixture(autouse=True)
def ready(monkeypatch):
    """No conversion ends while this is clear. To save time, none has a process of its own."""
    event = Event()
    monkeypatch.setattr(
        worker, "converted_apart", lambda *file: event.wait(60) and worker.converted_here(*file)
    )
    event.set()
    yield event
    event.set()


def seen(gm):
    """What players have, once nothing waits for a picture."""
    gm.wait_until(lambda: not gm.controller.waiting.commands)
    return colours_in_sight(gm.settle().controller.campaign.folder, gm.controller.table)


def drawn(screen):
    """The colours of the half blocks."""
    cells = (cell for strip in screen.strips for cell in strip if "▄" in cell.text)
    return {cell.style.color.triplet for cell in cells} & {RED, GREEN, BLUE}


def wait_to_see(screen, *colours):
    screen.wait_until(lambda: drawn(screen) == {*colours})


def test_the_list_narrows_previews_and_shows_a_picture_and_takes_it_away(gm):
    wait_to_see(gm.press("#gre"), GREEN)
    assert "red.png" not in gm.screen
    assert seen(gm.press("<enter>Fields<enter>")) == [GREEN] and gm.last.endswith("— Fields")
    assert "picture shown" in gm.lines[0]
    assert "picture shown" not in gm.press("#<enter>").lines[0] and seen(gm) == [GREEN]
    assert seen(gm.press("#before<enter><enter>w")) == [] and gm.at_table


def test_keys_work_while_a_picture_is_converted_and_the_gm_sees_that_it_is(gm, ready):
    ready.clear()
    gm.do("picture show red", "picture show blue").press("r")
    assert "rolls" in gm.last and "preparing a picture" in gm.lines[0]
    ready.set()
    assert seen(gm) == [RED, BLUE] and "preparing" not in gm.lines[0]


@pytest.mark.parametrize("line", ["undo", "picture hide", "picture withdraw"])
def test_a_picture_that_is_still_being_prepared_can_be_called_off(gm, ready, line):
    ready.clear()
    gm.do("note -- Stays", "picture show red", line)
    assert "called off" in gm.said
    ready.set()
    assert seen(gm.do("picture show blue")) == [BLUE] and not gm.controller.bus.journal.undone


@pytest.mark.parametrize("line", ["picture show Vex", "card reveal Vex as Stranger pictures"])
def test_hiding_a_card_calls_off_what_waits_for_its_picture(gm, ready, line):
    write_card(gm, "Vex", "![[red.png]]")
    ready.clear()
    gm.do("card reveal Vex", line, "card hide Vex")
    ready.set()
    assert seen(gm) == [] and not any(card.revealed for card in gm.controller.table.cards)


def test_nobody_speaks_under_a_true_name_while_its_reveal_waits_for_a_picture(gm, ready):
    write_card(gm, "Vex", "![[red.png]]")
    ready.clear()
    gm.do("card reveal Vex as Stranger pictures", "say as Vex -- Follow me.")
    assert "say that in a moment" in " ".join(gm.screen.split())
    ready.set()
    assert seen(gm) == [RED]
    assert not any(entry.speaker for entry in gm.controller.bus.journal.entries)


def test_a_picture_that_turns_out_damaged_is_refused_when_that_shows(gm):
    path = draw(notebook_of(gm).folder / "cut.png", size=(400, 300))
    path.write_bytes(path.read_bytes()[:200])
    assert seen(gm.do("picture show cut")) == [] and "cut.png is damaged" in gm.said


def test_a_planned_scene_begins_at_once_and_one_undo_takes_its_picture_back_too(gm, ready):
    write_card(gm, "Raid", "---\nkind: scene\n---\nQuestion: Who?\n\nPicture: green.png")
    ready.clear()
    assert gm.do("scene start from Raid").state["scene"] == "Who?"
    ready.set()
    assert seen(gm) == [GREEN]
    assert seen(gm.press("u")) == [] and gm.state["scene"] is None


def test_the_preview_starts_from_knowns_pictures_and_any_other_can_be_ticked(gm):
    write_card(gm, "Vex", "![[blue.png]]\n## Known\nTall. ![[green.png]]\n## GM\n![[red.png]]")
    wait_to_see(gm.press("Vvex<enter>"), GREEN)
    assert "Tall." in gm.screen and "the picture red.png" in gm.screen.split("Withheld")[1]
    wait_to_see(gm.press("p12d"), BLUE)
    assert seen(gm.press("<enter>")) == [BLUE]
    assert "they have this already" in " ".join(gm.press("Gvex<enter>v").screen.split())
    assert seen(gm.press("p1d<enter>")) == []


def test_one_key_ticks_a_cards_only_picture(gm):
    write_card(gm, "Vex", "---\nimage: blue.png\n---\nTall.")
    assert seen(gm.press("Vvex<enter>p<enter>")) == [BLUE]


def test_a_card_shows_its_pictures_and_a_secret_one_is_not_the_default(gm):
    write_card(gm, "Vex", "%% ![[red.png|300]] %%\n\n![[blue.png]]")
    wait_to_see(gm.press("Gvex<enter>"), RED, BLUE)
    assert "(picture: red.png)" in gm.screen and "red.png · secret" in gm.screen
    assert seen(gm.press("#<enter><enter>")) == [BLUE] and not gm.controller.table.copies


def test_a_portrait_is_chosen_from_the_party_menu_and_is_on_the_sheet(gm):
    assert seen(gm.press("p#blue<enter>")) == [BLUE]
    wait_to_see(gm.press("i"), BLUE)


def test_a_seat_is_told_of_a_picture_keeps_a_gallery_and_loses_what_is_withdrawn(library):
    with seated(library) as (mira, gm):
        draw_maps(gm)
        assert mira.press("#").said == "The GM has not shown any picture."
        mira.call(gm.send_line, "picture show red -- The weir")
        mira.call(gm.send_line, "picture show blue -- The sea")
        assert mira.said == "The GM shows a picture: # opens it."
        wait_to_see(mira.press("#"), BLUE)
        wait_to_see(mira.press("<enter>weir<enter>"), RED)
        mira.call(gm.send_line, "picture withdraw 1")
        assert mira.said == "The GM has put that picture away." and "weir" not in mira.lines[-2]
        assert RED not in drawn(mira) and ".png" not in mira.screen


def test_the_big_screen_has_the_picture_beside_a_roll_and_not_in_a_pause(gm):
    seen(gm.do("picture show blue -- The sea"))
    watcher = Watcher(gm.controller.campaign.folder, gm.controller.plugin)
    with Screen(WatchApp(watcher, Config(), colours=ALL_COLOURS), (120, 40)) as watch:
        wait_to_see(watch, BLUE)
        gm.press("r")
        watch.wait_until(lambda: watcher.big_screen().rolled_since)
        wait_to_see(watch.laid_out(), BLUE)
        assert "Smuggler" in "".join(watch.lines[:20])
        gm.do("pause")
        wait_to_see(watch)


def test_a_picture_takes_the_place_of_a_card_that_was_revealed_before_it(gm):
    write_card(gm, "Vex", "![[green.png]]")
    seen(gm.do("card reveal Vex pictures"))
    seen(gm.do("picture show blue"))
    view = Watcher(gm.controller.campaign.folder, gm.controller.plugin).big_screen()
    assert view.handout is None and view.pictures[0].load().getpixel((0, 0)) == BLUE


def test_without_colours_a_picture_is_drawn_in_shades_of_text(gm):
    draw(notebook_of(gm).folder / "white.png", (255, 255, 255))
    seen(gm.do("picture show white"))
    watcher = Watcher(gm.controller.campaign.folder, gm.controller.plugin)
    with Screen(WatchApp(watcher, Config(), colours=0)) as watch:
        watch.wait_until(lambda: watch.screen.count("@") > 100)
        assert "▄" not in watch.screen
