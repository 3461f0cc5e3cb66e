"""Apocrypha's own commands. The first frame does not import this: see `core/kinds.py`."""

from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.features.moves.rules.commands import move_book
from apocrypha_tui.features.rolls.rules.grammar import RollGrammar, roll_book
from apocrypha_tui.games.apocrypha.rules import (
    abilities,
    adversaries,
    amendments,
    characters,
    hope_and_fear,
    progression,
    stress,
)
from apocrypha_tui.games.apocrypha.rules.rolls import ROLLS


def own_books() -> tuple[Rulebook, ...]:
    grammar = RollGrammar(ROLLS)
    return (
        roll_book(grammar),
        move_book(grammar),
        amendments.book,
        hope_and_fear.book,
        stress.book,
        characters.book,
        progression.book,
        adversaries.book,
        abilities.book,
    )
