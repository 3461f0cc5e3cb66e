"""`roll`, `call`, `overrule` and `adjust`, as the rules of one game."""

from functools import partial

from apocrypha_tui.core.rights import FREE, ROLL_STANDS, ROLLS, needs_trust
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.features.rolls.rules.commands import Adjust, Overrule
from apocrypha_tui.features.rolls.rules.grammar import RollGrammar
from apocrypha_tui.features.rolls.rules.overruling import adjust, overrule
from apocrypha_tui.features.rolls.rules.rolling import call_for_rolls, make_roll
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T


def roll_book(grammar: RollGrammar[T, R, C, F], telltale: str = "") -> Rulebook:
    """`telltale` is that of `roll`: see `Rule.telltale`."""
    book, rolls = Rulebook("Rolls"), grammar.rolls
    book.rule(
        rolls.roll_type,
        grammar.roll_usage,
        rolls.examples.roll,
        summary=rolls.summary,
        read=grammar.roll,
        seats=True,
        assistant=ROLLS,
        telltale=telltale,
    )(partial(make_roll, rolls))
    book.rule(
        rolls.call_type,
        grammar.call_usage,
        rolls.examples.call,
        summary="Call for one roll from each of them, on these terms. With no names, it is for "
        "the players' seats. `off` withdraws the call.",
        read=grammar.call,
        aside=True,
        assistant=FREE,
    )(partial(call_for_rolls, rolls))
    book.rule(
        Overrule,
        "overrule [WHO] OUTCOME -- REASON",
        rolls.examples.overrule,
        summary="Give the open roll, or that character's latest, another outcome, whatever the "
        "dice say.",
        read=grammar.overrule,
        assistant=ROLL_STANDS,
        telltale="|".join(rolls.outcomes),
    )(partial(overrule, rolls))
    book.rule(
        Adjust,
        grammar.adjust_usage,
        rolls.examples.adjust,
        summary="Set the one-off modifier of a character's latest roll, and score it again. "
        "0 takes it away.",
        read=grammar.adjust,
        assistant=needs_trust('give a modifier before the dice fall, as in "roll WHO ... +1"'),
    )(partial(adjust, rolls))
    return book
