"""A setting's tracks, gear, groups, moves and ready-made characters, in a browser."""

import pytest

from tests.frontends.seats.web.browsing import PHONE, SIDEWAYS, SMALL_PHONE, SMALL_TV, TV
from tests.frontends.seats.web.inspector import Inspector
from tests.support import APRPG_PARTY

CHART = [
    'card add "Star Chart" thing known "A route through the Veil."',
    "card reveal Star",
    "card give Star Dell",
]


def test_a_player_steps_a_track_and_passes_money_and_gear(serve, device):
    table = serve("starship", "item add Rope to Dell")
    dell, kit = device(table.link("Dell")).tab("Gear"), device(table.link("Kit")).tab("Gear")
    dell.tap("Oxygen: one less").shows("5/6", ".top .meter")
    dell.tap("Scrip").choose("Pass to Kit").tap("3", "9", "Erase", "0", "Send")
    kit.is_told("Dell gives you 30 Scrip.").shows("12,530", ".thing")
    dell.shows("12,470", ".thing").tap("Rope").choose("Pass to Kit")
    kit.is_told("Dell gives you Rope.").shows("Rope", ".holding:first-child .thing")
    kit.tap("Scrip").choose("Spend").tap("All", "Send").shows("", "[aria-label='Scrip 0']")


def test_a_held_card_opens_from_the_gear_and_can_be_passed_on(serve, device):
    table = serve("starship", *CHART)
    phone = device(table.link("Dell")).tab("Gear").tap("Star Chart").shows("the Veil", ".handout")
    phone.tap("Pass it on").choose("Pass to Kit").shows("Kit carries 1", "summary")


def test_a_called_move_is_one_tap_away_and_its_choice_is_a_button(serve, device):
    table = serve("starship", "call Dell move Jury-rig")
    phone, tv = device(table.link("Dell")), device(table.link("tv"), TV)
    phone.shows("20 Credits", ".row").shows("Not enough Scrip", ".row.muted")
    phone.tap("Roll it").shows("58%", ".odds").tap("Real dice").enter_dice(4, 4)
    tv.shows("Something gives.", ".result-story").shows("It leaks.", ".result-options li")
    assert phone[".result"].inner_text().count("Something gives.") == 1
    phone.tap("Choose later", "Choose").choose("It leaks.").shows("5/6", ".top .meter")
    phone.lacks(".move-choices")
    tv.shows("Chosen It leaks.", ".result-options").shows("999,999,979", ".tv-lists")


def test_a_newcomer_sends_a_ready_made_character_in_three_taps(serve, device):
    table = serve("starship")
    phone = device(table.link("newcomer")).tap("Your character").choose("The Pilot")
    phone.page.keyboard.type("Wren")
    phone.tap("Done").shows("with the GM", ".stage")
    table.do("approve")
    phone.shows("Wren", "h1").shows("Jury-rig", ".row")


@pytest.mark.slow
@pytest.mark.parametrize("more", [2, 6])
def test_a_table_with_many_tracks_and_groups_fits_every_screen(serve, device, more):
    others = [APRPG_PARTY[0].replace("Dell", f"Extra{n}") for n in range(more)]
    tracks = [f'track add "Long reserve {n}" for everyone max 999999999' for n in range(20)]
    groups = [f"group add Base{n}" for n in range(6)]
    gear = [f"item add Crate{n} to Dell" for n in range(12)]
    table = serve("starship", *others, *tracks, *groups, *gear, "move Dell Jury-rig dice 4 4")
    phone, tv = device(table.link("Dell")), device(table.link("tv"), SMALL_TV)
    on_phone, on_tv = Inspector(phone, [SIDEWAYS, SMALL_PHONE, PHONE]), Inspector(tv, [SMALL_TV])
    phone.shows("more", ".more-meters")
    on_phone.measure("play")
    assert phone[".top"].bounding_box()["height"] < PHONE[1] / 3
    phone.tap(phone[".top .meters"]).shows("Crate11", ".thing")
    on_phone.measure("gear")
    phone.fill("Search the gear", "skiff").pass_time(300).lacks(".thing-row .round")
    assert phone[".thing"].all_inner_texts() == ["Skiff"]
    tv.shows("more", ".tv-lines").shows("Breached", ".tv-lists").lacks(".tv-roll[data-long]")
    on_tv.measure("a move")
    assert on_phone.faults + on_tv.faults == []


@pytest.mark.long
def test_everyone_can_read_the_views_of_a_setting(serve, device):
    script = "<script>alert(1)</script>"
    lines = [
        f'track add "Air {script}" for everyone max 4',
        f'item add "Box {script}" to Dell count 2 -- {script}',
        f'group add "Ship {script}" -- {script}',
    ]
    table = serve("starship", *lines, *CHART, "call Dell move Jury-rig")
    phone, tv = device(table.link("Dell")), device(table.link("tv"), TV)
    on_phone, on_tv = Inspector(phone, [SIDEWAYS, SMALL_PHONE, PHONE]), Inspector(tv, [TV])
    on_phone.look("moves", "Jury-rig")
    phone.tap("Roll it")
    on_phone.look("a move")
    phone.tap("Real dice").enter_dice(4, 4)
    on_phone.look("its choice", "It leaks.")
    on_tv.look("a move", f"Ship {script}", f"Air {script}", "It leaks.")
    phone.tap("Choose later").tab("Gear")
    on_phone.look("gear", f"Air {script}", f"Box {script}", f"Ship {script}")
    phone.tap("Scrip").choose("Spend")
    on_phone.look("an amount")
    assert on_phone.faults + on_tv.faults == []


def test_a_level_up_is_neither_drawn_nor_read_out_as_a_wound(serve, device):
    phone = device(serve("aprpg", "correct Dell xp 5").link("Dell"))
    phone.shows("LEVEL UP", "[aria-label='States'] .earned")


def test_the_tv_shows_the_text_of_a_move_that_is_not_rolled(serve, device):
    device(serve("starship", "move Dell breathe").link("tv"), TV).shows("Sweet air.", ".tv-talk")


def test_the_tv_never_begins_a_line_of_its_log_with_a_dot(serve, device):
    tv = device(serve("starship", "track pass Scrip 5 from Dell to Kit").link("tv"), TV)
    tv.shows("12,505", ".details")
    lone = tv[".details"].first.evaluate(
        """line => Array.from({ length: 80 }, (_, step) => {
            line.style.width = `${10 + step / 5}em`;
            const dot = line.querySelector(".joint").getBoundingClientRect();
            return dot.left <= line.getBoundingClientRect().left;
        })"""
    )
    assert lone and not any(lone)
