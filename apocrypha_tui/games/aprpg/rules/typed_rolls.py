"""`attack`, and the ways in which APRPG's rolls and calls are typed differently from the usual."""

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.model import PartId, replace
from apocrypha_tui.core.rulebook import OWN_ROLL
from apocrypha_tui.features.adversaries.rules.reading import read_foe
from apocrypha_tui.features.moves.rules.commands import move_book
from apocrypha_tui.features.party.rules.reading import read_character, read_several, whole_party
from apocrypha_tui.features.rolls.rules.commands import CallForRolls, Overrule
from apocrypha_tui.features.rolls.rules.grammar import AnyRoll, RollGrammar, read_bonus, roll_book
from apocrypha_tui.features.rolls.rules.rolling import make_roll
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.rolls import ROLLS, Attack
from apocrypha_tui.games.aprpg.rules.skills import read_skill
from apocrypha_tui.games.aprpg.rules.state import (
    FIVE_SKILLS,
    Adventurer,
    AprpgTable,
    Context,
    Enemy,
)

_TWO_MODIFIERS = "Two modifiers are given, and only one would count"


class _Grammar(RollGrammar[AprpgTable, AprpgRules, Adventurer, Enemy]):
    def option(self, context: Context, args: Args, who: Adventurer | None) -> PartId:
        return read_skill(context, args).id

    def reason(self, args: Args) -> str:
        return args.name("what the modifier is for")

    def clauses(self, context: Context, args: Args, command: AnyRoll) -> AnyRoll:
        """A modifier is given once only, and an attack has its Harm among them."""
        signed = False
        while True:
            if args.at_signed_number():
                if signed:
                    args.fail(_TWO_MODIFIERS)
                signed = True
            elif isinstance(command, Attack) and not context.seat and args.flag("harm"):
                command = replace(command, damage=args.once("harm", self.damage(context, args)))
                continue
            elif not self.at_word(context, args):
                return command
            command = self.clause(context, args, command)

    def attack(self, context: Context, args: Args) -> Attack:
        """Its modifier may come before its target."""
        who, skill = read_character(context, args), read_skill(context, args)
        early = read_bonus(args) if args.at_signed_number() else 0
        if not args.clause("at"):
            args.choice("at")
        command = Attack(who=who.id, option=skill.id, foe=read_foe(context, args).id)
        command = self.clauses(context, args, command)
        if early and command.bonus:
            args.fail(_TWO_MODIFIERS)
        if args.more:
            args.clause("at")
        return self.finished(args, replace(command, bonus=early or command.bonus))

    def call(self, context: Context, args: Args) -> CallForRolls:
        """A skill needs no `with`, `off` can come anywhere, and nothing is given twice."""
        command, words = self.rolls.call_type(), (*self.call_words(context), "off")

        def at_skill() -> bool:
            return args.at_name(context.table.skills) and not args.at_name(context.characters)

        # "all" is the party even beside an Allan.
        if args.flag("all"):
            command = replace(command, who=whole_party(context))
        elif args.wants(context.party, before=words) and not at_skill():
            command = replace(command, who=tuple(read_several(context, args, before=words)))
        while word := args.clause(*words) or ("with" if at_skill() else ""):
            if word == "off":
                command = replace(command, off=True)
            elif word == "with" and command.option:
                args.fail("Two skills are given, and only one would count")
            else:
                command = self.call_clause(context, args, command, word)
        return command

    def overrule(self, context: Context, args: Args) -> Overrule:
        """The name can follow the outcome."""
        if not args.at(*self.rolls.outcomes):
            return super().overrule(context, args)
        command = Overrule(outcome=self.outcome(args))
        if args.at_name(context.characters):
            return replace(command, who=read_character(context, args).id)
        return command


_GRAMMAR = _Grammar(ROLLS)
book = roll_book(_GRAMMAR, telltale="|".join(FIVE_SKILLS))
moves = move_book(_GRAMMAR)


@book.rule(
    Attack,
    " ".join(["attack WHO SKILL at FOE [harm N]", *_GRAMMAR.roll_clauses.values()]),
    "attack {pc} strong at {foe} harm 2",
    read=_GRAMMAR.attack,
    seats=True,
    assistant=OWN_ROLL,
)
def attack(context: Context, command: Attack) -> None:
    """Roll against an enemy, and exchange Harm."""
    make_roll(ROLLS, context, command)
