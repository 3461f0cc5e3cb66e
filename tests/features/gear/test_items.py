"""Items are added, passed, used, edited and removed, for every kind of owner."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.holders import ITEM_LIMIT, GearItem
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.gear.rules.holdings import stacked
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from tests.features.gear.looking import coins, gear, players_table, seen_by_players

MIRA, ODE, SPECTATOR = Seat(1), Seat(2), Seat(None)
OWNERS = ["Mira", "Ilka", "Ghoul", "Kestrel", "party"]


@pytest.mark.parametrize("owner", OWNERS)
def test_every_kind_of_owner_gets_passes_and_uses_items(crew, owner):
    crew.do(f"item add Flare to {owner} count 5", f"item use Flare of {owner} count 2")
    crew.do(f"item pass Flare from {owner} to Ode")
    crew.reopen()
    assert (gear(crew, owner), gear(crew, "Ode")) == ({"Flare": 2}, {"Flare": 1})


def test_an_item_with_no_owner_is_the_partys(any_game):
    assert any_game.do("item add Rope -- Hemp.") == "The party gets Rope — Hemp."
    assert any_game.table.items == (GearItem(name="Rope", about="Hemp."),)


def test_like_items_stack_whatever_their_case_and_keep_each_description(game):
    game.do("item add Rope to Mira -- Hemp.", "item add ROPE to Mira count 2 -- Hemp.")
    game.do("item add rope to Ode -- Frayed.", "item pass rope from Ode to Mira")
    mira, ode = game.table.characters
    assert (mira.items, ode.items) == (
        (GearItem(name="Rope", count=4, about="Hemp.\nFrayed."),),
        (),
    )


def test_a_name_of_several_words_needs_no_quotes(game):
    game.do("item add Potion of Healing to Mira count 3", "item use Potion of Healing of Mira")
    game.do("item pass potion count 1 from Mira to the party", "item add Oil for lamps")
    assert gear(game, "Mira") == {"Potion of Healing": 1}
    assert gear(game, "party") == {"Potion of Healing": 1, "Oil for lamps": 1}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("item add Rope for Mira", '"for" does not fit here'),
        ("item add Rope count 0", "the count is from 1 to 999999999"),
        ("item add Rope count -2", "the count is from 1 to 999999999"),
        ("item add Rope to Mira count 999999999", "at most 999,999,999 of Rope"),
        ("item pass Rope count 3 from Mira to Ode", "Mira has only Rope ×2."),
        ("item pass Rope from party to Ode", "The party has no Rope."),
        ("item pass Rope from Mira to Mira", "cannot be on both sides"),
        ("item use Rope", 'Mira and Ode have Rope: say whose, with "of OWNER".'),
        ("item use Lamp", 'No item matches "Lamp"'),
        ("item edit Rope of Mira count 2", "Nothing would change"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(game, line, reason):
    game.do("item add Rope to Mira count 2", "item add Rope to Ode")
    assert reason in game.refused(line)


def test_a_pass_to_someone_with_no_room_loses_nothing(game):
    junk = tuple(GearItem(name=f"Junk {n}") for n in range(ITEM_LIMIT))
    game.bus.perform(
        "import", lambda c: (c.put_holder(replace(c.table, items=junk)), c.say("Junk"))
    )
    game.do("item add Rope to Mira", 'item add "Junk 7"')
    assert "at most 500 different items" in game.refused("item pass Rope from Mira to party")


def test_an_item_that_is_renamed_joins_its_like(game):
    game.do("item add Rope count 2", "item add Cord count 3")
    assert game.do("item edit Cord name rope") == "The party's Cord ×3 is now rope ×3"
    assert gear(game, "party") == {"Rope": 5}
    assert game.do("item remove Rope") == "The party no longer has Rope ×5"


def test_like_items_from_a_file_stack():
    assert stacked([GearItem(name="Rope")] * 2, []) == (GearItem(name="Rope", count=2),)


def test_a_correction_follows_an_item_through_later_passes(game):
    game.do("item add Rope to Mira count 2")
    added = game.last
    game.do("item pass Rope count 2 from Mira to Ode")
    assert "Mira has only Rope" in game.refused(f"replace {added} with item add Rope to Mira")
    assert "Rope 0→3" in game.do(f"replace {added} with item add Rope to Mira count 5")
    assert (gear(game, "Mira"), gear(game, "Ode")) == ({"Rope": 3}, {"Rope": 2})


def test_amending_a_roll_keeps_what_was_passed_since(either_game):
    game = either_game
    game.do("item add Rope to Mira count 2")
    game.roll("Mira")
    game.do("item pass Rope from Mira to party", "adjust Mira -9")
    assert (gear(game, "Mira"), gear(game, "party")) == ({"Rope": 1}, {"Rope": 1})


# Players


def test_a_player_uses_and_passes_their_own_and_draws_on_what_is_shared(crew):
    crew.do(*(f"item add Flare to {owner} count 2" for owner in ("Mira", "party", "Kestrel")))
    crew.do("item use Flare", "item pass Flare from Mira to Ode", seat=MIRA)
    crew.do("item pass Flare from party to Mira", "item use Flare of Kestrel", seat=MIRA)
    assert [gear(crew, owner) for owner in ("Mira", "Ode", "party", "Kestrel")] == [
        {"Flare": 1}
    ] * 4


@pytest.mark.parametrize("owner", ["Ode", "Ilka", "Ghoul"])
@pytest.mark.parametrize(
    "line",
    [
        "item pass Gem from {} to Mira",
        "item use Gem of {}",
        "item remove Gem of {}",
        'item edit Gem of {} about "Mine."',
        "item add Gem pay 1 Coins from {}",
    ],
)
def test_a_player_cannot_take_from_anyone_else(crew, owner, line):
    crew.do(f"item add Gem to {owner}", "item add Gem to Mira")
    assert "not yours" in crew.refused(line.format(owner), seat=MIRA)


@pytest.mark.parametrize(
    "line", ["item use Gem", "item add Gem", "item pass Gem from party to Ode"]
)
def test_a_spectator_does_nothing_with_gear(game, line):
    game.do("item add Gem")
    assert "no character" in game.refused(line, seat=SPECTATOR)


@pytest.mark.parametrize(
    ("line", "asks", "then"),
    [
        ("item add Gem count 2", "give Mira Gem ×2", {"Rope": 1, "Gem": 2}),
        ("item edit Rope count 3", "change Mira's Rope to Rope ×3", {"Rope": 3}),
        ("item edit Rope name Crown", "change Mira's Rope to Crown", {"Crown": 1}),
    ],
)
def test_a_player_asks_for_anything_from_nowhere(game, line, asks, then):
    game.do("item add Rope to Mira")
    assert game.do(line, seat=MIRA) == f"Mira asks the GM to {asks} (by Mira)"
    assert (gear(game, "Mira"), gear(game, "party")) == ({"Rope": 1}, {})
    game.do("approve")
    assert (gear(game, "Mira"), gear(game, "party")) == (then, {})


def test_players_never_learn_what_an_adversary_carries(crew):
    crew.do("item add Gem to Mira")
    lines = "item use Opal", "item pass Opal from Ghoul to Mira", "item use Gem of Ghoul"
    before = [crew.refused(line, seat=MIRA) for line in lines]
    crew.do("item add Opal to Ghoul count 77 -- Cursed.", "item add Gem to Ghoul count 77")
    crew.do("foe copy Ghoul", "item pass Opal from Ghoul to Ghoul 2", "item use Opal of Ghoul 2")
    crew.do("item edit Opal of Ghoul name Onyx", "item remove Onyx")
    assert [crew.refused(line, seat=MIRA) for line in lines] == before
    crew.do("item pass Gem from Mira to Ghoul", seat=MIRA)
    seen = seen_by_players(crew)
    assert "Mira passes Gem to Ghoul" in seen
    assert not [word for word in ("Opal", "Onyx", "Cursed", "has 78") if word in seen]


def test_a_pass_does_not_name_an_adversary_that_waits(crew):
    crew.do(f"foe add Lurker {crew.foe_numbers} waiting", "item add Gem to Lurker count 2")
    crew.do("item pass Gem from Lurker to Mira", "item pass Gem from Mira to Lurker")
    assert crew.players_log.endswith("Mira gets Gem\nMira loses Gem")
    assert "Lurker" not in seen_by_players(crew)


@pytest.mark.parametrize("owner", ["Mira", "Ilka", "Kestrel", "party"])
def test_a_description_does_not_name_a_secret_card_that_it_links_to(crew, owner):
    crew.do("card add Usurper person", f"item add Ring to {owner} -- Made for [[Usurper]].")
    assert "Made for" in seen_by_players(crew) and "Usurper" not in seen_by_players(crew)


@pytest.mark.parametrize(
    ("line", "asks"),
    [
        ("item add Gem to Mira", False),
        ("item pass Gem from Ode to Mira", False),
        ("item loot Ode to Mira", False),
        ("item add Gem to Mira pay 1 Coins", True),
        ("item pass Gem from Mira to Ode", True),
        ("item use Gem of Mira", True),
        ("item remove Gem of Mira", True),
        ("item loot Mira", True),
    ],
)
def test_an_assistant_asks_a_seated_player_only_for_what_they_would_lose(crew, line, asks):
    crew.do("item add Gem to Mira", "item add Gem to Ode")
    crew.bus.send_for(Program("assistant", "assistant", "1", [1]), split_line(line))
    assert (gear(crew, "Mira"), len(crew.table.requests)) == ({"Gem": 2 - asks}, asks)


# Buying


def test_a_purchase_is_one_step_with_one_undo(crew):
    before = crew.table
    crew.do("item add Flare to Mira count 3 pay 4 Coins each")
    assert (gear(crew, "Mira"), coins(crew, "Mira")) == ({"Flare": 3}, 8)
    crew.do("undo")
    assert crew.table == before


def test_the_party_pays_what_the_buyer_cannot(crew):
    crew.do("track add Coins start 50", "item add Sword to Mira pay 30 Coins")
    assert (coins(crew, "Mira"), coins(crew, "party")) == (0, 40)
    assert "41 Coins" in crew.refused("item add Shield to Mira pay 41 Coins")
    assert "the price is from 1" in crew.refused("item add Shield to Mira pay -5 Coins")


def test_someone_else_can_pay(crew):
    crew.do("item add Cannon to Kestrel pay 15 Coins from Ode")
    assert (gear(crew, "Kestrel"), coins(crew, "Ode")) == ({"Cannon": 1}, 5)


def test_a_players_purchase_is_paid_only_when_the_gm_approves(crew):
    asked = crew.do("item add Flare count 2 pay 7 Coins each", seat=MIRA)
    assert asked == "Mira asks the GM to let Mira buy Flare ×2 for 14 Coins (by Mira)"
    assert (gear(crew, "Mira"), coins(crew, "Mira")) == ({}, 20)
    crew.do("approve")
    assert (gear(crew, "Mira"), coins(crew, "Mira")) == ({"Flare": 2}, 6)
    assert "7 Coins" in crew.refused("item add Flare pay 7 Coins", seat=MIRA)


def test_a_purchase_refuses_the_amendment_of_the_roll_that_paid_for_it(crew):
    crew.house_rules("[moves.haggle]\non.full_success = { add = { coins = 10 } }")
    crew.do("move Mira Haggle with strong dice 6 6", "item add Sword to Mira pay 25 Coins")
    assert "already spent the Coins" in crew.refused("overrule Mira failure -- No.")


def test_hiding_the_money_withdraws_the_price_and_the_request_but_not_the_purchase(crew):
    crew.do("item add Sword to Mira pay 5 Coins")
    crew.do("item add Shield pay 5 Coins", seat=MIRA)
    crew.do("track hide Coins")
    assert "Mira buys Sword" in crew.players_log and "Coins" not in seen_by_players(crew)


# Looting, and what leaves with its owner


def test_looting_takes_items_cards_and_money_in_one_step(crew):
    crew.do("item add Gem to Ghoul count 2", "item add Gem", "track add Coins for Ghoul start 9")
    crew.do("card add Map thing", "card give Map to Ghoul", "foe defeat Ghoul")
    before = crew.table
    crew.do("item loot Ghoul")
    assert (gear(crew, "party"), coins(crew, "party")) == ({"Gem": 3, "Map": 1}, 9)
    assert (gear(crew, "Ghoul"), coins(crew, "Ghoul")) == ({}, 0)
    assert "Map" not in seen_by_players(crew)
    assert "nothing" in crew.refused("item loot Ghoul")
    crew.do("undo")
    assert crew.table == before


def test_an_adversarys_hidden_money_is_looted_into_the_open(crew):
    crew.do("track add Coins for Ghoul start 77 hidden")
    assert "77" not in seen_by_players(crew)
    crew.do("item loot Ghoul")
    assert players_table(crew).tracks == {"coins": 77}


def test_looting_leaves_a_hidden_count_and_is_for_the_gm(crew):
    crew.do("item add Gem to Ghoul", "track add Rage for Ghoul start 9 hidden")
    assert "Only the GM" in crew.refused("item loot Ghoul", seat=MIRA)
    crew.do("item loot Ghoul to Mira")
    assert gear(crew, "Mira") == {"Gem": 1} and "Rage" not in seen_by_players(crew)


@pytest.mark.parametrize(
    ("owner", "line"),
    [
        ("Mira", "pc remove Mira"),
        ("Ilka", "ally leave Ilka"),
        ("Kestrel", "group remove Kestrel"),
        ("Ghoul", "foe remove Ghoul"),
    ],
)
def test_the_receipt_says_what_goes_with_an_owner_who_is_removed(crew, owner, line):
    crew.do(f"item add Gem to {owner} count 2", f"track pass Coins 5 from Ode to {owner}")
    crew.do("card add Map thing", f"card give Map to {owner}")
    said = crew.do(line)
    assert all(word in said for word in ("Gem ×2", "5 Coins", "Map", "item loot"))
    assert "Map" not in seen_by_players(crew)
    assert ("Gem" in crew.players_log) == (owner != "Ghoul")


@pytest.mark.parametrize("typed", ["3 Silk rope", "3x Silk rope", "Silk rope x3", "Silk rope ×3"])
def test_a_count_in_an_items_name_is_refused_with_how_to_give_one(crew, typed):
    assert '"Silk rope count 3"' in crew.refused(f"item add {typed} to Mira")
    crew.do(f'item add "{typed}" to Mira', "item add 10-foot pole to Mira")
    assert gear(crew, "Mira") == {typed: 1, "10-foot pole": 1}
    crew.do(f"item use {typed}")
    assert gear(crew, "Mira") == {"10-foot pole": 1}


def test_a_count_before_a_held_item_is_refused_with_how_to_give_one(crew):
    crew.do("item add Rope count 3")
    assert "Rope count 3" in crew.refused("item use 2 Rope")
