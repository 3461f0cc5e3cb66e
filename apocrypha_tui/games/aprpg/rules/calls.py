"""The GM's call for rolls."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId, FoeId, PartId
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.adversaries.rules.reading import read_foe
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.reading import read_several, read_skill, whole_party
from apocrypha_tui.games.aprpg.rules.rolls import MOST_HARM, AttackHarm
from apocrypha_tui.games.aprpg.rules.state import AprpgTable, Context

book = Rulebook("Rolls")
_CLAUSES = ("with", "harm", "at", "off")


class CallForRolls(Command):
    who: tuple[CharacterId, ...] = ()
    """With nobody named, it is for whoever rolls from a seat."""
    skill: PartId = PartId("")
    harm: AttackHarm | None = None
    foe: FoeId | None = None
    off: bool = False


def call_terms(table: AprpgTable, rules: AprpgRules, call: Call, target: str) -> str:
    """Such as "with Strong, at Wolf, for 2 Harm". `target` is its name, while it is in play."""
    terms = [f"with {skill.name}" for skill in table.skills if skill.id == call.option]
    if target:
        terms.append(f"at {target}")
    if call.damage is not None:
        terms.append(f"for {call.damage} {rules.harm.name}")
    return ", ".join(terms)


def _read_call(context: Context, args: Args) -> CallForRolls:
    command, skills = CallForRolls(), context.table.skills

    def at_skill() -> bool:
        return args.at_name(skills) and not args.at_name(context.characters)

    # "all" is the party even beside an Allan, as in Apocrypha.
    if args.flag("all"):
        command = replace(command, who=whole_party(context))
    elif args.wants(context.party, before=_CLAUSES) and not at_skill():
        command = replace(command, who=tuple(read_several(context, args, before=_CLAUSES)))
    while True:
        clause = args.clause(*_CLAUSES)
        if clause == "harm":
            harm = args.number(f"the {context.rules.harm.name}", 0, MOST_HARM)
            command = replace(command, harm=harm)
        elif clause == "at":
            command = replace(command, foe=read_foe(context, args).id)
        elif clause == "off":
            command = replace(command, off=True)
        elif clause == "with" or at_skill():
            if command.skill:
                args.fail("Two skills are given, and only one would count")
            command = replace(command, skill=read_skill(context, args).id)
        else:
            return command


@book.rule(
    CallForRolls,
    "call [WHO ...|all] [with SKILL] [harm N] [at FOE] [off] -- STAKES",
    "call all with swift -- Or the bridge takes them.",
    read=_read_call,
    aside=True,
    assistant=FREE,
)
def call(context: Context, command: CallForRolls) -> None:
    """Call for one roll from each of them, on these terms. `off` withdraws the call."""
    if command.off:
        if context.table.call is None:
            raise Refusal("No call is waiting.")
        context.table = replace(context.table, call=None)
        context.say("The GM withdraws the call")
        return
    called = [context.character(who) for who in dict.fromkeys(command.who)]
    target = "" if command.foe is None else context.opponent(command.foe).name
    declared = Call(
        who=tuple(who.id for who in called),
        option=context.table.skill(command.skill).id if command.skill else PartId(""),
        damage=command.harm,
        target=command.foe,
        stakes=context.text,
    )
    context.table = replace(context.table, call=declared)
    asked = f"on {listing(who.name for who in called)} to roll" if called else "for a roll"
    terms = call_terms(context.table, context.rules, declared, target)
    context.say(f"The GM calls {asked} {terms}".rstrip())
