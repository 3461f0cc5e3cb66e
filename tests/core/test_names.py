from types import SimpleNamespace

import pytest

from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.refusal import Refusal
from tests.games.play import GHOUL

NAMES = ["Mira Voss", "Mira", "Miranda", "Zoë O’Hara", "Jean-Luc", "影の子"]


def found(typed):
    return find(typed, "character", [SimpleNamespace(name=name) for name in NAMES]).name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("MIRA", "Mira"),
        ("mira  voss", "Mira Voss"),
        ("vo", "Mira Voss"),
        ("miran", "Miranda"),
        ("zoe", "Zoë O’Hara"),
        ("o'h", "Zoë O’Hara"),
        ("luc", "Jean-Luc"),
        ("影", "影の子"),
    ],
)
def test_a_name_is_matched_whole_or_else_by_the_start_of_any_word(typed, name):
    assert found(typed) == name


@pytest.mark.parametrize("typed", ["oss", "", ".*"])
def test_no_match_is_refused_with_the_choices(typed):
    with pytest.raises(Refusal, match=r"No character matches .* choose from Mira Voss, Mira,"):
        found(typed)


def test_more_than_one_match_is_refused_listing_them():
    with pytest.raises(Refusal, match="could be Mira Voss, Mira or Miranda"):
        found("mir")


def test_a_name_of_several_words_is_forgiven_its_missing_quotes(apocrypha):
    apocrypha.do("stress Mira Voss Owes the Tollkeeper light")
    assert apocrypha.pc("Mira")["keywords"][2]["light"] == 1


def test_a_label_is_told_from_an_amount(aprpg):
    aprpg.do(GHOUL, GHOUL, "foe harm Ghoul 2", "foe harm Ghoul 2 1")
    assert [foe["harm"] for foe in aprpg.state["foes"]] == [2, 1]
    aprpg.do("foe defeat Ghoul", "attack Dell sharp at Ghoul 2 dice 4 4")
    assert aprpg.foe("Ghoul 2")["harm"] == 2


def test_part_of_a_name_prefers_those_in_play(aprpg):
    aprpg.do(f"{GHOUL} count 2", 'foe defeat "Ghoul 1"', "foe harm gh 1")
    assert aprpg.foe("Ghoul 2")["harm"] == 1


def test_two_characters_cannot_share_a_name_in_any_case(aprpg):
    assert "already a character" in aprpg.refused("pc rename Kit DELL")
    aprpg.do("pc rename Kit KIT")
    assert aprpg.table.characters[1].name == "KIT"


def test_a_whole_name_wins_over_a_shorter_one_and_its_keyword(apocrypha):
    apocrypha.do('foe add Wolf minor vs 10 threshold 3 "Pack Hunter +1" "Fangs +1"')
    apocrypha.do('foe add "Wolf Pack" standard vs 17 threshold 5 "A +1" "B +1" "C +1"')
    assert "vs 17 FAILURE" in apocrypha.do("roll Mira at Wolf Pack dice 8 4")
    assert "Wolf takes 2 stress" in apocrypha.do('roll Mira at Wolf "Pack" dice 8 4')


def test_a_whole_name_in_a_list_is_one_name(apocrypha):
    apocrypha.do("pc rename Mira Tom", 'pc rename Ode "Old Tom"')
    assert apocrypha.do("rest Old Tom").split(" · ")[0] == "Rest for Old Tom"


def test_a_label_is_read_as_a_number_when_the_command_needs_one(aprpg):
    aprpg.do("foe add Ghoul takes 5 deals 1", 'foe add "Ghoul 2" takes 5 deals 1')
    aprpg.do("foe harm Ghoul 2", "foe harm Ghoul 2 1")
    assert [foe.harm for foe in aprpg.table.foes] == [2, 1]


def test_a_quoted_name_ends_at_its_quote(apocrypha):
    apocrypha.do("clock add Tide 6", 'clock add "Tide 2" 6', 'clock tick "Tide" 2')
    assert [clock.filled for clock in apocrypha.table.clocks] == [2, 0]
