"""What an assistant may send as the GM.

Every rule is classed, by its kind: here if all games have it, and otherwise in its game's
`assistant_rights`. A rule that is not classed is refused.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import NOTES, Entry
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import MAKES_A_CHARACTER, Rule
from apocrypha_tui.features.history.rules.correcting import EntryCommand
from apocrypha_tui.features.requests.rules.programs import Program
from apocrypha_tui.features.requests.rules.requests import how_to_withdraw
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

HOW_A_PAUSE_ENDS = 'They press p at their seat, or send "resume" by the app or by "run"'
_IN_A_PAUSE = (*NOTES, "card_add")
"""The rules that move nothing on, with which it can write down what the table agrees."""
_FACE_FIELDS = ("faces", "face")


class Right(NamedTuple):
    level: Literal["free", "final", "mends", "trust", "never"]
    instead: str = ""
    """For a rule that is refused, what to do in its place."""
    if_seated: Literal["same", "refused", "asks"] = "same"
    """What becomes of it when the character that it concerns has a player with a seat."""


FREE = Right("free")
FINAL = Right("final")
"""It throws dice, or settles what they did, so it can be sent but never taken back."""
ROLLS = Right("final", 'send "call" with their name, and use "wait" until they roll', "refused")
SPENDS = Right("final", "tell them that they can do it, and wait for their choice", "refused")
"""It amends a character's roll or wound, or costs their own points."""
ASKS = Right("free", if_seated="asks")
"""It changes who a character is, or whether they are in play."""
MENDS = Right("mends")
"""It changes an earlier entry, which must be the assistant's own and come after all dice."""
ROLL_STANDS = Right("trust", "the roll stands. Tell what comes of it")
NUMBERS_STAND = Right("trust", "numbers change only by the rules. Send what happens in the story")
_UNCLASSED = Right("trust", "ask the person who runs this table to send it")

Rights = Mapping[str, Right]


def classed(right: Right, *kinds: str) -> dict[str, Right]:
    """Each argument holds one kind or several, with spaces between them."""
    return dict.fromkeys(" ".join(kinds).split(), right)


SHARED_RIGHTS = {
    **classed(
        FREE,
        "note secret recap scene_start scene_end act_start act_end session_start session_end",
        "clock_add clock_tick clock_reveal clock_hide clock_edit clock_remove",
        "card_add card_rename card_pin card_unpin card_reveal card_hide",
        "card_close card_reopen card_give",
        "pc_secret",
        "ally_join ally_add ally_leave ally_harm ally_heal ally_edit",
        "encounter_add encounter_start encounter_remove",
        "foe_enter foe_withdraw foe_defeat foe_remove foe_copy foe_summon",
        "pause rolling deny",
    ),
    **classed(ASKS, "pc_edit pc_rename pc_bench pc_return pc_die"),
    **classed(FINAL, "dice draw oracle name spark approve"),
    **classed(MENDS, "undo redo retract reword"),
    "resume": Right("trust", f"a person ends a pause. {HOW_A_PAUSE_ENDS}"),
    "replace": Right("trust", 'if no dice were thrown since, "retract N" and send it afresh'),
    "pc_remove": Right("trust", '"pc bench" sets a character aside'),
    "card_remove": Right("trust", '"card close" or "card hide" sets a card aside'),
    "rules_reload": Right("trust", "play by the rules in force"),
    **classed(
        Right("never", 'that is outside the campaign. Use "foe add ... waiting" and "foe copy"'),
        "bestiary_save bestiary_remove",
    ),
}


def right_to(rule: Rule, rights: Rights) -> Right:
    return rights.get(rule.kind, _UNCLASSED)


def may_send(program: Program, right: Right) -> bool:
    """Whether a rule is open to it at all. `require_right` weighs one command."""
    if right.level == "never":
        return program.standing == "script"
    return right.level != "trust" or program.standing != "assistant"


def require_open(program: Program, rule: Rule, rights: Rights) -> None:
    """Comes before the words are read, since mending those would not help."""
    right = right_to(rule, rights)
    if not may_send(program, right):
        unless = "" if right.level == "never" else " without --trust"
        verb = " ".join(rule.verb)
        raise Refusal(f'An assistant cannot send "{verb}"{unless}: {right.instead}.')


def waits_for_pause(program: Program, rule: Rule, table: Table) -> bool:
    return table.paused and program.standing == "assistant" and rule.kind not in _IN_A_PAUSE


def has_faces(command: Command | None) -> bool:
    return any(getattr(command, field, None) not in (None, ()) for field in _FACE_FIELDS)


def require_right(
    program: Program, rule: Rule, rights: Rights, command: Command, context: RuleContext
) -> None:
    """Comes before the rule runs, in a context that nothing has changed."""
    require_open(program, rule, rights)
    if program.standing != "assistant":
        return
    if waits_for_pause(program, rule, context.table):
        raise Refusal(
            "The table is paused, so the story stops until a person ends the pause: "
            'use the tool "wait".'
        )
    if has_faces(command):
        raise Refusal(
            "An assistant cannot give the dice's faces without --trust: "
            "send the same command without them, and the table throws the dice."
        )
    if right_to(rule, rights) is MENDS:
        for entry in _entries_mended(rule, command, context):
            _require_mendable(program, entry, rights, context)


def minds_seats(program: Program, right: Right) -> bool:
    """Whether it matters whose character a command of this rule concerns."""
    return program.standing == "assistant" and right.if_seated != "same" and bool(program.seated)


def seated_player(program: Program, right: Right, trial: RuleContext) -> CharacterId | None:
    """The character whose player decides on a command, in place of this program.

    It takes the command's rehearsal, since the words need not say whose roll is meant.
    """
    if not minds_seats(program, right):
        return None
    helped = trial.roll.ally if trial.roll else None
    return next((who for who in trial.who if who in program.seated and who != helped), None)


def player_to_ask(program: Program, right: Right, trial: RuleContext) -> CharacterId | None:
    """`seated_player`, but it refuses a command that only that player can send."""
    who = seated_player(program, right, trial)
    if who and right.if_seated == "refused":
        raise Refusal(
            f"{trial.sheet(who).name}'s player has a seat, so that is up to them: {right.instead}."
        )
    return who


def _entries_mended(rule: Rule, command: Command, context: RuleContext) -> Iterable[Entry]:
    """The entry that it concerns, and those that would be played again after it."""
    journal = context.journal
    if not isinstance(command, EntryCommand):
        stack = journal.redoable if rule.kind == "redo" else journal.done
        return [standing.entry for standing in stack[-1:]]
    if (session := command.session or context.table.session) != context.table.session:
        exists = 0 < session < context.table.session
        return [context.services.earlier_entry(session, command.entry)] if exists else []
    entry = context.journal.entry_to_correct(command.entry)
    if entry.kind in NOTES:
        return [entry]
    later = (step.entry for step in journal.story[journal.place_of(entry.n) or 0 :])
    return [each for each in later if each.kind not in NOTES]


def _require_mendable(program: Program, entry: Entry, rights: Rights, context: RuleContext) -> None:
    right = rights.get(entry.kind, _UNCLASSED)
    for request in context.table.requests_made():
        if entry.kind == "request" and request.number == entry.n:
            raise Refusal(f"Entry {entry.n} is a request. {how_to_withdraw(request)}")
    changes_them = right.if_seated == "asks" or entry.kind == MAKES_A_CHARACTER
    if entry.roll or entry.amends or right.level == "final":
        cause = "is a roll, or a choice that is final"
    elif entry.by or entry.sender != program.name or right.level not in ("free", "mends"):
        cause = "is not the assistant's own"
    elif changes_them and any(who in program.seated for who in entry.who):
        cause = "changes a character whose player has a seat"
    else:
        return
    raise Refusal(
        f"Entry {entry.n} {cause}, so without --trust it stands, with all that led to it: "
        'play on from there, or set the record straight with "note -- TEXT".'
    )
