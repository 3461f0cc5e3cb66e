"""A character's sheet on screens: its page, the roster's digest, and the big screen's card."""

from collections.abc import Iterable, Iterator, Sequence

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import CharacterId, PartId
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import counted
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.features.gear.views import gear_rows
from apocrypha_tui.features.moves.views.pages import sheet_blocks
from apocrypha_tui.features.party.rules.sheet import Item, Section, Sheet
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.views import added_meters, scope_meters, track_blocks
from apocrypha_tui.ui.dialogs import Block, Heading, MarkdownText, Paragraph
from apocrypha_tui.ui.phrases import Phrase, Span, joined, phrase
from apocrypha_tui.ui.views import CardLine, GearRow

_LONG_DIGEST = 6
_COUNTED_FROM = 10


def sheet_of(state: ViewState, who: Character) -> Sheet:
    return state.game.sheet(who, state.table, state.rules)


def sheet_page(state: ViewState, which: CharacterId | None) -> list[Block]:
    who = next((c for c in state.characters if c.id == which), None)
    if who is None:
        return [Paragraph(phrase("That character is no longer in the campaign.", "dim"))]
    headline = state.game.headline(who, state.table, state.rules, added_tracks=False)
    blocks: list[Block] = [Paragraph(phrase(headline, bold=True))]
    if who.concept:
        blocks.append(Paragraph(phrase(who.concept, italic=True)))
    own, moves = section_blocks(sheet_of(state, who)), sheet_blocks(state, who)
    return [*blocks, Paragraph(), *own, *holdings(state, who), *moves, *_notes(who.notes)]


def group_page(state: ViewState, which: PartId) -> list[Block]:
    group = next((group for group in state.table.groups if group.id == which), None)
    if group is None:
        return [Paragraph(phrase("That group is no longer in the campaign.", "dim"))]
    return [Paragraph(phrase(group.name, bold=True)), *holdings(state, group), *_notes(group.notes)]


def party_page(state: ViewState) -> list[Block]:
    nothing = Paragraph(phrase("The party holds nothing in common yet.", "dim"))
    return shared_blocks(state)[1:] or [nothing]


def shared_blocks(state: ViewState) -> list[Block]:
    """What the party holds in common, its groups, what its allies hold, and the GM's tracks."""
    blocks = [
        *track_blocks(scope_meters(state, "party")),
        *gear_blocks(gear_rows(state, state.table)),
    ]
    for group in state.table.groups:
        notes = [MarkdownText(group.notes)] if group.notes else []
        blocks += Paragraph(), Heading(group.name, "group"), *_held_lines(state, group), *notes
    for ally in state.table.allies:
        if lines := _held_lines(state, ally):
            blocks += Paragraph(), Heading(ally.name, "ally"), *lines
    blocks += track_blocks(scope_meters(state, "gm"), "The GM's tracks")
    return blocks


def _held_lines(state: ViewState, holder: Holder) -> list[Block]:
    """Their tracks and gear, with no headings."""
    return [
        block for block in holdings(state, holder) if isinstance(block, Paragraph) and block.text
    ]


def holdings(state: ViewState, holder: Holder) -> list[Block]:
    """Their added tracks and their gear. It is empty if they have neither."""
    return [*track_blocks(added_meters(state, holder)), *gear_blocks(gear_rows(state, holder))]


def gear_blocks(gear: Sequence[GearRow]) -> list[Block]:
    lines = [Paragraph(_gear_line(item)) for item in gear]
    caption = counted(len(gear), "item") if len(gear) >= _COUNTED_FROM else ""
    return [Paragraph(), Heading("Gear", caption), *lines] if lines else []


def _gear_line(item: GearRow) -> Phrase:
    card = phrase("card" if item.is_card else "", "resource")
    return joined([phrase(item.counted, bold=True), card, phrase(item.about)])


def _notes(notes: str) -> list[Block]:
    written = MarkdownText(notes) if notes else Paragraph(phrase("None yet.", "dim"))
    return [Paragraph(), Heading("Notes"), written]


def section_blocks(sheet: Sheet) -> list[Block]:
    """The game's own part of the page."""
    blocks: list[Block] = []
    for section in sheet.sections:
        if section.items or not section.if_any:
            blocks += Paragraph(), Heading(section.title, section.caption), *_paragraphs(section)
    return [*blocks[1:], *map(Paragraph, bonuses(sheet))]


def _paragraphs(section: Section) -> Iterator[Paragraph]:
    if section.row:
        yield Paragraph(joined(phrase(item.rated) for item in section.items))
        return
    for item in section.items:
        head = joined([phrase(item.rated, bold=True), phrase(item.trouble, item.tone)], Span("  "))
        remarks = (phrase(remark, "dim") for remark in item.remarks)
        words = joined([head, phrase(item.about), *remarks])
        yield Paragraph(words, term=phrase(item.kind, item.tone))
        yield from (Paragraph(line, indent=1) for line in details(item))


def details(item: Item) -> tuple[Phrase, ...]:
    return tuple(
        (Span(f"{each.label}: ", "dim"), Span(each.text, each.tone, italic=each.italic))
        for each in item.details
        if each.text
    )


def bonuses(sheet: Sheet) -> list[Phrase]:
    return [phrase(f"+{n} waits for the {what}", "resource") for what, n in sheet.bonuses if n]


def _gravest_first(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: -item.penalty)


def ailments(sheet: Sheet) -> list[Phrase]:
    """Each thing that ails a character, besides what their meters show."""
    return [
        (Span(item.name, item.tone), Span(f" {item.ailment}", "dim"))
        for item in _gravest_first(sheet.items)
        if item.ailment
    ]


def _at_a_glance(section: Section) -> list[Item]:
    return [item for item in section.items if item.ailment or item.rating is not None]


def _tone(item: Item) -> Tone:
    return item.tone if item.ailment else "dim"


def _figure(item: Item) -> str:
    return f"{item.now}!" if item.now and item.ailment else item.now


def digest(sheet: Sheet) -> Phrase:
    """The sheet on one line."""
    parts: list[Phrase] = []
    for section in sheet.listed:
        items = _at_a_glance(section)
        if section.row:
            parts.append(phrase(" ".join(item.rated for item in items), "dim"))
            continue
        if len(items) > _LONG_DIGEST:
            # It may be cut short, and then what ails them must not be what is lost.
            items.sort(key=lambda item: not item.ailment)
        parts += (phrase(f"{item.name} {_figure(item)}".strip(), _tone(item)) for item in items)
    return joined(parts)


def card_lines(sheet: Sheet) -> tuple[CardLine, ...]:
    """For the big screen. The gravest come first, since a short card leaves out the last."""
    items = (item for section in sheet.listed if not section.row for item in _at_a_glance(section))
    return tuple(
        CardLine(
            Span(item.name, _tone(item)),
            Span(_figure(item).ljust(len(item.now) + 1), _tone(item)) if item.now else None,
        )
        for item in _gravest_first(items)
    )
