"""The log's filters: their bar, and the menu behind each."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from apocrypha_tui.engine.game import AnyGame
from apocrypha_tui.engine.search import Query, kinds_of
from apocrypha_tui.tui.cells import Row, fit, size, text
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.screens.history import in_prose
from apocrypha_tui.tui.screens.log_search import Search

KEYS = {"c": "character", "t": "kind", "o": "outcome", "s": "session"}


def bar(game: AnyGame, search: Search, width: int, *, keyed: bool) -> Row:
    """Each filter with its key. One that is set shows its value instead of its name."""
    query = search.query
    values = {
        "c": "" if query.who is None else search.names.get(query.who, "?"),
        "t": query.kind,
        "o": query.outcome and in_prose(game.outcomes[query.outcome].label),
        "s": "" if query.session is None else f"session {query.session}",
        "h": "" if query.undone else "undone hidden",
    }
    row: Row = ()
    for key, name in (KEYS | {"h": "hide undone"}).items():
        token = f"@filter:{key}"
        label = text(f" {values[key]} ", f"title badge {token}") if values[key] else ()
        label = fit(label, min(size(label), max(width // 4, 15))) or text(
            f"{name} ", f"dim {token}"
        )
        row += ((f" {key} ", f"{'key' if keyed else 'dim'} {token}"), *label)
    return row


def menu(key: str, game: AnyGame, search: Search, ask: Callable[[Query], None]) -> Menu:
    def offer(field: str, every: str, choices: Iterable[tuple[Any, str, str]], typed: bool) -> Menu:
        def choose(value: Any) -> None:
            ask(replace(search.query, **{field: value}))

        listed = [*choices]
        items = [Item(label, partial(choose, value), about=about) for value, label, about in listed]
        typed = typed or len(items) > 9
        # Last, so that the digits are those of the party at the table.
        anything = Item(every, partial(choose, getattr(Query(), field)), key="" if typed else "a")
        items.insert(0 if typed else len(items), anything)
        return Menu(f"Filter by {KEYS[key]}", items, search=typed)

    if key == "c":
        return offer("who", "Anyone", ((*pair, "") for pair in search.names.items()), False)
    if key == "t":
        return offer(
            "kind", "Any kind", ((k, k, about) for k, about in kinds_of(game).items()), True
        )
    if key == "o":
        outcomes = ((name, in_prose(o.label), "") for name, o in game.outcomes.items())
        return offer("outcome", "Any outcome", outcomes, False)
    return offer(
        "session", "Every session", ((n, f"Session {n}", "") for n in search.sessions), False
    )
