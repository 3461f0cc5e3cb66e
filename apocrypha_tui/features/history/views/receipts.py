"""Entries of the log, ready to be shown."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, overload

from apocrypha_tui.core.entry import Entry, Speaker
from apocrypha_tui.core.kinds import Trait, kind_has, kind_is
from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.features.history.rules.notes import SecretNote
from apocrypha_tui.features.history.rules.undo import Undo
from apocrypha_tui.features.story.rules.scenes import (
    EndAct,
    EndScene,
    EndSession,
    StartAct,
    StartScene,
    StartSession,
)
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.ui.phrases import Phrase, Span
from apocrypha_tui.ui.views import Receipt, Speech

if TYPE_CHECKING:
    from apocrypha_tui.features.history.views.summaries import EntrySummary

_HEADINGS = (StartScene, EndScene, StartAct, EndAct, StartSession, EndSession)


def receipt_of(game: Game, entry: Entry, *, undone: bool, for_gm: bool) -> Receipt:
    lines = (*entry.lines, f"by {entry.author}") if entry.author else entry.lines
    alerts = tuple(mark.line for mark in entry.marked if mark.role == "alert")
    outcome = game.rolls.outcome_of(entry.roll) if entry.roll else None
    secret = for_gm and not entry.public_lines
    made = _receipt(
        entry.n, entry.at, entry.kind, lines, alerts, entry.text, outcome, secret, undone
    )
    return _spoken(made, entry.speaker)


def speech_of(speaker: Speaker, words: str) -> Speech:
    return Speech(speaker.name, speaker.voice, words, speaker.remark)


def _spoken(receipt: Receipt, speaker: Speaker | None) -> Receipt:
    if speaker is None:
        return receipt
    said_already = (speaker.remark, f"by {speaker.name}")
    details = tuple(each for each in receipt.details if each.text not in said_already)
    return receipt._replace(details=details, speech=speech_of(speaker, receipt.text))


def is_corrected(journal: Journal, entry: Entry) -> bool:
    """Whether a saved entry was replaced or reworded, and not merely played again."""
    if journal.as_told(entry) is entry or entry.n in journal.retracted:
        return False
    return any(r.corrects and r.of == entry.n for _, r in journal.corrections())


def receipt_of_summary(game: Game, found: "EntrySummary") -> Receipt:
    lines = tuple(found.receipt.split("\n"))
    outcome = game.rolls.outcome(found.outcome) if found.outcome else None
    secret = "secret" in found.kinds
    made = _receipt(
        found.n,
        found.at,
        found.kind,
        lines,
        found.alerts,
        found.text,
        outcome,
        secret,
        found.undone,
    )._replace(retracted=found.retracted, corrected=found.corrected)
    return _spoken(made, found.speaker)


@lru_cache(maxsize=128)
def _receipt(
    n: int,
    at: datetime,
    kind: str,
    lines: tuple[str, ...],
    alerts: tuple[int, ...],
    text: str,
    outcome: Outcome | None,
    secret: bool,
    undone: bool,
) -> Receipt:
    """Every redraw asks for all of the entries in view, of which one at most is new."""
    details = tuple(
        Span(line, "bad", bold=True) if place in alerts else Span(line, "dim")
        for place, line in enumerate(lines[1:], 1)
    )
    # The kinds that have a tone of their own are secret by their nature.
    marked_secret = secret and _own_tone(kind) is None
    # "(hidden) (secret)" would say it twice.
    marked_secret &= not lines[-1].endswith("(hidden)")
    if marked_secret and kind_is(kind, ReloadRules):
        # "Track added: Oxygen (secret)" would say that the track is hidden.
        details, marked_secret = (*details, Span("not in players' log", "dim")), False
    headline = _headline(kind, lines[0], outcome)
    return Receipt(n, at, headline, details, text, marked_secret, undone, brief=kind_is(kind, Undo))


def _own_tone(kind: str) -> Tone | None:
    if kind_has(kind, Trait.UNDOING):
        return "dim"
    return "threat" if kind_is(kind, SecretNote) else None


def _headline(kind: str, line: str, outcome: Outcome | None) -> Phrase:
    """A roll's outcome is in its own colour, where the line ends with it."""
    tone = _own_tone(kind) or ("title" if kind_is(kind, *_HEADINGS) else "plain")
    if outcome and line.endswith(outcome.label):
        before = line.removesuffix(outcome.label)
        return Span(before, tone), Span(outcome.label, outcome.tone, bold=True)
    return (Span(line, tone),)


class Receipts(Sequence[Receipt]):
    """A log whose receipts are made only when they are asked for, so its length costs nothing."""

    def __init__(self, entries: Sequence[Entry], make: Callable[[Entry], Receipt]) -> None:
        self._entries, self._make = entries, make

    def __len__(self) -> int:
        return len(self._entries)

    @overload
    def __getitem__(self, index: int) -> Receipt: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Receipt]: ...

    def __getitem__(self, index: int | slice) -> Receipt | Sequence[Receipt]:
        if isinstance(index, slice):
            return Receipts(self._entries[index], self._make)
        return self._make(self._entries[index])
