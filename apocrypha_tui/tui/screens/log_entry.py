"""One entry in full: its stakes, dice and changes, and the table as it stood."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from apocrypha_tui.engine.changes import inverse, patched
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import AnyGame
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.search import Card
from apocrypha_tui.engine.table import Roll, Table
from apocrypha_tui.tui.cells import Row, fit, joined, paragraphs, rule, text, wrap
from apocrypha_tui.tui.screens.log_list import day
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.presenter import percent

_LABELS = 9
_COLUMN = 38
Fact = tuple[str, Row]


def details(gm: GmTable, card: Card, journal: Journal | Refusal, width: int) -> list[Row]:
    try:
        if isinstance(journal, Refusal):
            raise journal
        if card.n > len(journal.entries):
            raise Refusal(f"Session {card.session} has been edited: open the log again.")
        entry, after = journal.entries[card.n - 1], journal.table_after(card.n)
        rules = gm.campaign.folder.rules(after)
    except Refusal as refusal:
        return paragraphs(str(refusal), width, "bad")
    rows = [*wrap(text(_headline(gm, entry), "dim struck" if card.undone else "bold"), width), ()]
    for label, row in _facts(gm, card, journal, after, rules):
        rows += wrap(((f"{label:{_LABELS}}", "dim"), *row), width, _LABELS)
    rows += [(), rule(text("The table as it stood", "title"), _legend(entry), width)]
    return rows + _stood(gm.bus.game, entry, after, rules, width)


def _headline(gm: GmTable, entry: Entry) -> str:
    """Without the dice and the outcome, which get lines of their own."""
    if not (roll := entry.roll):
        return entry.lines[0]
    headline = entry.lines[0].removesuffix(gm.bus.game.outcomes[roll.outcome].label)
    return headline.replace(gm.presenter.dice(roll), "").rstrip(": ")


def _legend(entry: Entry) -> Row:
    return (("◆", "hope"), (" changed", "dim")) if entry.changes else ()


def _facts(gm: GmTable, card: Card, journal: Journal, after: Table, rules: Rules) -> Iterator[Fact]:
    entry = journal.entries[card.n - 1]
    yield "When", text(f"Session {card.session} · {day(entry.at)}, {entry.at:%H:%M}")
    if card.scene:
        number = card.scene.number
        yield f"Scene {number}" if number else "Scene", text(card.scene.question)
    if entry.by:
        yield "By", text(f"{entry.by}, from a seat")
    if card.undone:
        undo = next((e for e in reversed(journal.entries) if e.undoes == entry.n), entry)
        yield "Undone", text(f"at {undo.at:%H:%M}: none of this counts", "bad")
    if "secret" in card.kinds:
        yield "Secret", text("The players do not see this", "fear")
    first, roll = next((e for e in journal.entries if e.n == entry.amends), entry), entry.roll
    if roll and first.text:
        yield "Stakes", ((first.text, "told"),)
    if entry.text and not (roll and first is entry):
        yield "Text", ((entry.text, "told"),)
    if roll:
        yield from _dice(gm, roll, rules)
    if first is not entry:
        yield "Amends", text(first.lines[0], "dim")
    said = (f"with {roll.using}", f"at {roll.target}") if roll else ()
    for place, line in enumerate(line for line in entry.lines[1:] if line not in said):
        yield "" if place else "Changes", text(line)
    for later in journal.standing():
        if later.amends == first.n and later.n > entry.n:
            yield "Then", text(later.lines[0], "mixed")
    if not roll and entry.who and entry.changes and (cause := _roll_before(journal, entry)):
        yield "Follows", text(" — ".join(filter(None, (cause.lines[0], cause.text))), "dim")


def _roll_before(journal: Journal, entry: Entry) -> Entry | None:
    """The roll that came just before, which is as often as not the reason for what follows."""
    before = [e for e in journal.standing() if e.n < entry.n and (e.roll or e.flow != "aside")]
    return before[-1] if before and before[-1].roll else None


def _dice(gm: GmTable, roll: Roll, rules: Rules) -> Iterator[Fact]:
    game = gm.bus.game
    outcome, odds = game.outcomes[roll.outcome], game.odds(rules, roll.modifier, roll.difficulty)
    if roll.using:
        yield "With", text(roll.using)
    if roll.target:
        yield "At", text(roll.target + (f" ({roll.aim})" if roll.aim else ""))
    yield "Dice", text(gm.presenter.dice(roll))
    yield (
        "Outcome",
        joined([text(outcome.label, f"{outcome.tone} bold"), text(outcome.story, "dim")]),
    )
    yield "Odds", text(f"{percent(game.success(odds))} to succeed", "dim")


def _blocks(game: AnyGame, table: Table, rules: Rules, foes: set[int]) -> dict[object, list[str]]:
    """What is on the table, each thing as a headline and details. `foes` are those to show."""
    blocks: dict[object, list[str]] = {}
    clocks = (f"{c.name} {c.filled}/{c.segments}{' (hidden)' * c.hidden}" for c in table.clocks)
    if pools := [*game.table_lines(table, rules), *(f"Clock: {clock}" for clock in clocks)]:
        blocks["pools"] = pools
    sheets = [(c.id, c.status, game.character_lines(c, table, rules)) for c in table.characters]
    cards = [(f.id, f.status, game.foe_lines(f, rules)) for f in table.foes if f.id in foes]
    for key, status, (headline, *rest) in (*sheets, *cards):
        present = status in ("active", "in_play")
        blocks[key] = [headline, *rest] if present else [f"{headline} · {status}"]
    return blocks


def _stood(game: AnyGame, entry: Entry, after: Table, rules: Rules, width: int) -> list[Row]:
    before = patched(after, inverse(entry.changes))
    foes = {f.id for f in after.foes if f.status == "in_play" or f not in before.foes}
    was, now = (_blocks(game, table, rules, foes) for table in (before, after))
    # What changed comes first, so that it is in sight.
    count = max(min(width // _COLUMN, 2), 1)
    blocks = [
        [*_lines(lines, was.get(key, ()), width // count - 1, headed=key != "pools")]
        for key, lines in sorted(
            now.items(), key=lambda it: it[0] != "pools" and was.get(it[0]) == it[1]
        )
    ]
    rows: list[Row] = []
    for start in range(0, len(blocks), count):
        for beside in zip_longest(*blocks[start : start + count], fillvalue=()):
            rows.append(tuple(span for row in beside for span in fit(row, width // count)))
        rows += [()] * (count > 1)
    return rows or [text("Nobody was at the table yet.", "dim")]


def _lines(lines: list[str], was: Sequence[str], width: int, *, headed: bool) -> Iterator[Row]:
    for place, line in enumerate(lines):
        changed, detail = line not in was, headed and place > 0
        role = "hope" if changed else "dim" if detail else ""
        mark = ("◆ " if changed else "  ") + "  " * detail
        body = text(line, f"{role} bold" if headed and not place else role)
        yield from wrap(((mark, "hope"), *body), width, len(mark) + 2)
