"""A character's sheet as Markdown to be read, in a game that has no form of its own for that."""

from collections.abc import Iterator

from apocrypha_tui.core.table import Character
from apocrypha_tui.exchange.holdings_markdown import gear_table, moves_table
from apocrypha_tui.exchange.pages import ExportData
from apocrypha_tui.exchange.prose import escaped, facts, italic, page, written
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.gear.rules.holdings import gear_of
from apocrypha_tui.features.party.rules.sheet import Item, Section
from apocrypha_tui.features.tracks.state import Track


def markdown_sheet(who: Character, data: ExportData) -> str:
    game, table, rules = data.game, data.table, data.rules
    sheet, tracks = game.sheet(who, table, rules), game.tracks(rules, table).of(who)
    parts = {section.title: _ratings(section) for section in sheet.sections if section.row}
    parts["Tracks"] = facts(
        *((escaped(track.name), _held(track, who)) for track in tracks),
        *((what.capitalize(), f"{bonus:+d}") for what, bonus in sheet.bonuses if bonus),
    )
    for section in sheet.sections:
        if not section.row:
            parts |= _lists(section)
    parts["Gear"] = gear_table((each.name, each.number, each.about) for each in gear_of(table, who))
    parts["Moves"] = moves_table(who, rules)
    parts["Notes"] = written(who.notes, 2)
    states: list[str] = [] if who.status == "active" else [who.status]
    states += (state.name for state in game.states(who, table, rules))
    level = who.level if isinstance(who, Levelled) else None
    return page(
        f"# {escaped(who.name)}",
        italic(who.concept),
        facts(("Level", level), ("Status", ", ".join(states).lower() or None)),
        *(f"## {title}\n\n{body}" for title, body in parts.items() if body),
    )


def _ratings(section: Section) -> str:
    rows = (f"| {escaped(item.name)} | {item.now} |" for item in section.items)
    heading = "Modifier" if all(item.signed for item in section.items) else "Value"
    return (
        "\n".join([f"| {section.noun} | {heading} |", "|---|---|", *rows]) if section.items else ""
    )


def _held(track: Track, who: Character) -> str:
    which_way = " marked" if track.harmful else " left" if track.counts_down else ""
    return (
        track.figure(who).replace("/", " of ") + which_way + (" (hidden)" if track.hidden else "")
    )


def _lists(section: Section) -> Iterator[tuple[str, str]]:
    """One for each kind of item, under its title."""
    for kind in dict.fromkeys(item.kind for item in section.items):
        lines = (_line(item) for item in section.items if item.kind == kind)
        yield f"{kind}s" if kind else section.title, "\n".join(lines)


def _line(item: Item) -> str:
    about = item.trouble or item.about
    return f"- **{escaped(item.rated)}**" + (f": {escaped(about)}" if about else "")
