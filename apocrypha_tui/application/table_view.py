"""Putting the views of a table together, from what every game has and what its own plugin says."""

from apocrypha_tui.application.game_views import GameViews
from apocrypha_tui.application.phrases import Phrase, phrase
from apocrypha_tui.application.view_state import ViewState
from apocrypha_tui.application.views import (
    BigScreenView,
    CharacterCard,
    ClockRow,
    Cue,
    DieFace,
    FoeRow,
    Foes,
    Grid,
    Header,
    LastRoll,
    Roster,
    RosterRow,
    TableView,
)
from apocrypha_tui.engine.table import Foe

PAUSED = "Someone has asked for a pause. The GM resumes when everyone is ready."


def table_view(state: ViewState, views: GameViews, status: str, cue: Cue | None) -> TableView:
    who = state.who
    return TableView(
        header=_header(state, status),
        cue=cue,
        roster=_roster(state, views),
        meters=views.meters(state),
        grid=_grid(state, views),
        next_roll=views.next_roll(state, who) if who else None,
        foes=_foes(state, views),
        clocks=_clocks(state),
        last_roll=_last_roll(state, views),
        amendments=_amendments(state, views),
    )


def big_screen_view(state: ViewState, views: GameViews, status: str) -> BigScreenView:
    """`state` is a player's."""
    cards = tuple(
        CharacterCard(
            who.name,
            views.states(state, who),
            views.card_meters(state, who),
            views.card_lines(state, who),
        )
        for who in state.party
    )
    return BigScreenView(
        header=_header(state, status),
        call=views.call(state),
        paused=PAUSED if state.table.paused else "",
        last_roll=_last_roll(state, views),
        pool=views.pool(state),
        cards=cards,
        roster=_roster(state, views)._replace(selected=None),
        foes=_foes(state, views)._replace(target=None),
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


def _roster(state: ViewState, views: GameViews) -> Roster:
    rows = tuple(
        RosterRow(
            who.id,
            who.name,
            views.states(state, who),
            views.roster_meters(state, who),
            views.digest(state, who),
        )
        for who in state.party
    )
    away = len(state.characters) - len(rows) if state.is_gm else 0
    selected = who.id if (who := state.who) else None
    return Roster(views.roster_headings, rows, selected, away, views.digest_legend)


def _grid(state: ViewState, views: GameViews) -> Grid:
    who, options = state.who, state.game.options
    if who is None:
        return Grid(
            options.title(), (), (), (phrase(f"The party's {options} will be here.", "dim"),)
        )
    grid = views.grid(state, who)
    return grid._replace(selected=state.row(who.id, len(grid.rows)))


def _foes(state: ViewState, views: GameViews) -> Foes:
    target = state.target_id
    if state.seen_foes is not None:
        seen = (foe for foe in state.seen_foes if not foe.defeated)
        rows = tuple(FoeRow(foe.id, foe.name, None, "".join(foe.details[:1])) for foe in seen)
        return Foes(views.foes_title, rows, target, waiting=0)
    rows = tuple(
        FoeRow(
            foe.id,
            foe.name,
            views.foe_meter(foe),
            views.foe_figures(foe),
            _foe_details(state, foe) if foe.id == target else (),
        )
        for foe in state.foes
        if foe.status == "in_play"
    )
    return Foes(views.foes_title, rows, target, sum(f.status == "waiting" for f in state.foes))


def _foe_details(state: ViewState, foe: Foe) -> tuple[Phrase, ...]:
    sheet = (phrase(line, "dim") for line in state.game.foe_details(foe, state.rules))
    prose = phrase(foe.description, italic=True), phrase(foe.notes, "threat")
    return tuple(line for line in (*sheet, *prose) if line)


def _clocks(state: ViewState) -> tuple[ClockRow, ...]:
    return tuple(ClockRow(c.name, c.filled, c.segments, c.hidden) for c in state.table.clocks)


def _last_roll(state: ViewState, views: GameViews) -> LastRoll | None:
    roll = state.table.last_roll
    if roll is None or roll.outcome not in state.game.outcomes:
        return None
    dice = zip(views.dice(state.rules), roll.dice, strict=False)
    return LastRoll(
        name=roll.name,
        using=roll.using,
        target=roll.target,
        dice=tuple(DieFace(die.name, face, die.sides, die.tone) for die, face in dice),
        modifier=roll.modifier,
        total=roll.total,
        verdict=views.verdict(roll),
        arithmetic=views.arithmetic(roll),
        outcome=state.game.outcomes[roll.outcome],
        open=state.table.open_roll is not None,
    )


def _amendments(state: ViewState, views: GameViews) -> Phrase:
    roll = state.table.open_roll
    if roll is None:
        return views.still_open(state)
    if not state.is_gm and roll.who != state.selection.who:
        return phrase(f"{roll.name} can still amend this roll.", "dim")
    return views.amendments(state, roll)
