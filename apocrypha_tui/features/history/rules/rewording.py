"""Giving an entry new words where its rule cannot be run again.

That is so for an entry of an earlier session, and for one that records no command. The new words
go wherever `trail.py` finds the old on the table, and into each `Quote` of such a place.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.trail import (
    Places,
    as_path,
    follow,
    is_within,
    prose_in,
    with_text,
)
from apocrypha_tui.features.history.state import Kept, Rewording
from apocrypha_tui.features.story.rules.scenes import EditRecap
from apocrypha_tui.features.table.state import Journal, Table

_T = TypeVar("_T", bound=Table)


def words_of(entry: Entry) -> str:
    """An entry's free text. An edited recap is on the table, and is not repeated in the log."""
    if not entry.is_a(EditRecap):
        return entry.text
    return next((str(c.get("after", "")) for c in entry.changes if c["path"] == "story.recap"), "")


class Reworded(NamedTuple):
    """What a rewording makes of one session."""

    at_opening: Places
    versions: tuple[Entry, ...]
    at_end: Places


def reword_session(journal: Journal, rewording: Rewording) -> Reworded:
    at_opening = places = _places_in(journal.opening, rewording)
    own = rewording.n if journal.opening.session == rewording.session else None
    versions = []
    for entry in journal.standing():
        if places or entry.n == own:
            places, new = _reword_entry(entry, rewording, places, is_source=entry.n == own)
            if new != entry:
                versions.append(new)
    return Reworded(at_opening, tuple(versions), places)


def _places_in(opening: Table, rewording: Rewording) -> Places:
    places: Places = {}
    for kept in rewording.kept_in(opening.session):
        found = {path: value for path, value in prose_in(opening.plain()) if rewording.ends(value)}
        # A new session drops some items of a list, such as requests, and the others move up.
        for outer in (path := as_path(kept.path), path[:1]):
            if within := {each: found[each] for each in found if is_within(each, outer)}:
                places |= within
                break
    return places


def _reword_entry(
    entry: Entry, rewording: Rewording, places: Places, *, is_source: bool
) -> tuple[Places, Entry]:
    """The places after an entry, and that entry with the new words."""
    has_the_text = is_source
    for quote in entry.quotes:
        if as_path(quote.of) not in places:
            continue
        if quote.is_the_text:
            has_the_text = entry.text == rewording.was
        else:
            entry = entry.requoted(quote, rewording.text)
    if has_the_text and not entry.is_a(EditRecap):
        told = (
            replace(each, words=rewording.text) if each.words and entry.text else each
            for each in entry.highlights
        )
        entry = replace(entry, text=rewording.text, highlights=tuple(told))
    places, changes = follow(
        places,
        entry.changes,
        rewording.applied_to,
        lambda new: has_the_text and rewording.ends(new),
    )
    return places, entry if changes == entry.changes else replace(entry, changes=changes)


def reworded_table(table: _T, places: Places, rewording: Rewording) -> _T:
    if not places:
        return table
    fields: object = table.plain()
    for path, value in places.items():
        fields = with_text(fields, path, value, rewording.applied_to(value))
    return table.model_validate(fields)


def with_trail(
    rewording: Rewording, own: Journal, session: Callable[[int], Journal], today: int
) -> Rewording:
    """The same, saying where each later session's opening table has the text.

    `own` is the entry's session, and `session` reads those between that and `today`.
    """
    for number in range(rewording.session, today):
        try:
            journal = own if number == rewording.session else session(number)
        except Refusal:
            return replace(rewording, kept=(Kept(),))
        if not (places := reword_session(journal, rewording).at_end):
            break
        kept = (Kept(session=number + 1, path=".".join(path)) for path in places)
        rewording = replace(rewording, kept=(*rewording.kept, *kept))
    return rewording


def reworded_journal(journal: Journal, rewordings: Sequence[Rewording]) -> Journal:
    """A session for reading, as later sessions have corrected it."""
    session = journal.opening.session
    for rewording in (each for each in rewordings if each.concerns(session)):
        journal = journal.copy()
        if rewording.session == session:
            journal.corrected_later.add(rewording.n)
        if rewording.text:
            at_opening, versions, at_end = reword_session(journal, rewording)
            journal.opening = reworded_table(journal.opening, at_opening, rewording)
            journal.table = reworded_table(journal.table, at_end, rewording)
            journal.put_versions(versions)
        else:
            journal.strike(rewording.n)
    return journal
