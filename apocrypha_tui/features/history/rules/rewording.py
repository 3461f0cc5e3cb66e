"""Putting new words in the place of an entry's free text, where no rule can be run again.

That is so for an entry of an earlier session, and for one that has no recorded command.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from apocrypha_tui.core.changes import Change
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.facts import Highlight
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.history.state import Rewording
from apocrypha_tui.features.story.rules.scenes import EditRecap
from apocrypha_tui.features.story.rules.statements import sentence
from apocrypha_tui.features.table.state import Journal, Table

_T = TypeVar("_T", bound=Table)
_NOT_PROSE = ("name", "stable_id", "status", "kind", "rewordings", "copies", "house", "last_roll")


def words_of(entry: Entry) -> str:
    """An entry's free text. An amended recap is on the table, and is not repeated in the log."""
    if not entry.is_a(EditRecap):
        return entry.text
    return next((str(c.get("after", "")) for c in entry.changes if c["path"] == "story.recap"), "")


def rewording_of(session: int, entry: Entry, text: str) -> Rewording:
    """With no text, it retracts the entry."""
    rewording = Rewording(session=session, n=entry.n, was=words_of(entry), text=text)
    kept = bool(rewording.was) and _changes(entry.changes, rewording) != entry.changes
    return replace(rewording, kept=kept)


def _value(value: object, rewording: Rewording) -> object:
    """Plain data, with the new words wherever the old were all of a text, or ended one."""
    if isinstance(value, dict):
        return {k: v if k in _NOT_PROSE else _value(v, rewording) for k, v in value.items()}
    if isinstance(value, list):
        return [_value(item, rewording) for item in value]
    was = rewording.was
    if isinstance(value, str) and (value == was or value.endswith(f": {was}")):
        return value.removesuffix(was) + rewording.text
    return value


def _changes(changes: Iterable[Change], rewording: Rewording) -> tuple[Change, ...]:
    def reworded(change: Change) -> Change:
        path = change["path"].split(".")
        if path[0] in _NOT_PROSE or path[-1] in _NOT_PROSE:
            return change
        new = Change(path=change["path"])
        if "before" in change:
            new["before"] = _value(change["before"], rewording)
        if "after" in change:
            new["after"] = _value(change["after"], rewording)
        return new

    return tuple(map(reworded, changes))


def _line(line: str, rewording: Rewording) -> str:
    """A receipt quotes an earlier text after a colon or in brackets, perhaps shortened."""
    was, text = one_line(rewording.was), one_line(rewording.text)
    for length in (60, 120, max(len(was), len(text))):
        for form in (": {}", "({})"):
            if line.endswith(quoted := form.format(shorten(was, length))):
                return line.removesuffix(quoted) + form.format(shorten(text, length))
    return line


def _highlight(told: Highlight, rewording: Rewording) -> Highlight:
    was = one_line(rewording.was)
    if was and told.words == was:
        return replace(told, words=rewording.text)
    return replace(told, deed=rewording.text) if not told.subject and told.deed == was else told


def reworded_entry(entry: Entry, session: int, rewording: Rewording) -> Entry:
    """The entry itself, or a later one that quotes what it left on the table."""
    place, own = (session, entry.n), (rewording.session, rewording.n)
    if not rewording.text or place < own or not (place == own or rewording.kept):
        return entry
    has_them = not entry.is_a(EditRecap) and (place == own or entry.text == rewording.was)
    new = replace(
        entry,
        text=rewording.text if has_them else entry.text,
        highlights=tuple(_highlight(told, rewording) for told in entry.highlights),
    )
    if not rewording.kept:
        return new
    players = entry.players
    revision = entry.revision and replace(
        entry.revision,
        versions=tuple(reworded_entry(v, session, rewording) for v in entry.revision.versions),
    )
    return replace(
        new,
        lines=tuple(_line(line, rewording) for line in entry.lines),
        players=players if players == "same" else tuple(_line(x, rewording) for x in players),
        changes=_changes(entry.changes, rewording),
        revision=revision,
    )


def reworded_table(table: _T, rewording: Rewording) -> _T:
    if not rewording.kept:
        return table
    return table.model_validate(_value(table.plain(), rewording))


def concerns(rewording: Rewording, session: int) -> bool:
    return session == rewording.session or (rewording.kept and session > rewording.session)


def reworded_journal(journal: Journal, rewordings: Sequence[Rewording]) -> Journal:
    """A session for reading, as later sessions have corrected it."""
    session, opening, entries = journal.opening.session, journal.opening, journal.entries
    own = [rewording for rewording in rewordings if concerns(rewording, session)]
    if not own:
        return journal
    for rewording in own:
        if session > rewording.session:
            opening = reworded_table(opening, rewording)
        entries = [_with_versions(entry, session, rewording) for entry in entries]
    corrected = Journal(opening, entries)
    corrected.corrected_later = {each.n for each in own if each.session == session}
    for rewording in own:
        if not rewording.text:
            corrected.strike(rewording.n)
    return corrected


def with_corrected_words(recap: str, journal: Journal, rewordings: Sequence[Rewording]) -> str:
    """An amended recap begins as a copy, so it may quote words that have been mended since."""
    told = {entry.n: entry.text for entry in journal.standing() if entry.public_lines}
    for n, was in _earlier_words(journal, rewordings):
        if not was or was in told.values():
            continue
        new = sentence(told[n]) if told.get(n) else ""
        if sentence(was) in new and new in recap:
            continue
        # Only as a whole sentence, so that a short text cannot match within another.
        quoted = re.compile(rf"(?:^|(?<=[.!?…:”] )){re.escape(sentence(was))}(?: |$)", re.MULTILINE)
        parts = quoted.split(recap)
        if parts[1:]:
            recap = re.sub(r"(?m) +$", "", (f"{new} " if new else "").join(parts)).strip()
    return recap


def _earlier_words(journal: Journal, rewordings: Sequence[Rewording]) -> Iterator[tuple[int, str]]:
    """Every text that each mended entry has had."""
    yield from ((r.n, r.was) for r in rewordings if r.session == journal.opening.session)
    for _, revision in journal.corrections():
        if not (revision.session or revision.follows):
            forms = (*journal.entries[revision.of - 1 : revision.of], *revision.versions)
            yield from ((e.n, e.text) for e in forms if e.n == revision.of and e.public_lines)


def _with_versions(entry: Entry, session: int, rewording: Rewording) -> Entry:
    """A correction made in the entry's own session holds a version of it too."""
    if entry.revision and not rewording.kept:
        versions = tuple(reworded_entry(v, session, rewording) for v in entry.revision.versions)
        entry = replace(entry, revision=replace(entry.revision, versions=versions))
    return reworded_entry(entry, session, rewording)
