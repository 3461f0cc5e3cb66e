"""Finding entries: a light summary of each, and the query that is put to the summaries."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from sys import intern
from typing import Any, NamedTuple

from apocrypha_tui.core.entry import Speaker, author_of
from apocrypha_tui.core.kinds import (
    EntryType,
    ImportEntry,
    RequestEntry,
    Trait,
    kind_for,
    kind_has,
    kind_is,
)
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.text import clean, fold, one_line
from apocrypha_tui.features.story.rules.scenes import EndScene, StartScene
from apocrypha_tui.features.story.rules.speech import Say
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Journal

_TERM = re.compile(r'["“”]([^"“”]*)["“”]?|([^\s"“”]+)')
_FOREMOST = {
    "roll": "every roll, and each amendment of one",
    "stress": "stress, whatever inflicted it",
    "note": "notes, secret or not",
    "say": "narration, and what anyone said",
    "secret": "all that the players cannot see",
    "scene": "the start and the end of each scene",
}
_UNTYPED = {
    kind_for(ImportEntry): "imported files",
    kind_for(RequestEntry): "what a player asked the GM to allow",
}


class Scene(NamedTuple):
    number: int
    """Within its session. A scene that goes on from the session before has 0."""
    question: str

    def __str__(self) -> str:
        return f"{f'Scene {self.number}' if self.number else 'Continued'}: {self.question}"


class EntrySummary(NamedTuple):
    """Enough of an entry to search it and to list it, at a fraction of the cost of reading it."""

    session: int
    n: int
    at: datetime
    kind: str
    kinds: frozenset[str]
    who: tuple[CharacterId, ...]
    outcome: str
    receipt: str
    """Its lines, with a line break between them."""
    alerts: tuple[int, ...]
    """The places of the lines that the table must not miss."""
    text: str
    words: str
    """All that a search looks through."""
    speaker: Speaker | None
    scene: Scene | None
    undone: bool
    """It does not count: it was undone, or retracted."""
    retracted: bool = False
    corrected: bool = False
    """It was replaced or reworded, and is given as it now stands."""

    def is_a(self, *entry_types: EntryType) -> bool:
        return kind_is(self.kind, *entry_types)

    def has(self, trait: Trait) -> bool:
        return kind_has(self.kind, trait)


class Fates(NamedTuple):
    """What has become of a session's entries, by their numbers."""

    undone: Container[int]
    retracted: Container[int]
    corrected: Container[int]


def plain(words: str) -> str:
    """The form in which text and search terms are compared."""
    # A stroke is an accent to whoever types, though Unicode does not take it apart.
    return fold(words).replace("’", "'").replace("ø", "o").replace("ł", "l").replace("đ", "d")


@dataclass(frozen=True)
class Query:
    """What the log is searched for."""

    text: str = ""
    who: CharacterId | None = None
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

    def hits(self, summaries: Sequence[EntrySummary]) -> Sequence[EntrySummary]:
        for term in self.terms:
            summaries = [each for each in summaries if term in each.words]
        if self.who is not None:
            summaries = [each for each in summaries if self.who in each.who]
        if self.kind:
            summaries = [each for each in summaries if self.kind in each.kinds]
        if self.outcome:
            summaries = [each for each in summaries if each.outcome == self.outcome]
        if not self.undone:
            summaries = [
                each for each in summaries if not each.undone and not each.has(Trait.UNDOING)
            ]
        return summaries


def kinds_of(game: Game) -> dict[str, str]:
    """The kinds to filter by, each with what it covers. Most are the first word of a command."""
    covers: dict[str, list[str]] = {}
    for verb, rule in game.rulebook.rules.items():
        covers.setdefault(verb[0], []).append(" ".join(verb) if verb[1:] else rule.summary)
    rest = {word: ", ".join(about) for word, about in covers.items()} | _UNTYPED
    return _FOREMOST | {word: rest[word] for word in sorted(rest) if word not in _FOREMOST}


@cache
def _kinds(
    kind: str, tallies: tuple[str, ...], rolled: bool, strained: bool, public: bool
) -> frozenset[str]:
    """An entry is of its command's kind, and also of the kind of whatever it caused."""
    also = {
        "roll": rolled,
        "stress": strained,
        "note": kind_has(kind, Trait.NOTE) and not kind_is(kind, Say),
        "secret": not public and not kind_has(kind, Trait.UNDOING),
    }
    return frozenset((kind, kind.partition("_")[0], *tallies, *(k for k in also if also[k])))


def summarize(session: int, entry: Mapping[str, Any]) -> EntrySummary:
    """From an entry's fields, which may be straight from a file. `in_order` completes it."""
    kind, roll, lines = intern(entry["kind"]), entry.get("roll"), entry["lines"]
    if by := author_of(entry.get("by", ""), entry.get("sender", "")):
        lines = [*lines, f"by {by}"]
    if not (isinstance(entry["at"], datetime) and isinstance(lines, list | tuple) and lines):
        raise ValueError("an entry needs its time and its lines")
    receipt, text = "\n".join(map(one_line, lines)), clean(entry.get("text", ""))
    tallies, strained = tuple(entry.get("tally") or ()), bool(entry.get("strained"))
    return EntrySummary(
        session,
        entry["n"],
        entry["at"],
        kind,
        _kinds(kind, tallies, bool(roll), strained, bool(entry.get("players"))),
        tuple(entry.get("who", ())),
        intern(dict(roll)["outcome"]) if roll else "",
        receipt,
        tuple(dict(m)["line"] for m in entry.get("marked", ()) if dict(m)["role"] == "alert"),
        text,
        plain(f"{receipt} {text}").replace("\n", " "),
        Speaker.model_validate(speaker) if (speaker := entry.get("speaker")) else None,
        None,
        False,
    )


def in_order(
    summaries: Iterable[EntrySummary], fates: Fates, open_scene: str
) -> Iterator[EntrySummary]:
    """Give a session's summaries what only the whole session can tell."""
    scene, begun = Scene(0, one_line(open_scene)) if open_scene else None, 0
    starts, ends = kind_for(StartScene), kind_for(EndScene)
    for place, each in enumerate(summaries, 1):
        if each.n != place:
            raise ValueError(f"entry {place} is missing")
        retracted = each.n in fates.retracted
        stands = not retracted and each.n not in fates.undone
        if stands and each.kind == starts:
            scene = Scene(begun := begun + 1, one_line(each.text))
        corrected = stands and each.n in fates.corrected
        yield EntrySummary(*each[:-4], scene, not stands, retracted, corrected)
        if stands and each.kind == ends:
            scene = None


def summaries_of(journal: Journal) -> list[EntrySummary]:
    return [*each_summary(journal)]


def each_summary(journal: Journal) -> Iterator[EntrySummary]:
    opening = journal.opening
    summaries = (summarize(opening.session, vars(journal.as_told(e))) for e in journal.entries)
    corrected = {revision.of for _, revision in journal.corrections() if revision.corrects}
    fates = Fates(journal.undone, journal.retracted, corrected | journal.corrected_later)
    return in_order(summaries, fates, opening.story.scene_question)


def scene_heading(below: EntrySummary, above: EntrySummary | None) -> str:
    """What to write between two listed summaries of a session, unless they say it themselves."""
    if below.scene == (above.scene if above else None):
        return ""
    if below.scene is None:
        return "" if above and above.is_a(EndScene) else "Between scenes"
    return "" if below.is_a(StartScene) and not below.undone else str(below.scene)


class Index(NamedTuple):
    """One session, ready to be searched."""

    summaries: list[EntrySummary]
    names: dict[CharacterId, str]
    """Its characters, by id."""
