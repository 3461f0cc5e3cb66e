"""How `roll`, `call`, `overrule` and `adjust` are typed in a game, and their rulebook."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import ascii_uppercase
from typing import Generic, TypeVar

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import Named
from apocrypha_tui.core.model import CharacterId, PartId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Advantage, DieKind, Numbers
from apocrypha_tui.core.rulebook import FREE, OWN_ROLL, ROLL_STANDS, Rulebook, needs_trust
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.adversaries.rules.reading import read_aim, read_foe
from apocrypha_tui.features.moves.rules.reading import read_rolled_move
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.rolls.rules.commands import (
    MOST_BONUS,
    MOST_DAMAGE,
    Adjust,
    CallForRolls,
    MakeRoll,
    Overrule,
)
from apocrypha_tui.features.rolls.rules.game_rolls import GameRolls
from apocrypha_tui.features.rolls.rules.rolling import (
    adjust,
    call_for_rolls,
    gm_declares,
    make_roll,
    overrule,
)
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T

AnyRoll = TypeVar("AnyRoll", bound=MakeRoll)
_SEATS_CLAUSES = ("dice", "hold", "adv", "dis", "using")
_FIRM_CLAUSES = ("vs", "at", "dice")
"""The other clauses, and a signed number, give way to any name that they could be part of."""


def read_face(args: Args, die: DieKind) -> int:
    return args.number("a die's face", die.faces[0], die.faces[-1])


def read_bonus(args: Args) -> int:
    return args.number("a modifier", -MOST_BONUS, MOST_BONUS)


def read_difficulty(args: Args, presets: Mapping[str, int]) -> int:
    if args.at_number() or not presets:
        return args.number("a difficulty")
    return presets[args.choice(*presets)]


def offer_rollers(context: RuleContext[T, R, C, F], args: Args) -> None:
    """For completion: those with a roll that the sender could amend."""
    rollers = (who for who in context.party if context.table.roll_of(who.id))
    args.offer(who for who in rollers if not context.seat or who.id == context.seat.character)


def read_roller(
    context: RuleContext[T, R, C, F], args: Args, rest: Callable[[Args], object]
) -> CharacterId | None:
    """An optional name. Words that `rest` can read by themselves are not one: `reroll hope 5`."""
    offer_rollers(context, args)
    if args.at_name(context.characters) and not args.fits(rest):
        return read_character(context, args).id
    return None


def _advantage(args: Args, word: str) -> Advantage:
    return args.once("adv|dis", 1 if word == "adv" else -1)


def _existing(clauses: Mapping[str, tuple[object, str]]) -> dict[str, str]:
    return {word: usage for word, (exists, usage) in clauses.items() if exists}


class RollGrammar(Generic[T, R, C, F]):
    """A game whose released commands are typed a little differently has a subclass."""

    def __init__(self, rolls: GameRolls[T, R, C, F]) -> None:
        self.rolls = rolls
        option, count = rolls.option.upper(), rolls.dice_count
        faces = "A ..." if count is None else " ".join(ascii_uppercase[:count])
        versus = (rolls.difficulty, "[vs NUMBER|PRESET]")
        at = f"[at FOE [FOE-{option}]]" if rolls.has_aims else "[at FOE]"
        damage = rolls.attacks.word if rolls.attacks else ""
        advantage = {"adv": (rolls.has_advantage, "[adv|dis]"), "dis": (rolls.has_advantage, "")}
        self.roll_clauses = _existing(
            {
                "vs": versus,
                "at": (rolls.has_targets and not rolls.attacks, at),
                "for": (True, '[+N|-N [for "REASON"]]'),
                **advantage,
                "using": (rolls.has_extras, "[using OPTION]..."),
                "tokenless": (rolls.has_tokens, "[tokenless]"),
                "hold": (rolls.waiting_bonus, "[hold]"),
                "dice": (True, f"[dice {faces}]"),
            }
        )
        """Each one's usage, by its first word."""
        self.call_clauses = _existing(
            {
                "move": (True, "[move MOVE]"),
                "with": (rolls.common_options, f"[with {option}]"),
                "vs": versus,
                damage: (damage, f"[{damage} N]"),
                "at": (rolls.has_targets, "[at FOE]"),
                **advantage,
            }
        )

    @property
    def roll_usage(self) -> str:
        option = self.rolls.option.upper()
        using = f"[{option}]" if self.rolls.option_is_optional else option
        return " ".join(["roll WHO", using, *filter(None, self.roll_clauses.values())])

    @property
    def call_usage(self) -> str:
        return " ".join(
            ["call [WHO ...|all]", *filter(None, self.call_clauses.values()), "[off] -- STAKES"]
        )

    @property
    def adjust_usage(self) -> str:
        added = " [dice A ...]" if self.rolls.dice_count is None else ""
        return f"adjust WHO +N|-N{added} -- REASON"

    # The parts

    def option(self, context: RuleContext[T, R, C, F], args: Args, who: C | None) -> PartId:
        what = self.rolls.option
        if who and not self.rolls.common_options:
            what = f"{what} of {who.name}"
        return args.pick(what, self.rolls.options(context.table, who)).id

    def faces(self, context: RuleContext[T, R, C, F], args: Args) -> tuple[int, ...]:
        """Of a pool, as many as come. Its size is checked once all the terms are known."""
        dice = self.rolls.scoring(context.rules, Numbers(0)).dice
        if self.rolls.dice_count is not None:
            return tuple(read_face(args, die) for die in dice)
        lowest, highest = min(die.lowest for die in dice), max(die.faces[-1] for die in dice)
        any_die = DieKind("", highest - lowest + 1, lowest=lowest)
        faces = [read_face(args, any_die)]
        while args.at_number() and (lowest < 0 or not args.at_signed_number()):
            faces.append(read_face(args, any_die))
        return tuple(faces)

    def _further_face(
        self, context: RuleContext[T, R, C, F], args: Args, command: MakeRoll
    ) -> tuple[int, ...]:
        """That of the die which `adv` or `dis` adds. With a sign, it could be a modifier."""
        if not (self.rolls.has_advantage and args.at_number()):
            return ()
        die = self.rolls.scoring(context.rules, Numbers(0, advantage=1)).dice[-1]
        call = context.table.call
        expected = (
            command.advantage or (call and call.advantage) or args.following().at("adv", "dis")
        )
        is_modifier = args.at_signed_number() and not (expected and die.lowest < 0)
        return () if is_modifier else (read_face(args, die),)

    def extra(self, context: RuleContext[T, R, C, F], args: Args, who: C) -> PartId:
        if not (extras := self.rolls.extras(who)):
            raise Refusal(f"Nothing on {who.name}'s sheet has a modifier.")
        return args.pick(f"option of {who.name}", extras).id

    def damage(self, context: RuleContext[T, R, C, F], args: Args) -> int:
        assert self.rolls.attacks
        return args.number(f"the {self.rolls.attacks.track(context.rules)}", 0, MOST_DAMAGE)

    def versus(self, context: RuleContext[T, R, C, F], args: Args) -> int:
        assert self.rolls.difficulty
        return args.once("vs", read_difficulty(args, self.rolls.difficulty.presets(context.rules)))

    # roll

    def roll(self, context: RuleContext[T, R, C, F], args: Args) -> MakeRoll:
        who = read_character(context, args)
        options, option = self.rolls.options(context.table, who), None
        if not self.rolls.option_is_optional or self._at_part(context, args, options):
            option = self.option(context, args, who)
        command = self.rolls.roll_type(who=who.id, option=option)
        return self.finished(args, self.clauses(context, args, command))

    def clauses(self, context: RuleContext[T, R, C, F], args: Args, command: AnyRoll) -> AnyRoll:
        """They come in any order, and one that says the same may come again."""
        while self._at_clause(context, args):
            command = self.clause(context, args, command)
        return command

    def finished(self, args: Args, command: AnyRoll) -> AnyRoll:
        if command.reason and not command.bonus:
            args.fail('"for" gives the reason for a modifier, such as: +1 for "a rope"')
        return command

    def _at_firm_clause(self, args: Args) -> bool:
        return args.at(*(word for word in _FIRM_CLAUSES if word in self.roll_clauses))

    def at_word(self, context: RuleContext[T, R, C, F], args: Args) -> bool:
        """Whether a clause's first word comes next. A player is offered only their own."""
        if context.seat and not args.more:
            return args.at(*(word for word in _SEATS_CLAUSES if word in self.roll_clauses))
        return args.at(*self.roll_clauses)

    def _at_clause(self, context: RuleContext[T, R, C, F], args: Args) -> bool:
        at_one = self.at_word(context, args) or args.at_signed_number()
        return at_one and (self._at_firm_clause(args) or not args.within_name)

    def _at_part(
        self, context: RuleContext[T, R, C, F], args: Args, parts: Sequence[Named]
    ) -> bool:
        """Whether the name of one of these comes next, where it could be left out."""
        args.offer(parts)
        if not args.more or self._at_firm_clause(args):
            return False
        return args.at_name(parts) or not self._at_clause(context, args)

    def clause(self, context: RuleContext[T, R, C, F], args: Args, command: AnyRoll) -> AnyRoll:
        if args.at_signed_number():
            return replace(command, bonus=args.once("+N", read_bonus(args)))
        match word := args.choice(*self.roll_clauses):
            case "dice":
                faces = self.faces(context, args) + self._further_face(context, args, command)
                return replace(command, faces=args.once(word, faces))
            case "adv" | "dis":
                return replace(command, advantage=_advantage(args, word))
            case "using":
                extra = self.extra(context, args, context.character(command.who))
                return replace(command, extras=(*dict.fromkeys((*command.extras, extra)),))
            case "for":
                return replace(command, reason=args.once(word, self.reason(args)))
            case "tokenless":
                return replace(command, tokenless=True)
            case "hold":
                return replace(command, hold=True)
        if context.seat:
            raise gm_declares(self.rolls)
        if word == "vs":
            return replace(command, difficulty=self.versus(context, args))
        return self._target(context, args, command)

    def reason(self, args: Args) -> str:
        return one_line(args.word("the reason"))

    def _target(self, context: RuleContext[T, R, C, F], args: Args, command: AnyRoll) -> AnyRoll:
        foe = read_foe(context, args)
        command = replace(command, foe=args.once("at", foe.id))
        at_moves_word = args.more and args.at("with") and not args.at_name(foe.parts)
        if self.rolls.has_aims and not at_moves_word and self._at_part(context, args, foe.parts):
            aim = read_aim(args, foe)
            if command.aim not in ("", aim):
                args.repeated("at")
            command = replace(command, aim=aim)
        return command

    # call

    def call_words(self, context: RuleContext[T, R, C, F]) -> list[str]:
        """In a campaign with no moves, `move` may be the name of a skill."""
        return [word for word in self.call_clauses if word != "move" or context.rules.moves]

    def call(self, context: RuleContext[T, R, C, F], args: Args) -> CallForRolls:
        if args.flag("off"):
            return self.rolls.call_type(off=True)
        command = self.rolls.call_type(everyone=bool(args.flag("all")))
        words = self.call_words(context)
        while not command.everyone and args.wants(
            (who for who in context.party if who.id not in command.who), before=words
        ):
            if args.at("off", "all"):
                args.fail('"off" and "all" come straight after "call", with no names')
            command = replace(command, who=(*command.who, read_character(context, args).id))
        while word := args.flag(*words):
            command = self.call_clause(context, args, command, word)
        return command

    def call_clause(
        self, context: RuleContext[T, R, C, F], args: Args, command: CallForRolls, word: str
    ) -> CallForRolls:
        """What follows one of the words of `call_clauses`."""
        match word:
            case "move":
                return replace(command, move=args.once(word, read_rolled_move(context, args)))
            case "with":
                return replace(command, option=args.once(word, self.option(context, args, None)))
            case "vs":
                return replace(command, difficulty=self.versus(context, args))
            case "at":
                return replace(command, foe=args.once(word, read_foe(context, args).id))
            case "adv" | "dis":
                return replace(command, advantage=_advantage(args, word))
        return replace(command, damage=args.once(word, self.damage(context, args)))

    # overrule and adjust

    def outcome(self, args: Args) -> str:
        return args.choice(*self.rolls.every_outcome)

    def overrule(self, context: RuleContext[T, R, C, F], args: Args) -> Overrule:
        who = read_roller(context, args, self.outcome)
        return Overrule(who=who, outcome=self.outcome(args))

    def adjust(self, context: RuleContext[T, R, C, F], args: Args) -> Adjust:
        command = Adjust(who=read_character(context, args).id, bonus=read_bonus(args))
        roll = context.table.roll_of(command.who)
        rolls = self.rolls.for_move(roll.numbers.move) if roll else self.rolls
        if rolls.dice_count is None and args.flag("dice"):
            return replace(command, faces=RollGrammar(rolls).faces(context, args))
        return command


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
        assistant=OWN_ROLL,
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
        telltale="|".join(map(re.escape, rolls.outcomes)),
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
