"""What is wrong among the cards that could be read."""

import re
from collections.abc import Iterable, Iterator, Sequence

from apocrypha_tui.core.text import identity, listing, one_line, some
from apocrypha_tui.features.notebook.files.card import Card, Place, Problem
from apocrypha_tui.features.notebook.files.lookup.index import Index

MY_VERSION = "my version"
_MOST_TWINS = 6
_CONFLICT_COPY = re.compile(rf"(?i)\.sync-conflict-|\([^()]*(conflict|{MY_VERSION})[^()]*\)")
_GIT_MARKER = re.compile(r"(?m)^<{7} ")


def problems_among(index: Index, cards: Sequence[Card]) -> Iterator[Problem]:
    for card in cards:
        if card.fault:
            cause = f"its front matter is passed over ({card.fault}): correct it."
            yield Problem("front matter", card.id, _about(card, cause))
        if _CONFLICT_COPY.search(card.place.stem):
            cause = "this is a second version of a card: take what you want from it, and delete it."
            yield Problem("conflict", card.id, _about(card, cause))
        if "<<<<<<< " in card.text and _GIT_MARKER.search(card.text):
            cause = "git has left two versions in it: keep one, and remove the markers."
            yield Problem("conflict", card.id, _about(card, cause))
    by_name: dict[str, list[Card]] = {}
    for card in cards:
        by_name.setdefault(identity(card.name), []).append(card)
    for twins in by_name.values():
        if twins[1:]:
            # Every folder may have its `index.md`, and each label is checked against them all.
            labels = [index.label(twin) for twin in twins[:_MOST_TWINS]]
            labels += [f"{len(twins) - _MOST_TWINS:,} more"] if twins[_MOST_TWINS:] else []
            message = f"{len(twins)} cards are called {twins[0].name}: {listing(labels)}."
            yield Problem("twins", twins[0].id, one_line(message))


def links_to_nothing(
    index: Index, cards: Sequence[Card], left_out: Iterable[str]
) -> Iterator[Problem]:
    """A link to one of the files that are `left_out` does lead somewhere."""
    unread = {identity(Place("", where).stem) for where in left_out}
    for card in cards:
        targets = (t for t in card.targets if identity(t.rpartition("/")[2]) not in unread)
        if missing := [target for target in targets if not index.resolve(target, card)]:
            cause = f"there is no card for its link to {some(missing)}."
            yield Problem("link", card.id, _about(card, cause))


def summary(problems: Sequence[Problem], each: int = 5) -> list[str]:
    """The first few of each kind, since a large vault has hundreds of links to nothing."""
    lines: list[str] = []
    for kind in dict.fromkeys(problem.kind for problem in problems):
        messages = [problem.message for problem in problems if problem.kind == kind]
        shown = messages if len(messages) <= each + 1 else messages[:each]
        lines += shown
        if more := len(messages) - len(shown):
            lines.append(f"And {more:,} more like that.")
    return lines


def _about(card: Card, cause: str) -> str:
    return one_line(f"{card.where}: {cause}")
