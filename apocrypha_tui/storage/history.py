"""Recaps, retrospectives and search indexes, from the sessions on disk."""

from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple

from apocrypha_tui.engine.commands.story import session_to_recap
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.recap import amended_recap, recap, retrospective
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rewording import concerns
from apocrypha_tui.engine.search import EntrySummary, in_order, summaries_of, summarize
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import one_line
from apocrypha_tui.storage.files import Toml, decode, parse_toml, read_bytes
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.session_file import SESSION_LIMIT, pieces, require_format, split_cut
from apocrypha_tui.storage.upgrade import upgrade


def recap_text(folder: Folder, table: Table, session: int | None = None) -> str:
    """The recap of a session, as amended if it was. `table` is the campaign's latest."""
    game, number = folder.game, session_to_recap(table) if session is None else session
    if 0 < number < table.session:
        with suppress(Refusal):
            if amended := amended_recap(game, folder.journal(number + 1), number):
                return amended
    journal = folder.journal(number)
    return amended_recap(game, journal, number) or recap(game, journal, folder.rules(journal.table))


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


def index_steps(folder: Folder, session: int) -> Generator[None, None, Index]:
    """Index a session straight from its TOML, in steps so that the caller can attend to keys."""
    try:
        return (yield from _skim(folder, session))
    except (Refusal, LookupError, TypeError, ValueError, AttributeError):
        # Reading it in full either names the damaged line or copes with what skimming could not.
        journal = folder.journal(session)
        names = {who.id: who.name for who in journal.opening.characters}
        return Index(summaries_of(journal), names)


def _skim(folder: Folder, session: int) -> Generator[None, None, Index]:
    path = folder.session_path(session)
    if any(concerns(rewording, session) for rewording in folder.rewordings()):
        raise ValueError("a later session has corrected it")
    opening: Toml = {}
    version = 0
    summaries: list[EntrySummary] = []
    undone: set[int] = set()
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
                raise ValueError("its story has been corrected")
            summaries.append(summarize(session, entry))
            undone.add(entry.get("undoes"))
            undone.discard(entry.get("redoes"))
        yield
    names = {who["id"]: one_line(who["name"]) for who in opening.get("characters", ())}
    scene = opening.get("story", {}).get("scene_question", "")
    return Index([*in_order(summaries, undone, scene)], names)
