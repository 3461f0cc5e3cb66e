"""What the briefing quotes from the log: secret notes, the oracle, and the last scene's words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.notes import SecretNote
from apocrypha_tui.features.history.views.sessions import Sessions
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.features.table.state import Journal

_MOST_SESSIONS_READ = 6


class Latest(NamedTuple):
    entries: Sequence[Entry]
    """Oldest first."""
    has_earlier: bool


def secret_notes(folder: Sessions, read: Sequence[Journal], most: int) -> Latest:
    """`read` are the latest sessions. An earlier one is read only if it holds such a note."""
    notes = [entry for journal in read for entry in _secret_notes_in(journal)]
    earlier = (n for n in reversed(folder.sessions()) if n < read[0].opening.session)
    for count, number in enumerate(n for n in earlier if folder.may_hold(n, SecretNote)):
        if len(notes) >= most or count == _MOST_SESSIONS_READ:
            return Latest(notes[-most:], has_earlier=True)
        with suppress(Refusal):
            notes[:0] = _secret_notes_in(folder.journal(number))
    return Latest(notes[-most:], len(notes) > most)


def _secret_notes_in(journal: Journal) -> Iterator[Entry]:
    for entry in journal.standing():
        if entry.is_a(SecretNote) and not SecretNote.model_validate(entry.command or {}).card_edit:
            yield entry


def oracle_answers(read: Sequence[Journal], most: int) -> Latest:
    entries = (entry for journal in read for entry in journal.standing())
    answers = [entry for entry in entries if entry.drawn and entry.drawn.what == "answer"]
    return Latest(answers[-most:], len(answers) > most)


def last_words(read: Sequence[Journal], most: int) -> Latest:
    """The end of the latest scene in which anything was said, with the rolls among its words."""
    lines: list[Entry] = []
    has_earlier = False
    for entry in (entry for journal in reversed(read) for entry in journal.latest_first()):
        if entry.is_a(StartScene) and lines:
            break
        if len(lines) < most and (entry.speaker or (entry.roll and lines)):
            lines.insert(0, entry)
        elif has_earlier := bool(entry.speaker):
            break
    return Latest([*dropwhile(lambda entry: not entry.speaker, lines)], has_earlier)
