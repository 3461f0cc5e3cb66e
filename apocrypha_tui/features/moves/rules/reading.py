"""Reading the name of a move from a typed command."""

from collections.abc import Callable

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves, move_called
from apocrypha_tui.features.table.rules.context import RuleContext

NO_MOVES = "This campaign has no moves yet: the Setting screen adds them."


def read_move(context: RuleContext, args: Args, likely: Callable[[Move], bool]) -> Move:
    """By its id, or by its name or a part of that. Completion offers those that are `likely`."""
    rules = context.rules
    if not rules.moves:
        raise Refusal(NO_MOVES)
    if found := args.looked_up(lambda typed: [*filter(None, [move_called(rules, typed)])]):
        return found[0]
    moves = all_moves(rules).values()
    return args.pick("move", [*filter(likely, moves)], [m for m in moves if not likely(m)])


def read_rolled_move(context: RuleContext, args: Args) -> str:
    return read_move(context, args, lambda move: move.rolled).id
