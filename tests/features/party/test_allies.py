"""An ally is in the roster, and no rule takes them for a character."""

from apocrypha_tui.features.history.views.totals import Statistics
from apocrypha_tui.features.table.rules.public import public_table


def test_an_ally_has_no_sheet_and_no_place_in_the_spotlight(any_game):
    game = any_game
    characters = game.table.characters
    game.do("ally add Ilka role Guide boxes 2", "session end", "session start")
    assert game.state["allies"] == [
        {"name": "Ilka", "role": "Guide", "harm": 0, "boxes": 2, "tracks": [], "items": []}
    ]
    assert [who.name for who in game.table.characters] == [who.name for who in characters]
    assert "Ilka is an ally" in game.refused("roll Ilka")
    for _ in range(4):
        game.roll("Mira")
    figures = Statistics.of(game.bus.game, game.bus.journal, game.folder.rules)
    assert [share.name for share in figures.spotlight(game.table)] == ["Mira", "Ode"]
    assert [*game.sections["Short of the spotlight"]] == ["Ode"]


def test_a_character_whose_name_begins_alike_is_still_meant(game):
    game.do("ally add Mirabel")
    assert game.roll("Mir").startswith("Mira rolls")


def test_an_ally_goes_down_and_gets_up_within_their_boxes(any_game):
    any_game.do("ally add Ilka")
    assert "unhurt" in any_game.refused("ally heal Ilka")
    assert any_game.do("ally harm Ilka 9") == "Ilka: 0→3/3 marked · Ilka is DOWN"
    assert "down already" in any_game.refused("ally harm Ilka")
    assert any_game.do("ally heal Ilka") == "Ilka: 3→2/3 marked · Ilka is no longer Down"
    any_game.do("ally edit Ilka boxes 1")
    assert any_game.table.allies[0].harm == 1


def test_a_secret_person_joins_only_under_the_name_that_the_party_knows(any_game):
    game = any_game
    game.do("card add Duke person")
    assert "as NAME" in game.refused("ally join Duke")
    game.do('ally join Duke as "The Pilgrim"', "ally harm Pilgrim", "card rename Duke Duchess")
    seen = public_table(game.bus.game, game.table, game.bus.rules)
    game.do("ally leave Pilgrim -- He takes the hill road.", "session end")
    assert "We parted from “The Pilgrim”: He takes the hill road." in game.recap
    told = repr(seen) + game.players_log + game.recap
    assert not any(secret in told for secret in ("Duke", "Duchess", game.card("Duchess").id))


def test_an_ally_follows_the_published_name_of_a_card_which_cannot_vanish(game):
    game.do("ally add Ilka", "card rename Ilka Tarn")
    assert [ally.name for ally in game.table.allies] == [*game.revealed] == ["Ilka"]
    game.do("card reveal Tarn as Tarn")
    assert [ally.name for ally in game.table.allies] == [*game.revealed] == ["Tarn"]
    assert "ally leave" in game.refused("card hide Tarn")
    assert "ally leave" in game.refused("card remove Tarn")
    assert "already" in game.refused("ally join Tarn")
    game.do("ally leave Tarn")
    assert game.cards == ["Tarn"]


def test_no_two_in_the_party_share_a_name(any_game):
    any_game.do("ally add Ilka")
    for line in ("ally add mira", "ally edit Ilka name Ode", "card reveal Ilka as Ode"):
        assert "already" in any_game.refused(line)
    assert any_game.cards == ["Ilka"]


def test_adding_an_ally_who_has_a_card_says_how_they_join(game):
    game.do("card add Ilka person")
    assert "ally join" in game.refused("ally add Ilka")
