"""What the sessions on disk remember: recaps, retrospectives and searches."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from apocrypha_tui.engine.commands.story import session_to_recap
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.recap import recap, retrospective
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import fold
from apocrypha_tui.storage.files import gc_paused, read_bytes
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.session_file import SESSION_LIMIT, Damaged, parse_stored, split_cut


def recap_text(folder: Folder, table: Table, session: int | None = None) -> str:
    """The recap of a session, as amended if it was. `table` is the campaign's latest."""
    number = session_to_recap(table) if session is None else session
    journal = folder.journal(number)
    tables = [table, journal.table]
    if table.session > number + 1:
        with suppress(Refusal):
            tables.insert(0, folder.journal(number + 1).table)
    amended = next((t.story.recap for t in tables if t.story.recap_of == number), "")
    return amended or recap(folder.game, journal, folder.rules(journal.table))


def retrospective_text(folder: Folder, table: Table) -> str:
    journals = folder.journals([], since=table.story.act_session)
    return retrospective(folder.game, journals, table, folder.rules(table))


class Card(NamedTuple):
    """What a search needs to know of an entry."""

    n: int
    words: str
    kind: str
    who: tuple[int, ...]
    outcome: str
    undone: bool
    scene: str
    """The question of the scene that it belongs to."""


@dataclass(frozen=True)
class Query:
    text: str = ""
    who: int | None = None
    kind: str = ""
    outcome: str = ""
    session: int | None = None
    undone: bool = True
    """Whether undone entries, and the undos themselves, are shown."""

    def hits(self, cards: list[Card]) -> list[Card]:
        """Every word of the text must occur. `scene` as a kind covers its start and its end."""
        for term in fold(self.text).split():
            cards = [card for card in cards if term in card.words]
        kind = f"_{self.kind}_"
        return [
            card
            for card in cards
            if (self.who is None or self.who in card.who)
            and (not self.kind or kind in f"_{card.kind}_")
            and self.outcome in ("", card.outcome)
            and (self.undone or not (card.undone or card.kind in ("undo", "redo")))
        ]


def _cards(scene: str, entries: list[dict[str, Any]]) -> Iterator[Card]:
    undone: set[int] = set()
    for entry in entries:
        undone.add(entry.get("undoes") or 0)
        undone.discard(entry.get("redoes") or 0)
    for entry in entries:
        n, kind, text, roll = entry["n"], entry["kind"], entry.get("text", ""), entry.get("roll")
        if kind == "scene_start" and n not in undone:
            scene = text
        words = fold(" ".join([*entry["lines"], text, entry.get("by", "")]))
        outcome = dict(roll)["outcome"] if roll else ""
        yield Card(n, words, kind, tuple(entry.get("who", ())), outcome, n in undone, scene)
        if kind == "scene_end" and n not in undone:
            scene = ""


def cards_of(journal: Journal) -> list[Card]:
    return [*_cards(journal.opening.story.scene_question, [e.__dict__ for e in journal.entries])]


def read_cards(folder: Folder, session: int) -> list[Card]:
    """Index a session straight from its TOML, which costs about half of opening it."""
    path = folder.session_path(session)
    with gc_paused():
        stored = parse_stored(split_cut(read_bytes(path, SESSION_LIMIT))[0], path)
        try:
            scene = stored["opening"].get("story", {}).get("scene_question", "")
            return [*_cards(str(scene), stored.get("entry", []))]
        except (LookupError, TypeError, ValueError, AttributeError):
            folder.journal(session)  # Reading it in full names the line.
            raise Damaged(f"{path}: an entry has a field of the wrong type") from None
