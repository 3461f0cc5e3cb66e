"""Recaps and retrospectives, from the sessions that they draw on."""

from contextlib import suppress

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.rewording import with_corrected_words
from apocrypha_tui.features.history.views.sessions import Sessions
from apocrypha_tui.features.story.rules.scenes import session_to_recap
from apocrypha_tui.features.story.views.recap import edited_recap, recap, retrospective
from apocrypha_tui.features.table.state import Journal, Table


def recap_text(folder: Sessions, table: Table, session: int | None = None) -> str:
    """The recap of a session, as amended if it was. `table` is the campaign's latest."""
    number, after = session_to_recap(table) if session is None else session, None
    if 0 < number < table.session:
        with suppress(Refusal):
            after = folder.journal(number + 1)
    try:
        journal = folder.journal(number)
    except Refusal:
        if after and (amended := edited_recap(folder.game, after, number, table)):
            return amended
        raise
    return recap_of(folder, table, journal, after)


def recap_of(folder: Sessions, table: Table, journal: Journal, after: Journal | None) -> str:
    """The same, for whoever has read the session and the one `after` it, which may amend it."""
    game, number = folder.game, journal.opening.session
    amended = edited_recap(game, after, number, table) if after else ""
    if amended := amended or edited_recap(game, journal, number, table):
        return with_corrected_words(amended, journal, table.rewordings)
    return recap(game, journal, folder.rules(journal.table), table)


def retrospective_text(folder: Sessions, table: Table) -> str:
    skipped: list[str] = []
    journals = folder.journals(skipped, since=table.story.act_session)
    told = retrospective(folder.game, journals, table, folder.rules)
    gap = '(A session could not be read and is left out: "apocrypha-tui check" says why.)'
    return f"{told}\n\n{gap}" if skipped else told
