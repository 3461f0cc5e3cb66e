"""Names, sparks, the oracle, and drawing from a card."""

import random
import re
from collections import Counter
from math import prod

import pytest

from apocrypha_tui.core.text import as_name
from apocrypha_tui.features.improvising.rules.generators import Improvising
from apocrypha_tui.features.improvising.rules.random_tables.in_card import dice_tables
from apocrypha_tui.storage.game_files import improvising_tables

TABLES = Improvising.model_validate(improvising_tables())
GENERATORS = {**TABLES.names, **{f"spark {sort}": each for sort, each in TABLES.sparks.items()}}


def drawn(game, line):
    return game.campaign.send(line).drawn.words


@pytest.mark.parametrize("key", GENERATORS)
def test_a_generator_uses_all_its_lists_and_has_enough_for_an_evening(key):
    generator = GENERATORS[key]
    slots = [re.findall(r"\{(\w+)\}", pattern) for pattern in {*generator.patterns}]
    assert {slot for each in slots for slot in each} == generator.lists.keys()
    assert all(len({*words}) == len(words) for words in generator.lists.values())
    assert sum(prod(len(generator.lists[slot]) for slot in each) for each in slots) >= 50


@pytest.mark.parametrize("style", TABLES.names)
def test_every_name_can_be_a_cards_name(style):
    chance = random.Random(1)
    names = [TABLES.names[style].draw(lambda sides: chance.randint(1, sides)) for _ in range(200)]
    assert all(as_name(name) == name and name[0].isupper() for name in names)


def test_names_and_sparks_are_the_gms_own_and_change_nothing(any_game):
    table, log = any_game.table, any_game.players_log
    names = [drawn(any_game, "name inn") for _ in range(12)]
    assert len({*names}) == 12
    assert any_game.do("name NORT").startswith("Name (northern): ")
    assert any_game.do("spark").startswith("Spark (complication): ")
    assert (any_game.table, any_game.players_log) == (table, log)
    assert any_game.offered("name") == TABLES.names.keys()
    assert "choose from complication" in any_game.refused("spark zzz")


@pytest.mark.parametrize(("odds", "yes"), [("likely", 75), ("even", 50), ("unlikely", 25)])
def test_the_oracle_says_yes_as_often_as_its_odds(odds, yes):
    answers = Counter(TABLES.oracle.answer(odds, face).words for face in range(1, 101))
    fifth, other_fifth = yes // 5, (100 - yes) // 5
    assert answers == {
        **{"Yes, and": fifth, "Yes": 3 * fifth, "Yes, but": fifth},
        **{"No, but": other_fifth, "No": 3 * other_fifth, "No, and": other_fifth},
    }


def test_the_oracle_is_secret_unless_it_is_asked_in_public(any_game):
    assert "question" in any_game.refused("oracle likely")
    assert drawn(any_game, "oracle likely dice 40 -- Xyzzy?") == "Yes"
    assert "twist: " in any_game.do("oracle dice 77 -- Xyzzy?")
    assert "even (50% yes)" in any_game.do("oracle -- Xyzzy?")
    any_game.do("oracle unlikely dice 30 public -- Is the gate open?", "session end")
    assert "The oracle answered “no, but”: Is the gate open?" in any_game.recap
    assert "Xyzzy" not in any_game.players_log + any_game.recap
    assert "1 to 100" in any_game.refused("oracle dice 101 -- Well?")


@pytest.mark.parametrize(
    "text",
    [
        "- Fog\n- Rain\n- Sun",
        "Roll when they go out.\r\n\r\n* Fog\r\n\r\n* **Rain**\r\n  - heavy\r\n* [[Sun]]\r\n*\r\n",
        "1. Fog\n1. Rain\n1. Sun",
        "- [x] Snow\n- [ ] Fog\n- [ ] Rain\n- [ ] Sun %% Xyzzy %%",
        "| Weather |\n|---|\n| Fog |\n| |\n| Rain |\n| Sun |",
        "```\n- Code\n```\n\n+ Fog\n+ Rain\n+ Sun",
        "- Fog - Rain - Sun",
        "1. Fog 2. Rain 3. Sun",
        "> [!note] Weather\n> - Fog\n> - Rain\n> - Sun",
    ],
)
def test_a_list_is_drawn_from_however_it_is_written(game, text):
    game.write("Weather", text)
    assert [drawn(game, f"draw Weather dice {n}") for n in (1, 2, 3)] == ["Fog", "Rain", "Sun"]
    assert "d3 cannot give 4" in game.refused("draw Weather dice 4")


@pytest.mark.parametrize(
    "text",
    [
        "| d6 | Weather |\n|---|---|\n| 1-3 | Fog |\n| 4–5 | Rain |\n| 6 | Sun |",
        "Roll | Weather\n-|-\n1, 2, 3 | Fog\n4 to 5 | Rain\n**6** | Sun",
        "| `dice: 1d6` | Weather |\n|:-:|---|\n| ≤3 | Fog |\n| 4-5 | Rain |\n| 6+ | Sun |",
        "| D6 | Sky | D6 | Sky |\n|-|-|-|-|\n| 1-3 | Fog | 6 | Sun |\n| 4-5 | Rain | | |",
        "- 1-3: Fog\n- 4-5: Rain\n- 6: Sun",
        "Roll a d6:\n\n1-3 Fog\n4-5 Rain\n6 Sun",
        "> [!table]\n>\n> | d6 | Weather |\n> |-|-|\n"
        "> | 1-3 | Fog |\n> | 4-5 | Rain |\n> | 6 | Sun |",
    ],
)
def test_a_dice_table_is_drawn_from_however_it_is_written(game, text):
    game.write("Weather", text)
    rows = [drawn(game, f"draw Weather dice {n}") for n in range(1, 7)]
    assert rows == ["Fog"] * 3 + ["Rain"] * 2 + ["Sun"]


def test_a_table_for_two_dice_throws_two():
    (table,) = dice_tables("| Roll | Sky |\n|-|-|\n| 2-6 | Fog |\n| 7 | Rain |\n| 8-12 | Sun |", "")
    throws = (iter((a, b)) for a in range(1, 7) for b in range(1, 7))
    rows = Counter(table.draw(lambda _, faces=faces: next(faces)).words for faces in throws)
    assert rows == {"Fog": 15, "Rain": 6, "Sun": 15}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Only prose.", "no list or table"),
        ("| d6 | Sky |\n|-|-|\n| 1-3 | Fog |\n| 5-6 | Sun |", "No row of that table is for 4"),
        ("| d6 | Sky |\n|-|-|\n| 1-3 | Fog |\n| 3-6 | Sun |", "Two rows of that table are for 3"),
        ("| d6 | Sky |\n|-|-|\n| 1-6 | Fog |\n| 7 | Sun |", 'd6 never gives the row "Sun"'),
    ],
)
def test_a_table_that_cannot_be_thrown_says_why(game, text, cause):
    game.write("Weather", text)
    assert cause in game.refused("draw Weather")


def test_a_draw_chooses_its_list_and_tells_the_players_no_secret_name(any_game):
    any_game.write("Duke", "", "person")
    any_game.write("Road", "## Day\n- Fog\n- Sun\n\n## Night\n- [[Duke]] rides by")
    assert {drawn(any_game, "draw Road") for _ in range(12)} == {"Fog", "Sun"}
    assert any_game.offered("draw Road from") == {"Day", "Night"}
    assert drawn(any_game, "draw Road from night public") == "Duke rides by"
    assert any_game.players_log.split("\n")[2:] == ["Drawn: someone rides by"]


def test_a_campaigns_own_word_for_a_verb_keeps_its_meaning(game):
    game.house_rules('[luck]\nname = "Spark"')
    game.do("roll Mira strong dice 1 1")
    assert game.campaign.send("spark Mira roll").kind == "luck"
    assert game.campaign.send("spark cost").kind == "spark"


def test_a_correction_cannot_draw_from_a_card_that_was_written_later(game):
    game.do("clock add Dawn 4", "card add Weather -- - Fog")
    assert "would not be in" in game.refused(f"replace {game.last - 1} with draw Weather")
