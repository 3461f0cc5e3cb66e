"""Finding entries: a light card for each, and the question that is put to the cards."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from sys import intern
from typing import Any, NamedTuple

from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.text import clean, fold, one_line

_TERM = re.compile(r'["“”]([^"“”]*)["“”]?|([^\s"“”]+)')
_FOREMOST = {
    "roll": "every roll, and each amendment of one",
    "stress": "stress, whatever inflicted it",
    "note": "notes, secret or not",
    "secret": "all that the players cannot see",
    "scene": "the start and the end of each scene",
}
_UNDOING = ("undo", "redo")
_UNTYPED = {"import": "imported files", "request": "what a player asked the GM to allow"}


class Scene(NamedTuple):
    number: int
    """Within its session. A scene that goes on from the session before has 0."""
    question: str

    def __str__(self) -> str:
        return f"{f'Scene {self.number}' if self.number else 'Continued'}: {self.question}"


class Card(NamedTuple):
    """Enough of an entry to search it and to list it, at a fraction of the cost of reading it."""

    session: int
    n: int
    at: datetime
    kind: str
    kinds: frozenset[str]
    who: tuple[int, ...]
    outcome: str
    receipt: str
    """Its lines, with a line break between them."""
    text: str
    words: str
    """All that a search looks through."""
    scene: Scene | None
    undone: bool


def plain(words: str) -> str:
    """The form in which text and search terms are compared."""
    # A stroke is an accent to whoever types, though Unicode does not take it apart.
    return fold(words).replace("’", "'").replace("ø", "o").replace("ł", "l").replace("đ", "d")


@dataclass(frozen=True)
class Query:
    text: str = ""
    who: int | None = None
    kind: str = ""
    outcome: str = ""
    session: int | None = None
    undone: bool = True
    """Whether undone entries, and the undos themselves, are shown."""

    @cached_property
    def terms(self) -> list[str]:
        """What must all occur: words, and phrases in double quotes."""
        terms = (" ".join((a or b).split()) for a, b in _TERM.findall(plain(self.text)))
        return [term for term in terms if term]

    def hits(self, cards: Sequence[Card]) -> Sequence[Card]:
        for term in self.terms:
            cards = [card for card in cards if term in card.words]
        if self.who is not None:
            cards = [card for card in cards if self.who in card.who]
        if self.kind:
            cards = [card for card in cards if self.kind in card.kinds]
        if self.outcome:
            cards = [card for card in cards if card.outcome == self.outcome]
        if not self.undone:
            cards = [card for card in cards if not card.undone and card.kind not in _UNDOING]
        return cards


def kinds_of(game: Game) -> dict[str, str]:
    """The kinds to filter by, each with what it covers. Most are the first word of a command."""
    covers: dict[str, list[str]] = {}
    for verb, rule in game.rulebook.rules.items():
        covers.setdefault(verb[0], []).append(" ".join(verb) if verb[1:] else rule.summary)
    rest = {kind: ", ".join(about) for kind, about in covers.items()} | _UNTYPED
    return _FOREMOST | {kind: rest[kind] for kind in sorted(rest) if kind not in _FOREMOST}


@cache
def _kinds(
    kind: str, tallies: tuple[str, ...], rolled: bool, strained: bool, public: bool
) -> frozenset[str]:
    """An entry is of its command's kind, and also of the kind of whatever it caused."""
    also = {
        "roll": rolled,
        "stress": strained,
        "note": kind == "secret",
        "secret": not public and kind not in _UNDOING,
    }
    return frozenset((kind, kind.partition("_")[0], *tallies, *(k for k in also if also[k])))


def card(session: int, entry: Mapping[str, Any]) -> Card:
    """From an entry's fields, which may be straight from a file. `in_order` completes it."""
    kind, roll, lines = intern(entry["kind"]), entry.get("roll"), entry["lines"]
    if by := entry.get("by"):
        lines = [*lines, f"by {by}"]
    if not (isinstance(entry["at"], datetime) and isinstance(lines, list | tuple) and lines):
        raise ValueError("an entry needs its time and its lines")
    receipt, text = "\n".join(map(one_line, lines)), clean(entry.get("text", ""))
    tallies, strained = tuple(entry.get("tally") or ()), bool(entry.get("strained"))
    return Card(
        session,
        entry["n"],
        entry["at"],
        kind,
        _kinds(kind, tallies, bool(roll), strained, bool(entry.get("players"))),
        tuple(entry.get("who", ())),
        intern(dict(roll)["outcome"]) if roll else "",
        receipt,
        text,
        plain(f"{receipt} {text}").replace("\n", " "),
        None,
        False,
    )


def in_order(cards: Iterable[Card], undone: set[int], open_scene: str) -> Iterator[Card]:
    """Give a session's cards what only the whole session can tell."""
    scene, begun = Scene(0, one_line(open_scene)) if open_scene else None, 0
    for place, each in enumerate(cards, 1):
        if each.n != place:
            raise ValueError(f"entry {place} is missing")
        stands = each.n not in undone
        if stands and each.kind == "scene_start":
            scene = Scene(begun := begun + 1, one_line(each.text))
        yield Card(*each[:-2], scene, not stands)
        if stands and each.kind == "scene_end":
            scene = None


def cards_of(journal: Journal) -> list[Card]:
    opening = journal.opening
    cards = (card(opening.session, entry.__dict__) for entry in journal.entries)
    return [*in_order(cards, journal.undone, opening.story.scene_question)]


def scene_heading(below: Card, above: Card | None) -> str:
    """What to write between two listed cards of a session, unless they say it themselves."""
    if below.scene == (above.scene if above else None):
        return ""
    if below.scene is None:
        return "" if above and above.kind == "scene_end" else "Between scenes"
    return "" if below.kind == "scene_start" and not below.undone else str(below.scene)
