"""`move` and `choose`, and giving a character a move or taking it away."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Self

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.model import CharacterId, PartId, Positive, replace
from apocrypha_tui.core.reading import Ask, Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import MOVE, Roll
from apocrypha_tui.core.rulebook import ASKS, OWN_MOVE, SPENDS, Rulebook
from apocrypha_tui.core.table import Character, Option
from apocrypha_tui.core.text import Line, counted, listing
from apocrypha_tui.features.adversaries.rules.reading import read_foe
from apocrypha_tui.features.moves.rules.catalog import Move, find_move
from apocrypha_tui.features.moves.rules.effects import (
    Effects,
    is_something_for_nothing,
    require_counts,
    result_of,
    say_choice,
)
from apocrypha_tui.features.moves.rules.reading import read_move
from apocrypha_tui.features.moves.state import latest_move, waiting_choice
from apocrypha_tui.features.party.rules.reading import Anyone, Who, last_named, read_character
from apocrypha_tui.features.rolls.rules.commands import MakeRoll
from apocrypha_tui.features.rolls.rules.game_rolls import GameRolls
from apocrypha_tui.features.rolls.rules.grammar import RollGrammar
from apocrypha_tui.features.rolls.rules.rolling import make_roll, require_move
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T


class MakeMove(MakeRoll):
    """A move that is not rolled has none of a roll's terms."""

    move: Line

    @classmethod
    def rolled_as(cls, roll: MakeRoll, move: str) -> Self:
        """A move with all the terms of that roll."""
        return cls.model_validate({**dict(roll), "move": move})


def _read_move(
    grammar: RollGrammar[T, R, C, F], context: RuleContext[T, R, C, F], args: Args
) -> MakeMove:
    who = read_character(context, args)
    move = read_move(context, args, lambda move: move.is_for(who))
    if (rolls := grammar.rolls.for_move(move.id)) is not grammar.rolls:
        grammar = RollGrammar(rolls)
    command, attacks = MakeMove(who=who.id, move=move.id), rolls.attacks
    words = ["with", *(["at"] if attacks else [])]
    words += [attacks.word] if attacks and not context.seat else []
    while move.rolled or args.more:
        command = grammar.clauses(context, args, command)
        match word := args.flag(*words):
            case None:
                break
            case "with":
                option = args.once("with", grammar.option(context, args, who))
                command = replace(command, option=option)
            case "at":
                command = replace(command, foe=args.once("at", read_foe(context, args).id))
            case _:
                command = replace(command, damage=args.once(word, grammar.damage(context, args)))
    return grammar.finished(args, command)


def _option(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: MakeMove, move: Move
) -> PartId | None:
    """What the move is rolled with: the one that was named or called for, or its only one."""
    who = context.sheet(command.who)
    allowed = move.among(rolls.options(context.table, who))
    ids, call = [option.id for option in allowed], context.call_for(who.id)
    if command.option is not None:
        if move.stats and command.option not in ids and not context.replay.heard:
            raise Refusal(f"{move.name} is rolled with {_either(move, allowed)}.")
        return command.option
    if context.replay.heard:
        return None
    if call and call.option in ids:
        return call.option
    if move.stats and len(ids) == 1:
        return ids[0]
    if rolls.option_is_optional and not (move.stats and ids):
        return None
    if not ids:
        raise Refusal(f"{move.name} is rolled with {_either(move, ())}, which {who.name} lacks.")
    raise Refusal(
        f'Say which {rolls.option} {move.name} is rolled with: add "with" and '
        f"{_either(move, allowed)}."
    )


def _either(move: Move, options: Sequence[Option]) -> str:
    return listing([option.name for option in options] or move.stats, "or")


def _make_move(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: MakeMove
) -> None:
    who, move = context.character(command.who), find_move(context.rules, command.move)
    require_move(who, move)
    if not move.rolled:
        _make_unrolled(context, command, move)
        return
    if command.damage is not None and command.foe is None and not context.call_for(who.id):
        raise Refusal('Only an attack deals that: add "at" and its target.')
    rolls, passed_over = rolls.for_move(move.id), waiting_choice(context.table, who.id)
    make_roll(rolls, context, replace(command, option=_option(rolls, context, command, move)), move)
    if passed_over and passed_over.move:
        context.warn(f"the choice of {passed_over.move.name} was never made")


def _make_unrolled(context: RuleContext, command: MakeMove, move: Move) -> None:
    if context.replay.old:
        # A correction keeps the faces of the roll that it replaces.
        context.command = command = replace(command, faces=None)
    if command != MakeMove(who=command.who, move=move.id, text=command.text):
        raise Refusal(f"{move.name} is not rolled: give only the character and the move.")
    context.require_rolling()
    context.say(f"{context.sheet(command.who).name} uses {move.name}")
    if move.rules.text:
        context.say(move.rules.text)
    effects = Effects.of(context, move, command.who)
    asks_gm = context.seat and is_something_for_nothing(context, move, command.who)
    effects.pay(context)
    require_counts(context, move.rules, command.who)
    effects.apply(context)
    if asks_gm:
        context.ask_gm(f"use {move.name}")


def make_unrolled_again(context: RuleContext, besides: str) -> None:
    """After `begin_amendment`, if what is amended is the wound of a move that was not rolled.

    It does all of that move but its marks on the track `besides`.
    """
    entry = context.journal.standing_entry(context.amends or 0)
    if entry.is_a(MakeMove) and entry.command and not entry.roll:
        command = MakeMove.model_validate(entry.command)
        effects = Effects.of(context, find_move(context.rules, command.move), command.who)
        effects.pay(context)
        effects.apply(context, besides)


def _read_option(context: RuleContext, args: Args) -> int:
    roll = latest_move(context.table, last_named(context).id)
    if roll and roll.move:
        args.at(*(str(n) for n, _ in enumerate(roll.move.choices, 1)))
    return args.number("the option", 1)


class Choose(Command):
    who: Who
    option: Annotated[Positive, Reads(_read_option), Ask("Option", "Which, by its number?")]


def _roll_to_choose_for(context: RuleContext, who: Character) -> Roll:
    """It may be final, or not their latest roll: the choice is owed all the same."""
    roll = latest_move(context.table, who.id)
    if roll is None or roll.move is None or not roll.move.choices:
        cause = f"{roll.move.name} left none" if roll and roll.move else "no move has left one"
        raise Refusal(f"{who.name} has no choice to make in this scene: {cause}.")
    if roll.move.chosen:
        made = roll.move.numbering() if context.seat else roll.move
        raise Refusal(f"{who.name} has chosen for {made.name} already: {made.choice}")
    heard = context.replay.heard
    if heard and heard.move and heard.move.numbering().choices != roll.move.numbering().choices:
        raise Refusal(f"{roll.move.name} would have offered other options.")
    return roll


def _require_affordable(context: RuleContext, roll: Roll, option: int) -> None:
    """An option that takes more than is held can be had only if every option does."""
    refusals = {}
    for n, choice in enumerate(result_of(context, roll).choose, 1):
        try:
            require_counts(context, choice, roll.who)
        except Refusal as refusal:
            refusals[n] = refusal
    if option in refusals and len(refusals) < len(result_of(context, roll).choose):
        raise refusals[option]


def _choose(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: Choose
) -> None:
    """A choice amends its roll, so that Harm from both is one wound."""
    who = context.character(command.who)
    roll = _roll_to_choose_for(context, who)
    assert roll.move
    if command.option > (count := len(roll.move.choices)):
        raise Refusal(f"{roll.move.name} has {counted(count, 'option')}: choose from 1 to {count}.")
    # A late choice is checked twice: against what is held now, and what was held at its roll.
    _require_affordable(context, roll, command.option)
    context.reopen(who.id, MOVE)
    made = replace(roll.move, chosen=command.option)
    say_choice(context, f"{who.name} chooses for {made.name}", made)
    rolls.for_move(made.id).amend(context, replace(roll, move=made), context.begin_amendment())


def _reads_move(*, known: bool) -> Reads[RuleContext, str]:
    def read(context: RuleContext, args: Args) -> str:
        who = last_named(context)
        return read_move(context, args, lambda m: not m.common and m.is_for(who) == known).id

    return Reads(read)


class LearnMove(Command):
    who: Anyone
    move: Annotated[Line, _reads_move(known=False), Ask("Move", "Which do they learn?")]


class ForgetMove(Command):
    who: Anyone
    move: Annotated[Line, _reads_move(known=True), Ask("Move", "Which do they lose?")]


def give_move(context: RuleContext, who: CharacterId, move: Move) -> None:
    sheet = context.sheet(who)
    if move.is_for(sheet):
        raise Refusal(f"{sheet.name} has {move.name} already.")
    context.put(replace(sheet, moves=(*sheet.moves, move.id)))
    context.say(f"{sheet.name} learns {move.name}")
    context.highlight(sheet.name, f"learned {move.name}")


def _learn(context: RuleContext, command: LearnMove) -> None:
    """Give a character one of the playbooks' moves."""
    give_move(context, context.editable(command.who).id, find_move(context.rules, command.move))
    context.ask_gm_for_change()


def _forget(context: RuleContext, command: ForgetMove) -> None:
    """Take one of the playbooks' moves from a character."""
    who, move = context.editable(command.who), find_move(context.rules, command.move)
    if move.common:
        raise Refusal(f"Everyone has {move.name}, since no playbook lists it.")
    if move.id not in who.moves:
        raise Refusal(f"{who.name} does not have {move.name}.")
    context.put(replace(who, moves=tuple(each for each in who.moves if each != move.id)))
    context.say(f"{who.name} no longer has {move.name}")
    context.ask_gm_for_change()


def move_book(grammar: RollGrammar[T, R, C, F]) -> Rulebook:
    book, rolls = Rulebook("Moves", gives_way=True), grammar.rolls
    attack = [f"[at FOE [{rolls.attacks.word} N]]"] if rolls.attacks else []
    terms = [
        f"[with {rolls.option.upper()}]",
        *attack,
        *filter(None, grammar.roll_clauses.values()),
    ]
    book.rule(
        MakeMove,
        " ".join(["move WHO MOVE", *terms]),
        "move {pc} {move} -- Or the air runs out.",
        summary="Make one of the setting's moves: pay for it, roll it if it is rolled, and apply "
        "its result.",
        read=partial(_read_move, grammar),
        seats=True,
        assistant=OWN_MOVE,
    )(partial(_make_move, rolls))
    book.rule(
        Choose,
        "choose WHO N",
        "move {pc} {move}\nchoose {pc} 1",
        summary="Take the Nth option of that character's latest move.",
        seats=True,
        assistant=SPENDS,
        timely=True,
    )(partial(_choose, rolls))
    learn = "pc learn {pc} {playbook_move}"
    book.rule(LearnMove, "pc learn WHO MOVE", learn, seats=True, assistant=ASKS)(_learn)
    forget = learn + "\npc forget {pc} {playbook_move}"
    book.rule(ForgetMove, "pc forget WHO MOVE", forget, seats=True, assistant=ASKS)(_forget)
    return book
