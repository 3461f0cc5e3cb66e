"""Another process that sends commands: a script, an assistant, or a player's terminal.

An assistant is held to the `Right` that each rule declares.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Literal, NamedTuple

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import Seat, Seen
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import RequestEntry, Trait
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import CORRECTS, UNDECLARED, Right, Rule, Rulebook
from apocrypha_tui.features.history.rules.correcting import EntryCommand
from apocrypha_tui.features.history.rules.undo import Redo
from apocrypha_tui.features.requests.rules.requests import how_to_withdraw
from apocrypha_tui.features.table.rules.context import RuleContext, Services
from apocrypha_tui.features.table.state import Table

Standing = Literal["script", "trusted assistant", "assistant"]
"""A script may send anything. `may_send` says what the other two may."""


class Program(NamedTuple):
    standing: Standing = "script"
    name: str = ""
    """What the log calls it. With none, its entries read as the GM's own."""
    ticket: str = ""
    """Saved with the entry, so that a program that gets no answer can look for it."""
    seated: Collection[CharacterId] = ()
    """The characters whose players have a seat of their own."""
    services: Callable[[Services], Services] = lambda services: services
    """Gives what its command runs with, which may be its own dice."""
    seat: Seat | None = None
    """With one, it has that player's powers in place of the GM's."""
    seen: Seen = None

    def signed(self, entry: Entry) -> Entry:
        name = "" if entry.has(Trait.ANONYMOUS) else self.name
        return entry.model_copy(update={"sender": name, "ticket": self.ticket})


_FACE_FIELDS = ("faces", "face")


def may_send(program: Program, right: Right) -> bool:
    """Whether a rule is open to it at all. `require_right` weighs one command."""
    if right.level == "never":
        return program.standing == "script"
    return right.level != "trust" or program.standing != "assistant"


def require_open(program: Program, rule: Rule) -> None:
    """Comes before the words are read, since changing those would not help."""
    right = rule.assistant
    if not may_send(program, right):
        unless = "" if right.level == "never" else " without --trust"
        verb = " ".join(rule.verb)
        raise Refusal(f'An assistant cannot send "{verb}"{unless}: {right.instead}.')


def waits_for_pause(program: Program, rule: Rule, table: Table) -> bool:
    return table.paused and program.standing == "assistant" and not rule.in_a_pause


def has_faces(command: Command | None) -> bool:
    return any(getattr(command, field, None) not in (None, ()) for field in _FACE_FIELDS)


def require_right(
    program: Program, rulebook: Rulebook, command: Command, context: RuleContext
) -> None:
    """Comes before the rule runs, in a context that nothing has changed."""
    rule = rulebook.by_type[type(command)]
    require_open(program, rule)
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
    if rule.assistant is CORRECTS:
        for entry in _entries_corrected(command, context):
            _require_correctable(program, entry, rulebook, context)


def minds_seats(program: Program, right: Right) -> bool:
    """Whether it matters whose character a command of this rule concerns."""
    return program.standing == "assistant" and right.if_seated != "same" and bool(program.seated)


def seated_player(program: Program, right: Right, trial: RuleContext) -> CharacterId | None:
    """The character whose player decides on a command, in place of this program.

    It takes the command's rehearsal, since the words need not say whose roll is meant.
    """
    if not minds_seats(program, right):
        return None
    if right.if_seated == "asks_giver":
        return next((who for who in trial.givers if who in program.seated), None)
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


def _entries_corrected(command: Command, context: RuleContext) -> Iterable[Entry]:
    """The entry that it concerns, and those that would be played again after it."""
    journal = context.journal
    if not isinstance(command, EntryCommand):
        stack = journal.redoable if isinstance(command, Redo) else journal.done
        return [standing.entry for standing in stack[-1:]]
    if (session := command.session or context.table.session) != context.table.session:
        if not 0 < session < context.table.session:
            return []
        return [context.services.earlier_session(session).standing_entry(command.entry)]
    entry = context.journal.entry_to_correct(command.entry)
    if entry.has(Trait.NOTE):
        return [entry]
    later = (step.entry for step in journal.story[journal.place_of(entry.n) or 0 :])
    return [each for each in later if not each.has(Trait.NOTE)]


def _require_correctable(
    program: Program, entry: Entry, rulebook: Rulebook, context: RuleContext
) -> None:
    rule = rulebook.of_kind(entry.kind)
    right = rule.assistant if rule else UNDECLARED
    for request in context.table.requests_made():
        if entry.is_a(RequestEntry) and request.number == entry.n:
            raise Refusal(f"Entry {entry.n} is a request. {how_to_withdraw(request)}")
    changes_them = right.if_seated == "asks" or entry.has(Trait.MAKES_CHARACTER)
    if entry.roll or entry.amends or right.level == "final":
        cause = "is a roll, or a choice that is final"
    elif entry.by or entry.sender != program.name or right.level not in ("free", "corrects"):
        cause = "is not the assistant's own"
    elif changes_them and any(who in program.seated for who in entry.who):
        cause = "changes a character whose player has a seat"
    else:
        return
    raise Refusal(
        f"Entry {entry.n} {cause}, so without --trust it stands, with all that led to it: "
        'play on from there, or set the record straight with "note -- TEXT".'
    )
