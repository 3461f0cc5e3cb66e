"""Reading the name of a move from a typed command."""

from collections.abc import Sequence

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import searchable
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves
from apocrypha_tui.features.table.rules.context import RuleContext

NO_MOVES = "This campaign has no moves yet: the Setting screen adds them."


def read_move(context: RuleContext, args: Args, likely: Sequence[Move]) -> Move:
    """By its id, or by its name or a part of that. Completion offers those that are `likely`."""
    moves = all_moves(context.rules)
    if not moves:
        raise Refusal(NO_MOVES)
    by_word = {searchable(move.name): [move] for move in moves.values()}
    by_word |= {searchable(move.id): [move] for move in moves.values()}
    if found := args.looked_up(lambda typed: by_word.get(searchable(typed), ())):
        return found[0]
    ids = {move.id for move in likely}
    return args.pick("move", likely, [move for move in moves.values() if move.id not in ids])
