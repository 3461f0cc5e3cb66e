"""The Play tab's buttons: a player's opportunities, and an attack in three taps."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.opportunities import opportunities
from apocrypha_tui.core.model import FoeId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.advancement.views import waits_for_level_up
from apocrypha_tui.features.rolls.views import set_up
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE
from apocrypha_tui.ui.actions import Opportunity
from apocrypha_tui.ui.dialogs import Choice, Menu, Step

OpenRow = Callable[[int, str], None]
"""Opens the roll of a row of the grid, given its place and its label."""


def shortcuts(seat: SeatController, open_row: OpenRow) -> list[Opportunity]:
    attack = [Opportunity("Attack", partial(_enemies, seat, open_row))] if _targets(seat) else []
    return sorted([*attack, *opportunities(seat)], key=lambda each: not each.owed)


def _targets(seat: SeatController) -> list[FoeId]:
    """Those whom this player can attack now. A call may have settled that."""
    state = seat.state
    if not (seat.playing and state.game.rolls.attacks):
        return []
    if state.table.locked or waits_for_level_up(state):
        return []
    called = set_up.target_id(state)
    return [foe for foe in state.foes_in_play if foe == called or not state.target_is_settled]


def _enemies(seat: SeatController, open_row: OpenRow) -> Menu:
    targets = _targets(seat)
    choices = [
        Choice(row.name, partial(_ways, seat, open_row, row.id), price=row.figures)
        for row in seat.view().foes.rows
        if row.id in targets
    ]
    return Menu("Attack whom?", choices, searchable=True)


def _ways(seat: SeatController, open_row: OpenRow, foe: FoeId) -> Step:
    """What to attack with, each with its odds against that enemy."""

    def aim() -> None:
        if foe not in _targets(seat):
            raise Refusal(STALE)
        if not seat.state.target_is_settled:
            seat.aim_at(foe)

    def attack_with(place: int, label: str) -> None:
        aim()
        open_row(place, label)

    aim()
    state, who = seat.state, seat.who
    grid, settled = seat.plugin.views.grid(state, who), set_up.settled_row(state, who)
    if settled is not None:
        open_row(settled, grid.rows[settled].label)
        return None
    choices = [
        Choice(
            row.label,
            partial(attack_with, place, row.label),
            price=row.cells[0].text,
            preview=" · ".join(
                f"{column.heading} {cell.text}"
                for column, cell in zip(grid.columns[1:], row.cells[1:], strict=False)
                if cell.text.strip()
            ),
            why_not=row.move.why_not if row.move else "",
        )
        for place, row in enumerate(grid.rows)
        if row.move is None or row.move.using
    ]
    return Menu(f"Attack {state.foes_in_play[foe]} with", choices, searchable=True)
