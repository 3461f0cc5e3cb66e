"""Bringing a session's records up to date as they are read.

A file that is played on is written again with its old entries in it, and a table carries old
values into later sessions. So most steps go by the shape of a record, not by the file's number.
"""

from collections.abc import Sequence
from contextlib import suppress

from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.upgrade.format_1 import add_facts_of_receipts, complete_rolls
from apocrypha_tui.storage.upgrade.ids import give_ids
from apocrypha_tui.storage.upgrade.quotes import add_quotes, upgrade_rewordings
from apocrypha_tui.storage.upgrade.records import MALFORMED, with_versions
from apocrypha_tui.storage.upgrade.requests import upgrade_requests
from apocrypha_tui.storage.upgrade.wounds import list_wounds

FORMAT = 4
"""The format in which files are written."""


def upgrade(version: int, game: Game, opening: object, entries: Sequence[object]) -> None:
    """Change a session's records in place.

    Without its `opening`, the ids and the facts that need the table are left out.
    """
    table = opening if isinstance(opening, dict) else {}
    records = [entry for entry in entries if isinstance(entry, dict)]
    if version <= 3 and records:
        _restore_start(records[0])
    if opening is not None:
        give_ids(records, table.get("session", 1))
    if version == 1:
        add_facts_of_receipts(game, table, records)
    if version <= 3:
        _withhold_renamings(records)
    if opening is not None:
        complete_rolls(game, table, records)
        list_wounds(game, table, records)
        add_quotes(table, records)
        upgrade_rewordings(table, records)
        upgrade_requests(table, records)


def _restore_start(first: Toml) -> None:
    """In 0.3, `reword 1` began a session, and saved itself in the place of that start."""
    with suppress(*MALFORMED):
        if (first["n"], first["kind"]) == (1, "reword"):
            (start,) = first["revision"]["versions"]
            for field in ("flow", "revision"):
                del first[field]
            first.update(start)


def _withhold_renamings(entries: Sequence[Toml]) -> None:
    """Players now read only a card's published name, so a line that gave two is the GM's."""
    for entry in with_versions(entries):
        if entry.get("kind") == "card_rename":
            entry.pop("players", None)
