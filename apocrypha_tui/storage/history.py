"""What the sessions on disk remember: recaps, retrospectives and the cards that searches read."""

from collections.abc import Generator
from contextlib import suppress
from typing import Any, NamedTuple

from apocrypha_tui.engine.commands.story import session_to_recap
from apocrypha_tui.engine.recap import amended_recap, recap, retrospective
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.search import Card, card, cards_of, in_order
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import one_line
from apocrypha_tui.storage.files import decode, parse_toml, read_bytes
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.session_file import SESSION_LIMIT, pieces, require_format, split_cut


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

    cards: list[Card]
    names: dict[int, str]
    """Its characters, by id."""


def index_steps(folder: Folder, session: int) -> Generator[None, None, Index]:
    """Index a session straight from its TOML, in steps so that the caller can attend to keys."""
    try:
        return (yield from _skim(folder, session))
    except (Refusal, LookupError, TypeError, ValueError, AttributeError):
        # Reading it in full either names the damaged line or copes with what skimming could not.
        journal = folder.journal(session)
        return Index(cards_of(journal), {who.id: who.name for who in journal.opening.characters})


def _skim(folder: Folder, session: int) -> Generator[None, None, Index]:
    path = folder.session_path(session)
    opening: Any = None
    cards: list[Card] = []
    undone: set[int] = set()
    for piece in pieces(split_cut(read_bytes(path, SESSION_LIMIT))[0]):
        stored = parse_toml(decode(piece, path), path)
        if opening is None:
            require_format(stored, path)
            opening = stored["opening"]
        for entry in stored.get("entry", ()):
            cards.append(card(session, entry))
            undone.add(entry.get("undoes"))
            undone.discard(entry.get("redoes"))
        yield
    names = {who["id"]: one_line(who["name"]) for who in opening.get("characters", ())}
    scene = opening.get("story", {}).get("scene_question", "")
    return Index([*in_order(cards, undone, scene)], names)
