"""The menus for money, gear, tracks and groups, as the GM and a player go through them."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.adversaries.menus.adversaries import adversaries
from apocrypha_tui.features.gear.menus.gear import ask_for_something, gear_of_owner
from apocrypha_tui.features.gear.menus.gear import gear as gear_menu
from apocrypha_tui.features.gear.menus.items import item_menu
from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.features.history.rules.correcting import Replace
from apocrypha_tui.features.party.menus.party import party
from apocrypha_tui.features.tracks.menus.clocks import all_clocks, clocks
from apocrypha_tui.features.tracks.menus.tracks import track_menu
from apocrypha_tui.ui.dialogs import Form, Menu, Question
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.wiring import GAMES
from tests.features.gear.looking import coins, gear, holder, seen_by_players

MIRA = Owner(character=1)


@pytest.fixture
def gm(game):
    return GmController(GAMES["aprpg"], game.campaign)


@pytest.fixture
def mira(gm):
    return SeatService(gm).join(Seat(1))


def labels(menu):
    return [choice.label for choice in menu.choices]


def filled(form, answers):
    state = FormState(form)
    for label, value in answers.items():
        (field,) = (field for field in state.shown if field.label == label)
        assert not field.options or value in state.options(field)
        state.set(field, value)
    return state


def go(step, *answers):
    """Each is the start of a choice's label, the answer to a question, or a form's by label."""
    for answer in answers:
        if isinstance(step, Form):
            step = filled(step, answer).submit()
        elif isinstance(step, Question):
            step = step.answer(answer)
        else:
            keys = [key for key in step.keys if key] if isinstance(step, Menu) else []
            assert len(keys) == len(set(keys))
            choice = next(each for each in step.choices if each.label.startswith(answer))
            assert not choice.why_not
            step = choice.run()
    return step


def test_a_table_with_nothing_is_offered_an_item_or_to_start_money(game, gm):
    assert labels(gear_menu(gm)) == ["Give an item", "Start some money"]
    go(gear_menu(gm), "Start", {"Starts at": "50"})
    go(gear_menu(gm), "Give an item", {"Item": "Rope", "About": "Hemp."})
    assert (coins(game, "party"), gear(game, "Mira")) == (50, {"Rope": 1})


def test_money_is_given_passed_spent_and_shared_without_arithmetic(game, gm):
    game.do("track add Coins start 100")
    go(gear_menu(gm), "Give money", "Ode", "7")
    go(gear_menu(gm), "Pass", "Coins · Ode", "Mira", "all")
    go(gear_menu(gm), "Spend", "Coins · the party", "9")
    go(gear_menu(gm), "Share", "Coins · the party", "")
    assert [coins(game, who) for who in ("Mira", "Ode", "party")] == [52, 45, 1]


@pytest.mark.parametrize("typed", ["", "0", "-3", "21", "some"])
def test_an_amount_that_cannot_be_spent_is_refused(crew, gm, typed):
    with pytest.raises(Refusal, match="amount"):
        go(track_menu(gm, MIRA, "coins"), "Spend", typed)


def test_the_form_of_a_purchase_works_out_the_total(crew, gm):
    crew.do("track add Scrip start 5")
    answers = {"Item": "Flare", "Price": "4", "In": "Coins", "How many": "3", "For": "Kestrel"}
    form = filled(go(gear_menu(gm), "Buy"), {**answers, "Paid by": "Ode"})
    assert "20→8" in form.verdict.text
    form.submit()
    assert (gear(crew, "Kestrel"), coins(crew, "Ode")) == ({"Flare": 3}, 8)


def test_an_adversary_is_stocked_in_secret_and_looted_once_it_falls(crew, gm):
    go(adversaries(gm), "Ghoul", "Money and gear", "Give money", "77")
    go(adversaries(gm), "Ghoul", "Money and gear", "Give an item", {"Item": "Opal"})
    go(adversaries(gm), "Ghoul", "Edit it", {"Name": "Wight"})
    assert "77" not in seen_by_players(crew) and "Loot the fallen" not in labels(gear_menu(gm))
    crew.do("foe defeat Wight")
    go(gear_menu(gm), "Loot", "The party")
    assert (gear(crew, "party"), coins(crew, "party")) == ({"Opal": 1}, 77)


def test_an_item_is_used_passed_edited_and_removed_from_its_menu(crew, gm):
    crew.do("item add Flare to Mira count 9 -- Red.")
    go(gear_menu(gm), "Use", "Flare")
    go(gear_menu(gm), "Who has what", "Flare · Mira", "Use several", "2")
    go(item_menu(gm, MIRA, "Flare"), "Pass to someone else", "Ghoul", "2")
    go(item_menu(gm, MIRA, "Flare"), "Edit", {"Name": "Torch", "About": ""})
    assert (gear(crew, "Mira"), gear(crew, "Ghoul")) == ({"Torch": 4}, {"Flare": 2})
    assert holder(crew.table, "Mira").items[0].about == ""
    go(gear_of_owner(gm, MIRA), "Torch", "Remove")
    with pytest.raises(Refusal, match="no longer there"):
        item_menu(gm, MIRA, "Torch")


def test_editing_an_item_keeps_what_was_passed_while_the_form_was_open(game, gm):
    game.do("item add Flare to Mira count 3")
    form = go(item_menu(gm, MIRA, "Flare"), "Edit")
    game.do("item pass Flare from Mira to Ode")
    go(form, {"About": "Red."})
    assert (gear(game, "Mira"), gear(game, "Ode")) == ({"Flare": 2}, {"Flare": 1})


def test_a_list_of_gear_rehearses_nothing_however_long_it_is(game, gm, monkeypatch):
    game.do("item add Rope", "item add Lamp", "track add Coins for everyone start 5")
    monkeypatch.setattr(gm, "preview", None)
    for first in ("Use", "Pass", "Spend", "Share", "Who has what", "Give money"):
        assert go(gear_menu(gm), first).searchable


def test_a_player_is_listed_only_what_they_may_draw_on(crew, mira):
    crew.do(*(f"item add Gem to {who}" for who in ("Mira", "Ode", "Ilka", "Ghoul", "Kestrel")))
    crew.do("track add Debt for Mira hidden", "card add Map thing", "card give Map to Mira")
    assert labels(go(gear_menu(mira), "Who")) == ["Coins · Mira", "Gem · Mira", "Gem · Kestrel"]
    go(gear_menu(mira), "Who", "Gem · Kestrel", "Take")
    go(item_menu(mira, MIRA, "Gem"), "Pass to Ilka", "2")
    go(track_menu(mira, MIRA, "coins"), "Pass to Ode", "5")
    assert (gear(crew, "Ilka"), coins(crew, "Ode")) == ({"Gem": 3}, 25)
    for hidden in (lambda: item_menu(mira, MIRA, "Map"), lambda: track_menu(mira, MIRA, "debt")):
        with pytest.raises(Refusal):
            hidden()


def test_a_player_asks_for_an_item_money_or_a_purchase(crew, mira):
    go(ask_for_something(mira), "Ask for an item", {"Item": "Rope"})
    go(ask_for_something(mira), "Ask for money", "10")
    go(ask_for_something(mira), "Ask to buy", {"Item": "Lamp", "Price": "4"})
    assert (gear(crew, "Mira"), coins(crew, "Mira")) == ({}, 20)
    crew.do("approve", "approve", "approve")
    assert (gear(crew, "Mira"), coins(crew, "Mira")) == ({"Rope": 1, "Lamp": 1}, 26)


def test_a_held_card_opens_from_the_gear_as_each_may_read_it(game, gm, mira):
    game.do(
        'card add Key thing known "It is cold." -- It opens the vault.', "card give Key to Mira"
    )
    game.do('card reveal Key as "Odd Key"')
    theirs, ours = (go(item_menu(who, MIRA, "Odd Key"), "Read") for who in (mira, gm))
    assert "cold" in str(theirs.content("")) and "vault" not in str(theirs.content(""))
    assert "vault" in str(ours.content(""))
    game.do("card hide Key")
    with pytest.raises(Refusal, match="put away"):
        theirs.content("")


def test_tracks_are_added_stepped_set_edited_hidden_and_removed_from_the_clocks(game, gm, mira):
    def oxygen(who):
        return [tuple(track.values()) for track in game.pc(who)["tracks"]]

    states = "Gasping at most 1"
    go(
        clocks(gm),
        "New track",
        {"Name": "Oxygen", "Boxes": "6", "Starts at": "6", "States": states},
    )
    menu = go(clocks(gm), "Oxygen · Mira")
    go(menu, "Down one")
    assert menu.refresh().caption == "5/6"
    go(all_clocks(mira), "tracks", "Oxygen", "Down one")
    go(clocks(gm), "Find any", "Oxygen · Ode", "Set it", "-5")
    assert (oxygen("Mira"), oxygen("Ode")) == ([("Oxygen", 4, 6)], [("Oxygen", 1, 6)])
    go(clocks(gm), "Oxygen", "Edit", {"Name": "Air", "Boxes": "", "States": ""})
    assert oxygen("Ode") == [("Air", 1, None)] and not gm.state.tracks["oxygen"].states
    go(clocks(gm), "Air", "Hide")
    assert "Air" not in seen_by_players(game) and not all_clocks(mira).choices
    go(clocks(gm), "Air", "Reveal")
    go(clocks(gm), "Air", "Remove")
    assert labels(clocks(gm)) == ["New clock", "New track"]


def test_the_gms_own_track_is_reached_from_the_clocks_and_is_not_money(game, gm):
    game.do("track add Heat for gm start 2")
    go(clocks(gm), "Heat · the GM", "Up one")
    assert game.table.tracks == {"heat": 3} and "Spend money" not in labels(gear_menu(gm))


def test_a_group_is_added_fitted_out_and_removed_from_the_party_menu(game, gm):
    go(party(gm), "Add a group", {"Name": "Kestrel"})
    go(party(gm), "Kestrel", "Tracks", {"Name": "Hull", "Boxes": "9"})
    go(party(gm), "Kestrel", "Money and gear", "Give an item", {"Item": "Skiff"})
    go(party(gm), "Kestrel", "Edit", {"Name": "Heron", "Notes": "Mortgaged."})
    sheet = str(go(party(gm), "Heron", "Read").content(""))
    assert all(word in sheet for word in ("Hull", "Skiff", "Mortgaged"))
    assert "Skiff" in go(party(gm), "Heron").choices[-1].preview
    go(party(gm), "Heron", "Remove")
    assert game.table.groups == ()


def test_removing_a_character_first_says_what_would_go_with_them(crew, gm):
    crew.do("item add Gem to Mira")
    assert "gone with Mira: Gem" in go(party(gm), "Remove from").choices[0].preview


@pytest.mark.parametrize(
    ("line", "answers", "then"),
    [
        ("item add Gem to Mira pay 5 Coins", {"To": "Ode", "Price": "6 Coins"}, (20, 14, 2, 1)),
        ("item pass Gem from Mira to party", {"How many": "2", "To": "Ode"}, (20, 20, 0, 2)),
        ("item use Gem", {"How many": "2"}, (20, 20, 0, 0)),
        ("item loot Mira", {"To": "Ode"}, (0, 40, 0, 2)),
    ],
)
def test_an_entry_about_gear_is_corrected_in_a_form(crew, line, answers, then):
    crew.do("item add Gem to Mira count 2", line)
    bus, n = crew.bus, crew.last
    form = correction_form(bus.before_entry(n), bus.command_of(bus.journal.entries[-1]))
    command = go(Form("", form.fields, form.build), answers)
    bus.send(Replace(entry=n, command=bus.saved(command)))
    gems = [gear(crew, who).get("Gem", 0) for who in ("Mira", "Ode")]
    assert (coins(crew, "Mira"), coins(crew, "Ode"), *gems) == then
