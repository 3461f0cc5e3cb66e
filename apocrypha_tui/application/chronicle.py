"""Gathering a chronicle from the players' view of a campaign. It takes no lock."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.application.public_view import PublicView
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import counted, listing, one_line
from apocrypha_tui.exchange.chronicle.contents import (
    Chronicle,
    Figure,
    Run,
    Sheet,
    SheetHeading,
    SheetLine,
    SheetMarkdown,
    SheetPart,
)
from apocrypha_tui.exchange.chronicle.file import write_chronicle
from apocrypha_tui.exchange.chronicle.story import every_session, one_session
from apocrypha_tui.features.gear.views import gear_rows
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.party.views import gear_blocks, section_blocks, sheet_of
from apocrypha_tui.features.pictures.files.copies import read_copy
from apocrypha_tui.features.pictures.rules.players_pictures import players_pictures
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.features.table.rules.public import public_lore, public_table
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.view_state import Selection, ViewState
from apocrypha_tui.features.tracks.views import added_meters, badges, character_meters
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork
from apocrypha_tui.ui.dialogs import Block, Heading, MarkdownText
from apocrypha_tui.ui.phrases import SEPARATOR, Phrase, Span


class Written(NamedTuple):
    report: list[str]
    unreadable: list[str]
    """The reason for each session that is left out, and for any pictures."""


def make_chronicle(
    folder: Folder,
    plugin: GamePlugin,
    path: Path,
    *,
    session: int | None = None,
    force: bool = False,
) -> Written:
    """Raises `NotAChronicle` before it overwrites another kind of file, unless with `force`."""
    require_no_hiding_fork(folder)
    unreadable: list[str] = []
    chronicle = _gather(folder, plugin, session, unreadable)
    path = write_chronicle(chronicle, path, force=force)
    story = f"session {session}" if session else counted(len(chronicle.sessions), "session")
    sheets, cards = len(chronicle.sheets), len(chronicle.cards)
    holds = listing([story, counted(sheets, "sheet"), counted(cards, "revealed card")])
    wrote = one_line(f"Wrote the chronicle of {folder.name} to {path}")
    return Written([wrote, f"It has {holds}, and only what the players may see."], unreadable)


def _gather(
    folder: Folder, plugin: GamePlugin, session: int | None, unreadable: list[str]
) -> Chronicle:
    journal = folder.journal()
    today = journal.table
    if session is None:
        sessions = [*every_session(folder, today, unreadable)]
    else:
        journal = journal if session == today.session else folder.journal(session)
        sessions = [one_session(folder, today, journal)]
    # A link on a sheet must not name a card that has been hidden since.
    table = Withheld.at(today).table_of(journal, today)
    state = PublicView(folder, journal).state(Selection())
    state = replace(state, table=public_table(folder.game, table, state.rules))
    in_play_first = sorted(state.characters, key=lambda who: who.status != "active")
    rolled = (outcome for each in sessions for _, outcome in each.outcomes)
    cards, seen = [*revealed_cards(table).values()], players_pictures(table)
    figures = _figures(folder, seen.by_id().values(), unreadable)
    portraits = {who: figures.get(picture) for who, picture in seen.portraits.items()}
    return Chronicle(
        folder.name,
        state.game.title,
        {**state.game.outcomes, **{key: state.game.rolls.outcome(key) for key in rolled}},
        _prologue(public_lore(journal.table)) if session is None else {},
        [each._replace(pictures=[*_shown_in(each.number, table, figures)]) for each in sessions],
        [_sheet(state, who)._replace(portrait=portraits.get(who.id)) for who in in_play_first],
        [*_shared_sheets(state)],
        state.table.allies,
        cards,
        figures,
        one_session=session is not None,
    )


def _figures(
    folder: Folder, pictures: Iterable[Picture], unreadable: list[str]
) -> dict[Picture, Figure]:
    copies = {picture: read_copy(folder.path, picture.id) for picture in pictures}
    if missing := sum(data is None for data in copies.values()):
        which = f"{counted(missing, 'picture')} cannot be read"
        unreadable.append(f"{which}: {folder.check_command} says which.")
    return {picture: Figure(picture, data) for picture, data in copies.items() if data}


def _shown_in(session: int, table: Table, figures: Mapping[Picture, Figure]) -> Iterator[Figure]:
    for shown in table.gallery:
        if shown.since_session == session and shown.picture in figures:
            yield figures[shown.picture]._replace(caption=shown.caption)


def _sheet(state: ViewState, who: Character) -> Sheet:
    states = badges(state, who) if who.status == "active" else (who.status,)
    sheet = sheet_of(state, who)
    figures = SEPARATOR.text.join(sheet.figures)
    parts = [*map(_part, section_blocks(sheet)), *_gear(state, who), *_notes(who.notes)]
    meters = character_meters(state, who)
    return Sheet(who.id, who.name, figures, who.concept, states, meters, parts)


def _shared_sheets(state: ViewState) -> Iterator[Sheet]:
    """Those of the groups, and of the party and each ally if they hold anything."""
    table = state.table
    holders: list[tuple[str, Holder, str]] = [(g.name, g, g.notes) for g in table.groups]
    holders += [("In common", table, ""), *((ally.name, ally, "") for ally in table.allies)]
    for name, holder, notes in holders:
        meters = added_meters(state, holder)
        parts = [*_gear(state, holder), *_notes(notes)]
        if meters or parts or isinstance(holder, Group):
            states = [held for meter in meters for held in meter.states]
            yield Sheet(CharacterId(0), name, "", "", states, meters, parts)


def _gear(state: ViewState, holder: Holder) -> Iterator[SheetPart]:
    return map(_part, gear_blocks(gear_rows(state, holder)))


def _prologue(lore: Lore) -> dict[str, str]:
    parts = {"The premise": lore.premise, "What went before": lore.history}
    return {title: "\n\n".join(texts) for title, texts in parts.items()}


def _notes(notes: str) -> Iterator[SheetPart]:
    if notes:
        yield from (SheetHeading("Notes"), SheetMarkdown(notes))


def _part(block: Block) -> SheetPart:
    if isinstance(block, Heading):
        return SheetHeading(block.title, block.caption)
    if isinstance(block, MarkdownText):
        return SheetMarkdown(block.source)
    return SheetLine(_runs(block.text), block.indent > 0, _runs(block.term))


def _runs(words: Phrase) -> list[Run]:
    return [Run(x.text, x.tone, x.bold, x.italic) for x in words if isinstance(x, Span)]
