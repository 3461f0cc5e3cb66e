"""Putting the views of a table together, from what every game has and what its own plugin says."""

from typing import NamedTuple

from apocrypha_tui.features.advancement.views import waits_for_level_up
from apocrypha_tui.features.adversaries.views import foes_pane
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.notebook.views.rows import CardRow
from apocrypha_tui.features.party.views import card_lines, digest, sheet_of
from apocrypha_tui.features.rolls.views import banner
from apocrypha_tui.features.rolls.views.call_status import announcement, call_results, progress
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.views import (
    added_meters,
    badges,
    character_meters,
    in_a_list,
    meter,
    meters_pane,
    own_meters,
    roster_headings,
    roster_meters,
    shared_rows,
    table_meters,
    whole_headings,
)
from apocrypha_tui.ui.phrases import Phrase, joined, phrase
from apocrypha_tui.ui.pictures import PictureView
from apocrypha_tui.ui.views import (
    AllyRow,
    CharacterCard,
    ClockRow,
    Cue,
    Foes,
    Grid,
    Header,
    LastRoll,
    Meter,
    Meters,
    MoveMade,
    NextRoll,
    Roster,
    RosterRow,
)

PAUSED = "Someone has asked for a pause. They or the GM will say when to go on."


class TableView(NamedTuple):
    """All of the table screen but the log, for the GM or for one player."""

    header: Header
    cue: Cue | None
    roster: Roster
    meters: Meters
    grid: Grid
    """It has no rows while the party is empty."""
    next_roll: NextRoll | None
    foes: Foes
    clocks: tuple[ClockRow, ...]
    last_roll: LastRoll | None
    amendments: Phrase
    """What the selected character can still amend, or else who can amend the roll shown."""
    scene_cards: tuple[CardRow, ...] = ()
    """Those that are pinned to the scene. Only the GM has them."""
    move_made: MoveMade | None = None
    """It is shown in place of `last_roll`."""


class BigScreenView(NamedTuple):
    """What the whole room may see, but for the log."""

    header: Header
    call: str
    """What the table is asked for, or waits on."""
    call_progress: str
    """Who is still to roll, and then the tally."""
    paused: str
    """While the table is paused, the words to show in place of the roll."""
    last_roll: LastRoll | None
    pools: tuple[Meter, ...]
    """The tracks that belong to the whole table."""
    cards: tuple[CharacterCard, ...]
    roster: Roster
    """For when the cards are too many to stand side by side."""
    foes: Foes
    clocks: tuple[ClockRow, ...]
    handout: RevealedCard | None = None
    """A card that has just been revealed. It is shown until the next roll or scene."""
    pictures: tuple[PictureView, ...] = ()
    """That card's, or else the one that is on the screens."""
    rolled_since: bool = False
    """Dice were thrown after that was shown, so the roll stands beside it."""


def table_view(state: ViewState, views: GameViews, status: str, cue: Cue | None) -> TableView:
    roller, shown = state.next_roller, banner.shown_roll(state)
    roster = _roster(state, views)
    return TableView(
        header=_header(state, status),
        cue=cue,
        roster=roster,
        meters=_meters(state, views, roster),
        grid=_grid(state, views),
        next_roll=views.next_roll(state.selecting(roller.id), roller) if roller else None,
        foes=foes_pane(state),
        clocks=_clocks(state),
        last_roll=banner.last_roll(state, views, shown),
        amendments=banner.amendments(state, views, shown),
        move_made=banner.move_made(state),
    )


def big_screen_view(state: ViewState, views: GameViews, status: str) -> BigScreenView:
    """`state` is a player's."""
    roster = _roster(state, views)._replace(selected=None)
    cards = tuple(
        CharacterCard(
            who.name,
            row.states,
            character_meters(state, who),
            card_lines(sheet_of(state, who)),
            row,
        )
        for who, row in zip(state.party, roster.rows, strict=True)
    )
    return BigScreenView(
        header=_header(state, status),
        call=waits_for_level_up(state) or announcement(state) or views.call(state),
        call_progress=progress(state),
        paused=PAUSED if state.table.paused else "",
        last_roll=banner.for_the_room(state, views),
        pools=table_meters(state),
        cards=cards,
        roster=roster,
        foes=foes_pane(state),
        clocks=_clocks(state),
    )


def _header(state: ViewState, status: str) -> Header:
    story = state.table.story
    return Header(
        campaign=state.campaign_name,
        session=state.table.session,
        ended=story.ended,
        act=story.act,
        act_question=story.act_question,
        scene=story.scene,
        scene_question=story.scene_question,
        status=status,
    )


def _meters(state: ViewState, views: GameViews, roster: Roster) -> Meters:
    pane, nudge = meters_pane(state), views.nudge(state)
    if roster.groups or any(each.added for each in pane.meters):
        pane = pane._replace(may_share_rows=True)
    return pane._replace(remark=nudge[0], caption=nudge[1]) if nudge else pane


def _roster(state: ViewState, views: GameViews) -> Roster:
    call, results = state.table.call, call_results(state)
    amendable = {a.who for a in state.table.amendable if not (a.roll and a.roll.final)}
    rows = tuple(
        RosterRow(
            who.id,
            who.name,
            badges(state, who),
            roster_meters(state, who),
            joined([digest(sheet_of(state, who)), *map(in_a_list, own_meters(state, who))]),
            state.digits.of_character(who.id),
            amendable=who.id in amendable,
            called=call is not None and call.awaits(who.id),
            answered=results.get(who.id),
        )
        for who in state.party
    )
    away = len(state.characters) - len(rows) if state.is_gm else 0
    selected = who.id if (who := state.who) else None
    allies = tuple(
        AllyRow(ally.name, ally.role, meter(ally.track, ally), ally.down, added_meters(state, ally))
        for ally in state.table.allies
    )
    headings, groups = roster_headings(state), shared_rows(state)
    whole = whole_headings(state)
    return Roster(headings, rows, selected, away, views.digest_legend, allies, groups, whole)


def _grid(state: ViewState, views: GameViews) -> Grid:
    who, options = state.who, state.game.options
    if who is None:
        return Grid(
            options.title(), (), (), (phrase(f"The party's {options} will be here.", "dim"),)
        )
    return views.grid(state, who)


def _clocks(state: ViewState) -> tuple[ClockRow, ...]:
    return tuple(ClockRow(c.name, c.filled, c.segments, c.hidden) for c in state.table.clocks)
