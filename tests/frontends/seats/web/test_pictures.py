"""How the phone looks, dark and light. `--snapshot-update` accepts a change."""

import pytest

from tests.frontends.seats.web.pictures import Picture, dark_and_light, where_they_differ

KNOWN = "She rings the **bell** at every tide, and has never been seen to sleep."
EVENINGS = {
    "apocrypha": [
        "scene start -- Who rang the bell?",
        "fear 3",
        "hope Mira 2",
        "stress Mira Smuggler deep -- A cracked rib.",
        "roll Brother Bell vs 14",
        "call Mira vs 15 -- Across before the tide.",
        f'card add Orsolya person known "{KNOWN}"',
        "card reveal Orsolya",
    ],
    "aprpg": ["harm Dell 4", 'condition Dell "Bad Knee" physical 1', "roll Dell strong"],
}
PLAYERS = {"apocrypha": "Mira", "aprpg": "Dell"}


@pytest.fixture
def picture(snapshot):
    return snapshot.use_extension(Picture)


@pytest.fixture
def seated(serve, device):
    return lambda system: device(serve(system, *EVENINGS[system]).link(PLAYERS[system]))


@pytest.mark.slow
def test_the_join_page(serve, device, picture):
    assert dark_and_light(device(serve("aprpg").url).shows("Take your seat")) == picture


@pytest.mark.parametrize("system", EVENINGS)
def test_the_play_tab(seated, picture, system):
    assert dark_and_light(seated(system).shows("", ".row")) == picture


def test_a_rolls_result(seated, picture):
    assert dark_and_light(seated("apocrypha").choose("Keeper").roll()) == picture


def test_a_card(seated, picture):
    phone = seated("apocrypha").tab("Cards").tap("Orsolya").shows("bell", ".sheet strong")
    assert dark_and_light(phone) == picture


def test_the_gear_tab(serve, device, picture):
    table = serve(
        "starship", "track set Oxygen of Dell 1", "item add Rope to Dell count 3 -- Long."
    )
    assert dark_and_light(device(table.link("Dell")).tab("Gear").shows("Rope")) == picture


def test_a_moves_choices(serve, device, picture):
    phone = device(serve("starship", "move Dell Jury-rig dice 4 4").link("Dell")).tap("Choose")
    assert dark_and_light(phone.shows("It leaks.", ".choice")) == picture


def test_a_meter_with_one_wrong_box_or_digit_is_another_picture(seated):
    phone = seated("aprpg").shows("4", ".meter-figure b")
    right = phone.page.screenshot()
    phone[".marks .on"].first.evaluate("(box) => box.className = ''")
    wrong_box = phone.page.screenshot()
    phone[".meter-figure b"].first.evaluate("(figure) => figure.textContent = '5'")
    assert where_they_differ(right, wrong_box)
    assert where_they_differ(wrong_box, phone.page.screenshot())
