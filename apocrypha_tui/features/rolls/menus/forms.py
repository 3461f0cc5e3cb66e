"""The forms that call for rolls and that correct them, with a field for each term of the game."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Annotated, cast

from pydantic import create_model

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.decider import Decider, always_one
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import LARGEST, CharacterId, FoeId, PartId, given, replace
from apocrypha_tui.core.reading import Ask, Number, Reads, marked_field
from apocrypha_tui.core.rolls import Advantage, Numbers
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.adversaries.rules.reading import FoeInPlay, last_foe
from apocrypha_tui.features.adversaries.state import NO_AIM, Foe
from apocrypha_tui.features.moves.rules.catalog import all_moves
from apocrypha_tui.features.moves.rules.commands import MakeMove
from apocrypha_tui.features.moves.rules.reading import read_move, read_rolled_move
from apocrypha_tui.features.party.rules.corrections import sheet_in
from apocrypha_tui.features.party.rules.reading import Anyone, last_named
from apocrypha_tui.features.rolls.menus.adjusting import modifier_words, read_modifier
from apocrypha_tui.features.rolls.menus.rolling import typed_faces
from apocrypha_tui.features.rolls.rules.commands import (
    MOST_DAMAGE,
    Adjust,
    CallForRolls,
    MakeRoll,
    Overrule,
)
from apocrypha_tui.features.rolls.rules.game_rolls import ADVANTAGE_NAMES, GameRolls
from apocrypha_tui.features.rolls.rules.grammar import read_difficulty
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.fields import NO_YES, Answers, Field, whole_number

_SIDES = {name: side for side, name in ADVANTAGE_NAMES.items()}


class _Terms(Command):
    """What a roll and a call have in common. `_asked` marks those that a game's forms ask for."""

    who: CharacterId | None = None
    move: str | None = None
    option: PartId | None = None
    difficulty: int | None = None
    foe: FoeId | None = None
    damage: int | None = None
    aim: PartId = NO_AIM


@cache
def _asked(rolls: GameRolls, *, of_a_roll: bool, has_moves: bool) -> type[_Terms]:
    def read_option(context: RuleContext, args: Args) -> PartId:
        who = last_named(context) if of_a_roll else None
        return args.pick(rolls.option, rolls.options(context.table, who)).id

    def target(context: RuleContext, chosen: Mapping[str, object]) -> Foe | None:
        return None if chosen["foe"] is None else last_foe(context, chosen)

    def read_aim(context: RuleContext, args: Args) -> PartId:
        foe = target(context, args.fields)
        return args.pick(rolls.option, foe.aims(context.rules) if foe else ()).id

    option, fields = rolls.option, {}
    ask: Ask[RuleContext] = Ask(option.capitalize(), "What do they roll with?", "their choice")
    if of_a_roll:
        fields["who"] = marked_field(Anyone, ..., Ask("Who", "Who rolled?"))
        none = f"(no {option})" if rolls.option_is_optional else ""
        ask = Ask(option.capitalize(), f"Which {option} was meant?", none, none_last=True)
    if has_moves:
        which: Ask[RuleContext] = Ask("Move", "For which move?", "(a plain roll)")
        fields["move"] = marked_field(str, None, Reads(read_rolled_move), which)
    fields["option"] = marked_field(PartId, None, Reads(read_option), ask)
    if rule := rolls.difficulty:
        reads = Reads[RuleContext, int](
            lambda context, args: read_difficulty(args, rule.presets(context.rules)),
            answer="phrase",
        )
        ask = Ask(
            "Difficulty",
            "A number, or a preset such as hard.",
            usual=lambda context, by: rule.against(context.rules, None, target(context, by)),
        )
        fields["difficulty"] = marked_field(int, None, reads, ask)
    if rolls.has_targets:
        ask = Ask("Target", "At which adversary?", "(no target)")
        fields["foe"] = marked_field(FoeInPlay, None, ask)
    if attacks := rolls.attacks:
        number = Number[RuleContext](lambda c: f"the {attacks.track(c.rules)}", 0, MOST_DAMAGE)
        question = "What does a blow deal? Empty leaves it as it is set."
        ask = Ask(lambda context: attacks.track(context.rules), question, when=target)
        fields["damage"] = marked_field(int, None, number, ask)
    if rolls.has_aims and of_a_roll:
        ask = Ask(f"  its {option}", f"Which of its {option}s comes first?", "(first with room)")
        fields["aim"] = marked_field(PartId, NO_AIM, Reads(read_aim), ask)
    return create_model("Terms", __base__=_Terms, **fields)


def _terms_fields(
    rolls: GameRolls, new_context: Callable[[], BaseContext], start: _Terms
) -> CommandFields[_Terms]:
    """They begin with as much of `start` as can be chosen at that table."""
    table = cast("Table", new_context().table)
    who = next((who for who in table.characters if who.id == start.who), None)
    foe = next((f for f in table.foes if f.id == start.foe and f.status == "in_play"), None)
    options = [option.id for option in rolls.options(table, who)]
    rules = cast("Rules", new_context().rules)
    aims = [aim.id for aim in foe.aims(rules)] if foe else []
    moves = [move.id for move in all_moves(rules).values() if move.rolled]
    possible = replace(
        start,
        who=who.id if who else None,
        move=start.move if start.move in moves else None,
        option=start.option if start.option in options else None,
        foe=foe.id if foe else None,
        aim=start.aim if start.aim in aims else NO_AIM,
    )
    asked = _asked(rolls, of_a_roll=start.who is not None, has_moves=bool(moves))
    return CommandFields(new_context, asked, start=dict(possible))


def call_form(
    rolls: GameRolls, new_context: Callable[[], BaseContext], call: CallForRolls
) -> CorrectionForm:
    """A call's terms, starting from those of `call`. The rest of it stays as it is."""
    start = _Terms(
        move=call.move,
        option=call.option,
        difficulty=call.difficulty,
        foe=call.foe,
        damage=call.damage,
    )
    asked, advantage = _terms_fields(rolls, new_context, start), _advantage_field(call.advantage)

    def build(answers: Answers) -> CallForRolls:
        terms = asked.build(answers)
        return replace(
            call,
            move=terms.move or "",
            option=terms.option or PartId(""),
            difficulty=terms.difficulty,
            foe=terms.foe,
            damage=terms.damage,
            advantage=_SIDES.get(answers[advantage], 0),
        )

    return CorrectionForm([*asked.fields, *([advantage] if rolls.has_advantage else [])], build)


def _advantage_field(now: Advantage) -> Field:
    options = ["neither", *_SIDES]
    question = "Is one more die thrown, and the worst or the best dropped?"
    return Field("Advantage", ADVANTAGE_NAMES.get(now, options[0]), question, options)


def correction_form(then: Decider, command: Command) -> CorrectionForm | None:
    """`then` is at the table before the entry."""
    rolls = cast("Game", then.game).rolls
    match command:
        case MakeMove(faces=None):
            return _unrolled_move(then, command)
        case MakeMove():
            return _roll(rolls.for_move(command.move), then, command, command.move)
        case MakeRoll():
            return _roll(rolls, then, command, None)
        case CallForRolls(off=False):
            return call_form(rolls, partial(then.context, always_one), command)
        case Adjust():
            return _adjustment(_rolls_of(rolls, then, command.who), command)
        case Overrule():
            return _overruling(_rolls_of(rolls, then, command.who), command)
    return None


def _rolls_of(rolls: GameRolls, then: Decider, who: CharacterId | None) -> GameRolls:
    """How that character's latest roll was made, or else the last roll."""
    roll = then.table.last_roll if who is None else then.table.roll_of(who)
    return rolls.for_move(roll.numbers.move) if roll else rolls


def _modifier_field(bonus: int, reason: str) -> Field:
    question = "For this roll alone, with its reason, such as +1 rope. Optional."
    return Field("Modifier", modifier_words(bonus, reason), question)


def _read_unrolled(context: RuleContext, args: Args) -> str:
    return read_move(context, args, lambda move: not move.rolled).id


class _UnrolledMove(Command):
    who: Anyone
    move: Annotated[str, Reads(_read_unrolled), Ask("Move", "Which was meant?")]


def _unrolled_move(then: Decider, old: MakeMove) -> CorrectionForm:
    start = {"who": old.who, "move": old.move}
    asked = CommandFields(partial(then.context, always_one), _UnrolledMove, start=start)

    def build(answers: Answers) -> MakeMove:
        meant = asked.build(answers)
        return replace(old, who=meant.who, move=meant.move)

    return CorrectionForm(asked.fields, build)


def _roll(rolls: GameRolls, then: Decider, old: MakeRoll, move: str | None) -> CorrectionForm:
    table, rules = cast("Table", then.table), cast("Rules", then.rules)
    start = _Terms(
        who=old.who,
        move=move,
        option=old.option,
        difficulty=old.difficulty,
        foe=old.foe,
        damage=given(old.damage, rolls.attacks.usual(rules)) if rolls.attacks else None,
        aim=old.aim,
    )
    asked = _terms_fields(rolls, partial(then.context, always_one), start)
    modifier = _modifier_field(old.bonus, old.reason)
    names = [die.name for die in rolls.scoring(rules, Numbers(0)).dice if die.name]
    order = f"{', then '.join(names)}." if names else "The faces, with spaces."
    dice = Field("Dice", " ".join(map(str, old.faces or ())), order)
    tokenless = Field("Tokenless", NO_YES[old.tokenless], "Does it move no tokens?", NO_YES)
    stakes = Field("Stakes", old.text, "What was at stake?", multiline="\n" in old.text)

    advantage = _advantage_field(old.advantage)
    roller = cast("Character | None", table.holder(Owner(character=old.who)))
    extras = {
        Field(
            f"{extra.name} {extra.modifier:+d}",
            NO_YES[extra.id in old.extras],
            "Did it count?",
            NO_YES,
        ): extra
        for extra in (rolls.extras(roller) if roller else ())
    }

    def build(answers: Answers) -> MakeRoll:
        terms, (bonus, reason) = asked.build(answers), read_modifier(answers[modifier])
        sheet, at_foe = sheet_in(table, terms.who or old.who), terms.foe is not None
        own = rolls.modifier(rules, table, sheet, terms.option, at_foe=at_foe, hold=old.hold)
        chosen = [extra for field, extra in extras.items() if answers.yes(field)]
        given_now = bonus + sum(extra.modifier for extra in chosen)
        side = _SIDES.get(answers[advantage], 0)
        numbers = Numbers(own + given_now, terms.difficulty, given_now, side, terms.move or "")
        scoring = cast("Game", then.game).rolls.for_move(numbers.move).scoring(rules, numbers)
        faces = typed_faces(answers[dice], scoring.dice)
        roll = rolls.command_type(at_foe=at_foe)(
            who=sheet.id,
            faces=faces,
            own_dice=old.own_dice and faces == old.faces,
            bonus=bonus,
            reason=reason,
            same_step=old.same_step,
            option=terms.option,
            difficulty=terms.difficulty,
            foe=terms.foe,
            aim=terms.aim,
            untargeted=not at_foe and table.call is not None,
            damage=terms.damage,
            tokenless=answers.yes(tokenless),
            hold=old.hold,
            advantage=side,
            extras=tuple(extra.id for extra in chosen),
            text=answers[stakes],
        )
        return MakeMove.rolled_as(roll, terms.move) if terms.move else roll

    fields = [*asked.fields, modifier, *extras, *([advantage] if rolls.has_advantage else []), dice]
    return CorrectionForm([*fields, *([tokenless] if rolls.has_tokens else []), stakes], build)


def _adjustment(rolls: GameRolls, old: Adjust) -> CorrectionForm:
    modifier = _modifier_field(old.bonus, old.text)
    added = Field("Added dice", " ".join(map(str, old.faces)), "The faces of any that it added.")

    def build(answers: Answers) -> Adjust:
        bonus, reason = read_modifier(answers[modifier])
        faces = (whole_number(face, "a die's face", -LARGEST) for face in answers[added].split())
        return replace(old, bonus=bonus, faces=tuple(faces), text=reason)

    return CorrectionForm([modifier, added] if rolls.dice_count is None else [modifier], build)


def _overruling(rolls: GameRolls, old: Overrule) -> CorrectionForm:
    names = {each.label.capitalize(): name for name, each in rolls.outcomes.items()}
    was = next((label for label, name in names.items() if name == old.outcome), "")
    outcome = Field("Outcome", was, "Which was meant?", [*names])
    return CorrectionForm([outcome], lambda answers: replace(old, outcome=names[answers[outcome]]))
