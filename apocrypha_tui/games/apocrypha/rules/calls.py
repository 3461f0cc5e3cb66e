"""The GM's call for rolls, and the terms on which a roll is made."""

from typing import NamedTuple

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId, FoeId
from apocrypha_tui.core.model import Count, given, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.adversaries.rules.reading import read_foe
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, Context, Hero

book = Rulebook("Rolls")


class Terms(NamedTuple):
    difficulty: int
    foe: Adversary | None


def read_versus(rules: ApocryphaRules, args: Args) -> int:
    """A roll's difficulty, as a number or a preset."""
    if args.at_number():
        return args.number("a difficulty")
    presets = rules.difficulty.presets
    return presets[args.choice(*presets)]


def own_terms(context: Context, difficulty: int | None, target: FoeId | None) -> Terms:
    """A difficulty left out is the target's, or the usual one."""
    foe = None if target is None else context.opponent(target)
    return Terms(given(difficulty, foe.difficulty if foe else context.rules.difficulty.usual), foe)


def called_foe(context: Context, call: Call) -> Adversary | None:
    """The call's target, while it is in play."""
    return next((f for f in context.foes if f.id == call.target and f.status == "in_play"), None)


def seat_terms(context: Context, who: Hero) -> Terms:
    """What the GM has declared for this player's roll."""
    standing, call = context.table.call, context.call_for(who.id)
    if standing and any(result.who == who.id for result in standing.results):
        raise Refusal("You have already rolled for this call: wait until the GM calls again.")
    if standing and call is None:
        raise Refusal(f"The GM has called on others, not on {who.name}: ask for a roll.")
    if call is None or call.difficulty is None:
        raise Refusal("The GM has not declared a difficulty yet: ask for one.")
    foe = called_foe(context, call)
    if call.target is not None and foe is None:
        raise Refusal("The declared target is out of play: ask the GM to declare again.")
    return Terms(call.difficulty, foe)


def call_terms(difficulty: int | None, target: str) -> str:
    return f"against {difficulty}, at {target}" if target else f"against {difficulty}"


class CallForRoll(Command):
    who: tuple[CharacterId, ...] = ()
    """With nobody named, it is for whoever rolls from a seat."""
    everyone: bool = False
    """It names all who are in play."""
    difficulty: Count | None = None
    foe: FoeId | None = None
    off: bool = False
    """Withdraw the call instead."""


def _read_call(context: Context, args: Args) -> CallForRoll:
    if args.flag("off"):
        return CallForRoll(off=True)
    command = CallForRoll(everyone=bool(args.flag("all")))
    while not command.everyone and args.wants(
        (who for who in context.party if who.id not in command.who), before=("vs", "at")
    ):
        if args.at("off", "all"):
            args.fail('"off" and "all" come straight after "call", with no names')
        command = replace(command, who=(*command.who, read_character(context, args).id))
    while clause := args.flag("vs", "at"):
        if clause == "vs":
            difficulty = args.once(clause, read_versus(context.rules, args))
            command = replace(command, difficulty=difficulty)
        else:
            command = replace(command, foe=args.once(clause, read_foe(context, args).id))
    return command


@book.rule(
    CallForRoll,
    "call [WHO ...|all] [vs NUMBER|PRESET] [at FOE] [off] -- STAKES",
    "call all vs hard -- Or the bridge takes them.",
    read=_read_call,
    aside=True,
    assistant=FREE,
)
def call(context: Context, command: CallForRoll) -> None:
    """Call for one roll from each, on these terms. With no names, it is for the players' seats."""
    if command.off:
        context.table = replace(context.table, call=None)
        context.say("The GM withdraws the call")
        return
    if command.everyone and not context.party:
        raise Refusal("Nobody is in play: make a character first.")
    named = [who.id for who in context.party] if command.everyone else dict.fromkeys(command.who)
    called = [context.character(who) for who in named]
    difficulty, foe = own_terms(context, command.difficulty, command.foe)
    context.command = replace(command, difficulty=difficulty)
    declared = Call(who=(*named,), difficulty=difficulty, target=command.foe, stakes=context.text)
    context.table = replace(context.table, call=declared)
    asked = f"on {listing(who.name for who in called)} to roll" if called else "for a roll"
    context.say(f"The GM calls {asked} {call_terms(difficulty, foe.name if foe else '')}")
