"""A card that someone holds is in their gear."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from tests.features.gear.looking import gear, players_table, seen_by_players

MIRA = Seat(1)


@pytest.fixture
def key(crew):
    crew.do('card add "Vault Key" thing known "It is cold."')
    return crew


@pytest.mark.parametrize("owner", ["Mira", "Ilka", "Kestrel", "party"])
def test_a_held_card_is_in_the_gear_that_players_see_only_while_it_is_revealed(key, owner):
    key.do(f"card give Vault to {owner}")
    assert (gear(key, owner), gear(key, owner, players_table(key))) == ({"Vault Key": 1}, {})
    key.do('card reveal Vault as "Odd Key"')
    key.reopen()
    assert gear(key, owner) == gear(key, owner, players_table(key)) == {"Odd Key": 1}
    assert "Vault" not in seen_by_players(key) and key.card("Vault Key").id not in seen_by_players(
        key
    )
    key.do("card hide Vault")
    assert "Key" not in seen_by_players(key)


def test_a_card_is_passed_like_an_item_and_hiding_it_withdraws_the_passes(key):
    key.do("card give Vault to Mira", 'card reveal Vault as "Odd Key"')
    for giver, to in [("Mira", "Kestrel"), ("Kestrel", "party"), ("party", "Ilka")]:
        key.do(f"item pass Odd from {giver} to {to}", seat=MIRA)
        assert (gear(key, giver), gear(key, to)) == ({}, {"Odd Key": 1})
    assert "Mira passes Odd Key to Kestrel" in key.players_log and "Vault" not in key.players_log
    assert "only" in key.refused("item pass Vault count 2 from Ilka to Ghoul")
    key.do("item pass Vault from Ilka to Ghoul")
    assert gear(key, "Ghoul") == {"Odd Key": 1} and not players_table(key).cards
    key.do("card hide Vault")
    assert "Key" not in seen_by_players(key)


def test_a_secret_card_is_passed_by_the_gm_alone_and_unseen(key):
    key.do("item add Rope to Mira")
    refusal = key.refused('item use "Vault Key"', seat=MIRA)
    key.do("card give Vault to Mira")
    assert key.refused('item use "Vault Key"', seat=MIRA) == refusal
    assistant = Program("assistant", "assistant", "1", seated=[1])
    key.bus.send_for(assistant, split_line("item pass Vault from Mira to Ode"))
    assert gear(key, "Ode") == {"Vault Key": 1} and "Key" not in seen_by_players(key)


def test_a_card_follows_its_group_through_a_renaming(key):
    key.do("card give Vault to Kestrel", "group edit Kestrel name Heron")
    assert gear(key, "Heron") == {"Vault Key": 1}
    assert key.table.holder_of(key.card("Vault Key")) == "Heron"


@pytest.mark.parametrize("line", ["item remove Vault", "card remove Vault"])
def test_a_card_leaves_the_gear_until_that_is_undone(key, line):
    key.do("card give Vault to party", line)
    assert gear(key, "party") == {}
    key.do("undo")
    assert gear(key, "party") == {"Vault Key": 1}


def test_a_thread_is_for_someone_and_is_not_gear(game):
    game.do("card add Debt thread", "card give Debt to Mira")
    assert gear(game, "Mira") == {}
