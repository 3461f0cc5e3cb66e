"""Help and the rules reference, made from the keys and the rules in force."""

import re
from collections.abc import Iterable
from itertools import groupby

from apocrypha_tui.engine.text import fold
from apocrypha_tui.storage.packs import reference as articles
from apocrypha_tui.tui.cells import Row, fit, paragraphs, rule, text, wrap
from apocrypha_tui.tui.dialogs.reader import Reader
from apocrypha_tui.tui.keymap import key_label
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.view import TableView

_NOTHING = [text("Nothing matches. Backspace widens the search.", "dim")]


def _holds(query: str, *texts: str) -> bool:
    whole = fold(" ".join(texts))
    return all(word in whole for word in fold(query).split())


def _sections(lines: Iterable[tuple[str, Iterable[Row]]], width: int) -> list[Row]:
    rows: list[Row] = []
    for title, group in groupby(lines, key=lambda line: line[0]):
        rows += [rule(text(title, "title"), (), width), *(r for _, rs in group for r in rs), ()]
    return rows or _NOTHING


def show_help(table: GmTable) -> None:
    keys = [("Rolling", "1-9", "Choose a character")] + [
        (action.group, " ".join(map(key_label, action.keys)) or "palette", action.help)
        for action in table.keys.actions.values()
    ]
    rules = sorted(table.bus.game.rulebook.rules.values(), key=lambda r: r.topic)

    def content(width: int, query: str) -> list[Row]:
        by_key = (
            (group, wrap((*fit(text(f" {key}", "key"), 11), (about, "")), width, 11))
            for group, key, about in keys
            if _holds(query, group, key, about)
        )
        by_command = (
            (
                f"Commands: {r.topic}",
                wrap(text(f" {r.usage}", "key"), width, 5)
                + wrap(text(f"   {r.summary}"), width, 3),
            )
            for r in rules
            if _holds(query, r.topic, r.usage, r.summary)
        )
        return _sections([*by_key, *by_command], width)

    table.desk.open(Reader("Help · keys, then commands", content, search=True))


def _marked(row: Row, query: str) -> Row:
    pattern = f"({'|'.join(map(re.escape, query.split()))})"
    return tuple(
        (part, "title badge" if place % 2 else role)
        for words, role in row
        for place, part in enumerate(re.split(pattern, words, flags=re.IGNORECASE))
    )


def reference(table: TableView) -> None:
    game = table.sight.game
    written = articles(game.id, table.sight.rules)

    def content(width: int, query: str) -> list[Row]:
        found = [article for article in written if _holds(query, *article)]
        found.sort(key=lambda article: not _holds(query, article.title))
        rows = _sections(((a.title, paragraphs(a.text, width)) for a in found), width)
        return [_marked(row, query) for row in rows] if query.strip() and found else rows

    table.desk.open(Reader(f"The rules of {game.title}", content, search=True))
