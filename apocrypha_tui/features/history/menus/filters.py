"""The log's filters: what each is set to, and the menu that sets it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, assert_never

from apocrypha_tui.features.history.views.reader import in_prose
from apocrypha_tui.features.history.views.search import Search
from apocrypha_tui.features.history.views.summaries import Query, kinds_of
from apocrypha_tui.ui.dialogs import Choice, Menu

Filter = Literal["character", "kind", "outcome", "session"]
_DIGITS = 9


class _Option(NamedTuple):
    label: str
    query: Query
    about: str = ""


def filter_value(search: Search, which: Filter) -> str:
    """What a filter is set to, or nothing if it lets everything through."""
    query = search.query
    match which:
        case "character":
            return "" if query.who is None else search.names.get(query.who, "?")
        case "kind":
            return query.kind
        case "outcome":
            return (
                in_prose(search.bus.game.rolls.outcome(query.outcome).label)
                if query.outcome
                else ""
            )
        case "session":
            return "" if query.session is None else f"session {query.session}"
        case _:
            assert_never(which)


def filter_menu(search: Search, which: Filter) -> Menu:
    anything, *options = (
        Choice(label, partial(search.ask, query), preview=about)
        for label, query, about in _options(search, which)
    )
    title = f"Filter by {which}"
    if which == "kind" or len(options) > _DIGITS:
        return Menu(title, [anything, *options], searchable=True)
    # Last, so that the digits are those of the party at the table.
    return Menu(title, [*options, replace(anything, key="a")])


def _options(search: Search, which: Filter) -> Sequence[_Option]:
    """The first lets everything through."""
    query, game = search.query, search.bus.game
    match which:
        case "character":
            people = {None: "Anyone"} | search.names
            return [_Option(name, replace(query, who=who)) for who, name in people.items()]
        case "kind":
            kinds = (_Option(k, replace(query, kind=k), on) for k, on in kinds_of(game).items())
            return [_Option("Any kind", replace(query, kind="")), *kinds]
        case "outcome":
            labels = {name: in_prose(outcome.label) for name, outcome in game.outcomes.items()}
            labels = {"": "Any outcome"} | labels
            return [_Option(label, replace(query, outcome=name)) for name, label in labels.items()]
        case "session":
            sessions = (_Option(f"Session {n}", replace(query, session=n)) for n in search.sessions)
            return [_Option("Every session", replace(query, session=None)), *sessions]
        case _:
            assert_never(which)
