"""One entry in full: its stakes, dice and changes, and the table as it stood."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from apocrypha_tui.core.changes import inverse, patched
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import FoeId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.history.rules.correcting import Reword
from apocrypha_tui.features.history.views.summaries import EntrySummary
from apocrypha_tui.features.history.views.totals import RulesAt
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.json_and_text import gear_line, holder_lines
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.tracks.rules.subjects import holder_key
from apocrypha_tui.ui.phrases import Phrase, joined, percent, phrase


class Fact(NamedTuple):
    label: str
    """Empty if it goes on from the fact before."""
    value: Phrase


class StateLine(NamedTuple):
    text: str
    changed: bool
    """By this entry."""


class EntryDetails(NamedTuple):
    headline: str
    undone: bool
    facts: tuple[Fact, ...]
    changes_table: bool
    pools: tuple[StateLine, ...]
    """The game's own pools, and the clocks."""
    sheets: tuple[tuple[StateLine, ...], ...]
    """Characters, groups and adversaries, each a headline and details. What changed comes first."""


def day(at: datetime) -> str:
    return f"{at:%a} {at.day} {at:%b %Y}"


def address_of(summary: EntrySummary, open_session: int) -> str:
    return str(summary.n) if summary.session == open_session else f"{summary.session}.{summary.n}"


def entry_details(
    game: Game,
    views: GameViews,
    summary: EntrySummary,
    journal: Journal,
    rules_at: RulesAt,
    today: Table,
) -> EntryDetails:
    if summary.n > len(journal.entries):
        raise Refusal(f"Session {summary.session} has been edited: open the log again.")
    entry = journal.entries[summary.n - 1]
    if journal.place_of(entry.n) is not None:
        entry = journal.as_told(entry)
    before, after = _tables_around(journal, entry)
    rules = rules_at(after)
    foes = {foe.id for foe in after.foes if foe.status == "in_play" or foe not in before.foes}
    was, now = _sheets(game, before, rules, foes), _sheets(game, after, rules, foes)
    changed_first = sorted(now, key=lambda each: was.get(each) == now[each])
    return EntryDetails(
        _headline(game, rules, entry),
        summary.undone,
        (
            *_circumstances(summary, entry, journal, today),
            *_corrections(summary, journal),
            *_account(game, views, entry, journal, rules),
        ),
        bool(entry.changes),
        _compared(_pools(game, after, rules), _pools(game, before, rules)),
        tuple(_compared(now[each], was.get(each, ())) for each in changed_first),
    )


def _tables_around(journal: Journal, entry: Entry) -> tuple[Table, Table]:
    """In the corrected story, or else as they were seen."""
    after = journal.told_after(entry.n)
    if not journal.story_version:
        # In a save that was edited, the change may not read backwards.
        with suppress(Refusal):
            return patched(after, inverse(entry.changes)), after
    return journal.told_before(entry.n), after


def _headline(game: Game, rules: Rules, entry: Entry) -> str:
    """Without the dice and the outcome, which are facts of their own."""
    if entry.roll is None:
        return entry.lines[0]
    headline = entry.lines[0].removesuffix(game.rolls.outcome_of(entry.roll).label)
    return headline.replace(game.rolls.arithmetic(rules, entry.roll), "").rstrip(": ")


def _circumstances(
    summary: EntrySummary, entry: Entry, journal: Journal, today: Table
) -> Iterator[Fact]:
    yield Fact("When", phrase(f"Session {summary.session} · {day(entry.at)}, {entry.at:%H:%M}"))
    yield Fact("Entry", phrase(address_of(summary, today.session)))
    if scene := summary.scene:
        yield Fact(f"Scene {scene.number}" if scene.number else "Scene", phrase(scene.question))
    if entry.by:
        yield Fact("By", phrase(f"{entry.by}, from a seat"))
    if entry.sender:
        yield Fact("Sent by", phrase(entry.sender))
    if summary.undone and not summary.retracted:
        undo = next((e for e in reversed(journal.entries) if e.undoes == entry.n), entry)
        yield Fact("Undone", phrase(f"at {undo.at:%H:%M}: none of this counts", "bad"))
    if "secret" in summary.kinds:
        yield Fact("Secret", phrase("The players do not see this", "threat"))


def _corrections(summary: EntrySummary, journal: Journal) -> Iterator[Fact]:
    """What has been done to it since, and how it was first logged."""
    n, first = summary.n, journal.entries[summary.n - 1]
    for entry, revision in journal.corrections():
        by = f"by entry {entry.n}, at {entry.at:%H:%M}"
        if n in revision.retracts:
            yield Fact("History", phrase(f"Retracted {by}: none of this counts", "bad"))
        elif revision.corrects and revision.of == n:
            how = "Reworded" if entry.is_a(Reword) else "Corrected"
            yield Fact("History", phrase(f"{how} {by}", "mixed"))
        elif any(version.n == n for version in revision.versions):
            yield Fact("History", phrase(f"Worked out again {by}", "dim"))
    if n in journal.corrected_later:
        how = "Retracted" if summary.retracted else "Reworded"
        yield Fact("History", phrase(f"{how} in a later session", "mixed"))
    if not summary.undone and journal.as_told(first).line != first.line:
        yield Fact("Was", phrase(first.line, "dim"))


def _account(
    game: Game, views: GameViews, entry: Entry, journal: Journal, rules: Rules
) -> Iterator[Fact]:
    amended = (journal.as_told(e) for e in journal.entries if e.n == entry.amends)
    first, roll = next(amended, entry), entry.roll
    if roll and first.text:
        yield Fact("Stakes", phrase(first.text, italic=True))
    if entry.text and not (roll and first is entry):
        yield Fact("Text", phrase(entry.text, italic=True))
    if roll:
        yield from _dice(game, roll, rules)
    if first is not entry:
        yield Fact("Amends", phrase(first.lines[0], "dim"))
    label = "Changes"
    for place, line in enumerate(entry.lines[1:], 1):
        if entry.role_of(place) != "roll":
            yield Fact(label, phrase(line))
            label = ""
    for later in journal.standing():
        if later.amends == first.n and later.n > entry.n:
            yield Fact("Then", phrase(later.lines[0], "mixed"))
    if not roll and entry.who and entry.changes and (cause := _roll_before(journal, entry)):
        yield Fact("Follows", phrase(" — ".join(filter(None, (cause.lines[0], cause.text))), "dim"))


def _roll_before(journal: Journal, entry: Entry) -> Entry | None:
    """The roll that came just before, which is as often as not the reason for what follows."""
    before = [e for e in journal.standing() if e.n < entry.n and (e.roll or e.flow != "aside")]
    return before[-1] if before and before[-1].roll else None


def _dice(game: Game, roll: Roll, rules: Rules) -> Iterator[Fact]:
    rolls = game.rolls.for_move(roll.numbers.move)
    outcome, odds = rolls.outcome_of(roll), rolls.odds(rolls.scoring(rules, roll.numbers))
    if roll.using:
        yield Fact("With", phrase(roll.using))
    if roll.target:
        yield Fact("At", phrase(f"{roll.target} ({roll.aim})" if roll.aim else roll.target))
    yield Fact("Dice", phrase(game.rolls.arithmetic(rules, roll)))
    label = phrase(outcome.label, outcome.tone, bold=True)
    yield Fact("Outcome", joined([label, phrase(outcome.story, "dim")]))
    yield Fact("Odds", phrase(f"{percent(rolls.success(odds))} to succeed", "dim"))


def _pools(game: Game, table: Table, rules: Rules) -> list[str]:
    lines = [*game.table_lines(table, rules), *gear_line(table, table)]
    for clock in table.clocks:
        line = f"Clock: {clock.name} {clock.filled}/{clock.segments}"
        lines = [*lines, f"{line} (hidden)" if clock.hidden else line]
    return lines


def _sheets(game: Game, table: Table, rules: Rules, foes: set[FoeId]) -> dict[str, list[str]]:
    """Of the adversaries, those in `foes`. Of the allies, those who hold anything.

    Someone who is out of play has only a headline.
    """
    allies = [ally for ally in table.allies if ally.added_tracks or ally.items]
    met = [foe for foe in table.foes if foe.id in foes]
    sheets: dict[str, list[str]] = {}
    for holders in (table.characters, table.groups, allies, met):
        for holder in holders:
            lines, status = holder_lines(game, table, rules, holder), vars(holder).get("status")
            in_play = status in (None, "active", "in_play")
            sheets[holder_key(holder)] = lines if in_play else [f"{lines[0]} · {status}"]
    return sheets


def _compared(lines: Sequence[str], before: Sequence[str]) -> tuple[StateLine, ...]:
    return tuple(StateLine(line, line not in before) for line in lines)
