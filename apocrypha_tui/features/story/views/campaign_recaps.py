"""Recaps and retrospectives, from the sessions that they draw on."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.state import Rewording
from apocrypha_tui.features.history.views.sessions import Sessions
from apocrypha_tui.features.story.rules.scenes import session_to_recap
from apocrypha_tui.features.story.rules.statements import sentence
from apocrypha_tui.features.story.views.recap import edited_recap, recap, retrospective
from apocrypha_tui.features.table.state import Journal, Table


def recap_text(folder: Sessions, table: Table, session: int | None = None) -> str:
    """The recap of a session, as edited if it was. `table` is the campaign's latest."""
    number, after = session_to_recap(table) if session is None else session, None
    if 0 < number < table.session:
        with suppress(Refusal):
            after = folder.journal(number + 1)
    try:
        journal = folder.journal(number)
    except Refusal:
        if after and (edited := edited_recap(folder.game, after, number, table)):
            return edited
        raise
    return recap_of(folder, table, journal, after)


def recap_of(folder: Sessions, table: Table, journal: Journal, after: Journal | None) -> str:
    """The same, for whoever has read the session and the one `after` it, which may edit it."""
    game, number = folder.game, journal.opening.session
    edited = edited_recap(game, after, number, table) if after else ""
    if edited := edited or edited_recap(game, journal, number, table):
        return _with_corrected_words(edited, journal, table.rewordings)
    return recap(game, journal, folder.rules(journal.table), table)


def _with_corrected_words(recap: str, journal: Journal, rewordings: Sequence[Rewording]) -> str:
    """An edited recap begins as a copy, so it may quote words that have been corrected since."""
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
    """Every text that each corrected entry has had."""
    yield from ((r.n, r.was) for r in rewordings if r.session == journal.opening.session)
    for _, revision in journal.corrections():
        if not (revision.session or revision.follows):
            forms = (*journal.entries[revision.of - 1 : revision.of], *revision.versions)
            yield from ((e.n, e.text) for e in forms if e.n == revision.of and e.public_lines)


def retrospective_text(folder: Sessions, table: Table) -> str:
    skipped: list[str] = []
    journals = folder.journals(skipped, since=table.story.act_session)
    told = retrospective(folder.game, journals, table, folder.rules)
    gap = '(A session could not be read and is left out: "apocrypha-tui check" says why.)'
    return f"{told}\n\n{gap}" if skipped else told
