"""A character's moves as rows of the grid.

There may be a thousand. So figures are worked out once for all that are rolled alike, prices once
for all that cost the same, and the rows are made again only when one of those changes.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from apocrypha_tui.core.table import Character
from apocrypha_tui.features.moves.rules.catalog import Catalog, Move, catalog
from apocrypha_tui.features.moves.views.pages import wording_for
from apocrypha_tui.features.rolls.rules.game_rolls import GameRolls
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.phrases import Span
from apocrypha_tui.ui.views import GridRow, MoveView


class Figures(NamedTuple):
    cells: tuple[Span, ...]
    asks: bool
    """There is more than one thing to roll it with."""


class _Kinds:
    """Moves sorted into kinds: one of each kind, and for each move the place of its kind."""

    def __init__(self, moves: tuple[Move, ...], kind_of: Callable[[Move], Hashable]) -> None:
        kinds = [*map(kind_of, moves)]
        examples = dict(zip(kinds, moves, strict=True))
        places = {kind: place for place, kind in enumerate(examples)}
        self.moves, self.examples = moves, [*examples.values()]
        self.places = [places[kind] for kind in kinds]


@lru_cache(maxsize=64)
def _kinds(known: Catalog, learned: tuple[str, ...], rolls: GameRolls) -> tuple[_Kinds, _Kinds]:
    """By how they are rolled, and by what they cost."""
    moves = known.with_learned(learned)
    return (
        _Kinds(moves, lambda move: (move.rolled, move.stats, rolls.for_move(move.id))),
        _Kinds(moves, lambda move: tuple(move.rules.pay.items())),
    )


@lru_cache(maxsize=16)
def _rows(
    kinds: tuple[_Kinds, _Kinds],
    figures: tuple[tuple[Figures, str], ...],
    prices: tuple[tuple[str, str], ...],
) -> tuple[GridRow, ...]:
    (ways, costs), rows = kinds, []
    for move, way, cost in zip(ways.moves, ways.places, costs.places, strict=True):
        ((cells, asks), using), (price, lack) = figures[way], prices[cost]
        about = f"{using} · {price}" if using and price else using or price
        view = MoveView(move.id, move.when, price, using, asks, lack)
        rows.append(GridRow(move.name, cells, about, bool(lack), view))
    return tuple(rows)


def move_rows(
    state: ViewState, who: Character, figures: Callable[[Move], Figures]
) -> tuple[GridRow, ...]:
    if not state.rules.moves:
        return ()
    wording = wording_for(state, who)
    ways, costs = kinds = _kinds(catalog(state.rules), who.moves, state.game.rolls)
    return _rows(
        kinds,
        tuple((figures(move), wording.stats(move)) for move in ways.examples),
        tuple((wording.price(move), wording.lack(move)) for move in costs.examples),
    )
