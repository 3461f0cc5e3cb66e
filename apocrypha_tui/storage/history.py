"""Recaps, retrospectives and search indexes, from the sessions on disk."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from apocrypha_tui.engine.commands.story import session_to_recap
from apocrypha_tui.engine.entry import Revision
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.recap import amended_recap, recap, retrospective
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rewording import concerns, with_corrected_words
from apocrypha_tui.engine.search import EntrySummary, Fates, each_summary, in_order, summarize
from apocrypha_tui.engine.table import Rewording, Table
from apocrypha_tui.engine.text import one_line
from apocrypha_tui.files import Toml, decode, parse_toml, read_bytes
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.journal_steps import journal_steps
from apocrypha_tui.storage.session_file import SESSION_LIMIT, pieces, require_format, split_cut
from apocrypha_tui.storage.upgrade import upgrade

_SUMMARIES_A_STEP = 200
_QUOTED = 40
"""A receipt that quotes a text has at least so many of its first letters."""


def recap_text(folder: Folder, table: Table, session: int | None = None) -> str:
    """The recap of a session, as amended if it was. `table` is the campaign's latest."""
    number, after = session_to_recap(table) if session is None else session, None
    if 0 < number < table.session:
        with suppress(Refusal):
            after = folder.journal(number + 1)
    try:
        journal = folder.journal(number)
    except Refusal:
        if after and (amended := amended_recap(folder.game, after, number, table)):
            return amended
        raise
    return recap_of(folder, table, journal, after)


def recap_of(folder: Folder, table: Table, journal: Journal, after: Journal | None) -> str:
    """The same, for whoever has read the session and the one `after` it, which may amend it."""
    game, number = folder.game, journal.opening.session
    amended = amended_recap(game, after, number, table) if after else ""
    if amended := amended or amended_recap(game, journal, number, table):
        return with_corrected_words(amended, journal, table.rewordings)
    return recap(game, journal, folder.rules(journal.table), table)


def retrospective_text(folder: Folder, table: Table) -> str:
    skipped: list[str] = []
    journals = folder.journals(skipped, since=table.story.act_session)
    told = retrospective(folder.game, journals, table, folder.rules)
    gap = '(A session could not be read and is left out: "apocrypha-tui check" says why.)'
    return f"{told}\n\n{gap}" if skipped else told


class Index(NamedTuple):
    """One session, ready to be searched."""

    summaries: list[EntrySummary]
    names: dict[CharacterId, str]
    """Its characters, by id."""


def index_steps(
    folder: Folder, session: int, rewordings: Sequence[Rewording] | None = None
) -> Generator[None, None, Index]:
    """Index a session straight from its TOML, in steps so that the caller can attend to keys.

    Whoever has the latest table gives its `rewordings`, which saves reading that session too.
    """
    with suppress(Refusal, LookupError, TypeError, ValueError, AttributeError):
        rewordings = folder.rewordings() if rewordings is None else rewordings
        index = yield from _skim(folder, session)
        if not any(_alters(rewording, session, index) for rewording in rewordings):
            return index
    # Reading it in full either names the damaged line or copes with what skimming could not.
    journal = yield from journal_steps(folder, session, rewordings)
    summaries = []
    for summary in each_summary(journal):
        summaries.append(summary)
        if summary.n % _SUMMARIES_A_STEP == 0:
            yield
    return Index(summaries, {who.id: who.name for who in journal.opening.characters})


def _alters(rewording: Rewording, session: int, index: Index) -> bool:
    """Whether it mends an entry of that session, or words that the session may quote."""
    if rewording.session == session or not concerns(rewording, session):
        return rewording.session == session
    start = one_line(rewording.was)[:_QUOTED]
    return any(
        start in each.receipt
        or each.text == rewording.was
        or (each.scene and each.scene.question.startswith(start))
        for each in index.summaries
    )


def _skim(folder: Folder, session: int) -> Generator[None, None, Index]:
    path = folder.session_path(session)
    opening: Toml = {}
    version = 0
    summaries: list[EntrySummary] = []
    undone: set[int] = set()
    revisions: dict[int, Toml] = {}
    for piece in pieces(split_cut(read_bytes(path, SESSION_LIMIT))[0]):
        stored = parse_toml(decode(piece, path), path)
        if not version:
            version = require_format(stored, path)
            opening = stored["opening"]
        entries = stored.get("entry", ())
        # A summary holds none of the facts that need the table.
        upgrade(version, folder.game, None, entries)
        for entry in entries:
            if "revision" in entry:
                revisions[entry["n"]] = entry["revision"]
            summaries.append(summarize(session, entry))
            undone.add(entry.get("undoes"))
            undone.discard(entry.get("redoes"))
        yield
    standing = (revision for n, revision in revisions.items() if n not in undone)
    fates = Fates(undone, *_revise(session, summaries, standing))
    names = {who["id"]: one_line(who["name"]) for who in opening.get("characters", ())}
    scene = opening.get("story", {}).get("scene_question", "")
    return Index([*in_order(summaries, fates, scene)], names)


def _revise(
    session: int, summaries: list[EntrySummary], revisions: Iterable[Toml]
) -> tuple[set[int], set[int]]:
    """Put each entry's last version in its place. Returns those retracted, and those corrected."""
    retracted: set[int] = set()
    corrected: set[int] = set()
    versions: dict[int, Toml] = {}
    for stored in revisions:
        versions |= {version["n"]: version for version in stored.get("versions", ())}
        revision = Revision.model_validate({**stored, "versions": ()})
        retracted.update(revision.retracts)
        if revision.corrects:
            corrected.add(revision.of)
    for n, version in versions.items():
        summaries[n - 1] = summarize(session, version)
    return retracted, corrected
