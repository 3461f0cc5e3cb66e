"""The GM's three ways to correct an earlier entry: retract, replace and reword."""

import re
from typing import Annotated

from apocrypha_tui.core.bus import BaseBus
from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.decider import Decider
from apocrypha_tui.core.entry import Entry, Revision
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay import correcting
from apocrypha_tui.core.rulebook import CORRECTS, Rulebook, needs_trust
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.history.rules.rewording import (
    reword_session,
    reworded_journal,
    reworded_table,
    with_trail,
    words_of,
)
from apocrypha_tui.features.history.state import Rewording
from apocrypha_tui.features.story.rules.speech import reworded
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Journal

book = Rulebook("Corrections")
_ADDRESS = r"(?:([0-9]{1,9})\.)?([0-9]{1,9})"


def _read_entry(_: RuleContext, args: Args) -> int:
    """In `3.12`, the 3 goes into the field `session`."""
    typed = args.word("the entry's number")
    if not (match := re.fullmatch(_ADDRESS, plain_number(typed))):
        args.fail(f'Expected an entry\'s number, such as 12 or 3.12, not "{shorten(typed)}"')
    if match[1]:
        args.fields["session"] = int(match[1])
    return int(match[2])


class EntryCommand(Command):
    entry: Annotated[int, Reads(_read_entry)]
    """Its `n` in the log."""
    session: int | None = None
    """None is the open session."""


def _live(context: RuleContext) -> Decider:
    """Today's bus. A command that is read or run at an earlier table has none."""
    if not isinstance(context.engine, BaseBus):
        raise Refusal("A correction cannot take the place of an entry.")
    return context.engine


def _earlier_session(context: RuleContext, command: EntryCommand) -> int | None:
    session, now = command.session, context.table.session
    if session is not None and not 1 <= session <= now:
        raise Refusal(f"There is no session {session}: this is session {now}.")
    return None if session == now else session


def _entry_in(context: RuleContext, session: int | None, n: int) -> tuple[Journal, Entry]:
    if session is None:
        return context.journal, context.journal.entry_to_correct(n)
    journal = context.services.earlier_session(session)
    return journal, journal.standing_entry(n)


def _reword_in_place(context: RuleContext, own: Journal, entry: Entry, text: str) -> None:
    """For an entry whose rule cannot be run again. With no text, it is retracted."""
    table, session = context.table, own.opening.session
    rewording = Rewording(session=session, n=entry.n, was=words_of(entry), text=text)
    if is_earlier := session != table.session:
        rewording = with_trail(rewording, own, context.services.earlier_session, table.session)
    today = reworded_journal(context.journal, table.rewordings)
    _, versions, places = reword_session(today, rewording)
    context.table = reworded_table(table, places, rewording)
    if is_earlier:
        context.table = replace(context.table, rewordings=(*table.rewordings, rewording))
    context.revision = Revision(
        of=entry.n, session=session if is_earlier else None, versions=versions
    )


class Retract(EntryCommand):
    pass


@book.rule(
    Retract,
    "retract [SESSION.]N",
    "note -- A slip\nretract {last}",
    aside=True,
    assistant=CORRECTS,
    traits=Trait.OUTSIDE_STORY,
)
def retract(context: RuleContext, command: Retract) -> None:
    """Take an entry out, and play the later ones again. In an earlier session: only notes
    and what was said."""
    if (session := _earlier_session(context, command)) is None:
        correcting.correct(_live(context), context, command.entry, None)
        return
    own, entry = _entry_in(context, session, command.entry)
    if entry.has(Trait.SHOWS_PICTURE):
        raise Refusal('That picture is of an earlier session: "picture withdraw" takes it back.')
    if not entry.has(Trait.NOTE):
        raise Refusal('Only a note can be retracted from an earlier session: "reword" its text.')
    context.say_to_gm(f"Retracted entry {session}.{entry.n}: {entry.lines[0]}")
    _reword_in_place(context, own, entry, "")


class Replace(Command):
    entry: int
    command: SavedCommand
    """What takes its place. The text of this command is that one's."""


def _read_replace(context: RuleContext, args: Args) -> Replace:
    entry = _read_entry(context, args)
    if args.fields.get("session") not in (None, context.table.session):
        raise Refusal('Only an entry of this session can be replaced: "reword" reaches the others.')
    args.choice("with")
    return Replace(entry=entry, command=correcting.read_in_place_of(_live(context), entry, args))


@book.rule(
    Replace,
    "replace N with COMMAND",
    "clock add Dawn 6\nreplace {last} with clock add Dusk 4",
    read=_read_replace,
    aside=True,
    assistant=needs_trust('if no dice were thrown since, "retract N" and send it afresh'),
    traits=Trait.OUTSIDE_STORY,
)
def replace_entry(context: RuleContext, command: Replace) -> None:
    """Put another command in an entry's place. A roll keeps its faces unless others are given."""
    correcting.correct(
        _live(context), context, command.entry, replace(command.command, text=command.text)
    )
    context.text = ""


class Reword(EntryCommand):
    pass


@book.rule(
    Reword,
    "reword [SESSION.]N -- TEXT",
    "note -- The fery is gone.\nreword {last} -- The ferry is gone.",
    aside=True,
    assistant=CORRECTS,
    traits=Trait.OUTSIDE_STORY,
)
def reword(context: RuleContext, command: Reword) -> None:
    """Correct the free text of any entry, in any session."""
    text, session = context.needs_text("the new words"), _earlier_session(context, command)
    own, entry = _entry_in(context, session, command.entry)
    context.say_to_gm(f"Reworded entry {f'{session}.' if session else ''}{entry.n}")
    text = reworded(context, entry, text)
    if words_of(entry) == text:
        raise Refusal(f"Entry {entry.n} has those words already.")
    if entry.has(Trait.ANONYMOUS):
        raise Refusal("A pause is logged without words, so that nobody can tell who asked.")
    context.text = ""
    # The start of a session is not run again, since that would begin another.
    runs_again = entry.command is not None and not (
        entry.has(Trait.NOTE) or entry.has(Trait.STARTS_SESSION)
    )
    if session is None and runs_again:
        correcting.reword(_live(context), context, entry, text)
    else:
        _reword_in_place(context, own, entry, text)
