"""Signs and digits as any keyboard or word processor gives them, wherever a number is read."""

import pytest

from apocrypha_tui.features.rolls.menus.adjusting import read_modifier
from apocrypha_tui.frontends.cli.parser import build_parser
from apocrypha_tui.games.apocrypha.rules.keywords import split_rated
from apocrypha_tui.ui.fields import whole_number

MINUS_TWO = pytest.mark.parametrize("typed", ["-2", "−2", "–2", "—2", "‑2", "－２", "-٢", "-२"])


@MINUS_TWO
def test_in_a_command(apocrypha, typed):
    apocrypha.do("fear ５", f"fear {typed}", "roll Mira vs １４ dice ９ ٤")
    assert (apocrypha.table.fear, apocrypha.table.last_roll.dice) == (3, (9, 4))


@MINUS_TWO
def test_in_an_answer_a_modifier_a_keyword_and_a_flag(typed):
    assert whole_number(f"\u200e{typed}", "it", -9) == -2
    assert read_modifier(f"{typed} wet – and ２ cold") == (-2, "wet – and ２ cold")
    assert split_rated(f"Ｒ２ Unit ({typed})") == ("Ｒ２ Unit", -2)
    assert build_parser(["any"]).parse_args(["odds", f"--mod={typed}"]).mod == -2


@pytest.mark.parametrize("name", ["War of 1914–18", "Smuggler – 2"])
def test_a_dash_between_words_is_no_modifier(name):
    assert split_rated(name) is None


def test_an_entrys_number(apocrypha):
    assert apocrypha.do("note -- Slip", "retract ３").startswith("Retracted entry 3")
