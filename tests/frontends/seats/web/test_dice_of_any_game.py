"""The dice of a game from a file, in a browser."""

import pytest

from tests.frontends.seats.hosting.serving import Served
from tests.frontends.seats.web.browsing import TV

GAME = """
name = "Small"
stats = {{ names = ["Nerve"], min = 0, max = 60 }}
tracks.heat = {{ min = -2, max = 2 }}
fields.mood = {{ kind = "any_of", options = [{{ name = "Afraid", modifier = -2 }}] }}
[roll]
{roll}
outcomes = [{{ id = "hit", min = 1 }}, {{ id = "miss" }}]
"""


@pytest.fixture
def play(library, tmp_path, device, request):
    """`play(roll, nerve)` gives a table with that way of rolling, and its player's phone."""

    def start(roll, nerve):
        path = tmp_path / "small.toml"
        path.write_text(GAME.format(roll=roll), "utf-8")
        table = Served(library, path, [f"pc add Wick nerve {nerve}"])
        request.addfinalizer(table.__exit__)
        return table, device(table.link("Wick"))

    return start


def faces(device, within=".result"):
    labels = device[f"{within} .die svg"].evaluate_all("(all) => all.map((d) => d.ariaLabel)")
    return [label.removeprefix("die: ") for label in labels]


def enter(phone, *keys):
    for key in keys:
        phone[".face-keys"].get_by_role("button", name=key, exact=True).tap()
    return phone.tap("Use these").shows("", ".result")


def test_advantage_and_an_options_modifier_are_offered_before_a_roll(play, device):
    table, phone = play('dice = "2d6"', 1)
    table.do("pc set Wick mood Afraid")
    tv = device(table.link("tv"), TV)
    phone.tap("Sheet").shows("Afraid", ".whole-sheet").tap("Close")
    phone.choose("Nerve").tap("Advantage", "Afraid -2", "Real dice").enter_dice(2, 1, 5)
    for screen in (phone, tv):
        screen.shows("2 + 5 − 1", ".result-sum")
        assert faces(screen) == ["2", "1, does not count", "5"]
    fills = phone[".result .die-body"].evaluate_all(
        "(all) => all.map((d) => getComputedStyle(d).fill)"
    )
    assert [fill == "rgba(0, 0, 0, 0)" for fill in fills] == [False, True, False]


def test_fate_dice_are_entered_and_drawn_as_signs(play):
    table, phone = play('dice = "4dF"', 1)
    enter(phone.choose("Nerve").tap("Real dice"), "+", "+", "Erase", "−", "0", "+")
    assert table.entries[-1].roll.dice == (1, -1, 0, 1)
    assert phone[".result .die-sign"].count() == 4 and phone[".result text"].count() == 0


def test_a_pool_is_entered_on_one_pad_and_shows_which_dice_count(play):
    _, phone = play('pool = "d6"\nscore = "count"\nat_least = 5', 4)
    enter(phone.choose("Nerve").tap("Real dice"), "6", "2", "5", "4")
    assert faces(phone) == ["6", "2, does not count", "5", "4, does not count"]


def test_a_d100_is_typed(play):
    table, phone = play('dice = "1d100"\nunder = true', 60)
    phone.choose("Nerve").tap("Real dice").fill("Die 1", "101").tap("Use these")
    phone.shows("100", ".trouble").fill("Die 1", "37").tap("Use these").shows("23", ".result-total")
    assert table.entries[-1].roll.dice == (37,)


def test_a_signed_track_steps_below_zero_and_stops_at_its_end(play):
    _, phone = play('dice = "2d6"', 1)
    phone.tab("Gear").tap("Heat: one less", "Heat: one less").shows("−2", ".thing")
    assert phone.button("Heat: one less").is_disabled()
    assert phone[".thing .marks i"].count() == 4 and phone[".thing .marks .on"].count() == 2
