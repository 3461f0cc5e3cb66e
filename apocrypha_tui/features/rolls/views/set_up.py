"""The next roll's terms, from what this person has selected and from the GM's call."""

from collections.abc import Iterable, Iterator
from functools import partial

from apocrypha_tui.core.model import FoeId, PartId, given
from apocrypha_tui.core.rolls import Advantage, Numbers
from apocrypha_tui.core.table import Option, Part
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves, moves_of
from apocrypha_tui.features.rolls.rules.commands import MakeRoll
from apocrypha_tui.features.rolls.rules.game_rolls import Extra, GameRolls
from apocrypha_tui.features.rolls.rules.scoring import Scoring
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.views.view_state import ViewState


def rows(state: ViewState[T, R, C, F], who: C) -> list[Option | None]:
    """What each row before the moves rolls with. Where that can be nothing, the last is None."""
    rolls = state.game.rolls
    options: list[Option | None] = [*rolls.options(state.table, who)]
    return [*options, None] if rolls.option_is_optional else options


def row_count(state: ViewState[T, R, C, F], who: C) -> int:
    return len(rows(state, who)) + len(moves_of(state.rules, who))


def _call_on(state: ViewState[T, R, C, F], who: C) -> Call | None:
    return state.selecting(who.id).call if state.table.call else None


def settled_row(state: ViewState[T, R, C, F], who: C) -> int | None:
    """The row that a call asks for, if it names a move or what to roll with."""
    if (call := _call_on(state, who)) is None:
        return None
    options, move = rows(state, who), all_moves(state.rules).get(call.move)
    if move and move.rolled and move.is_for(who):
        return len(options) + moves_of(state.rules, who).index(move)
    return next(
        (n for n, option in enumerate(options) if option and option.id == call.option), None
    )


def selected_row(state: ViewState[T, R, C, F], who: C) -> int:
    if (settled := settled_row(state, who)) is not None:
        return settled
    row = state.selection.rows.get(who.id, 0)
    return max(min(row, row_count(state, who) - 1), 0) if row else 0


def selected_move(state: ViewState[T, R, C, F], who: C) -> Move | None:
    if not state.rules.moves:
        return None
    place, moves = selected_row(state, who) - len(rows(state, who)), moves_of(state.rules, who)
    return moves[place] if 0 <= place < len(moves) else None


def move_options(state: ViewState[T, R, C, F], who: C, move: Move) -> list[Option | None]:
    """What a move can be rolled with now. A call may have settled that."""
    if not move.rolled:
        return []
    rolls, call = state.game.rolls.for_move(move.id), _call_on(state, who)
    allowed = move.among(rolls.options(state.table, who))
    allowed = [option for option in allowed if call and option.id == call.option] or allowed
    nothing = rolls.option_is_optional and not (move.stats and allowed)
    return [*allowed, None] if nothing and not (call and call.option) else [*allowed]


def option_for(state: ViewState[T, R, C, F], who: C, move: Move) -> Option | None:
    """Of those, the one that they chose last, or else their best."""
    options, last = move_options(state, who, move), state.selection.move_options.get(who.id)
    for option in options:
        if last == (option.id if option else ""):
            return option
    value = partial(state.game.rolls.value, state.rules, state.table, who)
    best = min if rolls_of(state, move).low_is_good else max
    return best(options, key=lambda option: value(option.id) if option else 0, default=None)


def selected_option(state: ViewState[T, R, C, F], who: C) -> Option | None:
    if move := selected_move(state, who):
        return option_for(state, who, move)
    options = rows(state, who)
    return options[selected_row(state, who)] if options else None


def rolls_of(state: ViewState[T, R, C, F], move: Move | None) -> GameRolls[T, R, C, F]:
    return state.game.rolls.for_move(move.id) if move else state.game.rolls


def next_rolls(state: ViewState[T, R, C, F]) -> GameRolls[T, R, C, F]:
    """How the next roll is made, which a move may have its own way."""
    return rolls_of(state, selected_move(state, who) if (who := state.who) else None)


def _binding_call(state: ViewState[T, R, C, F]) -> Call | None:
    """The call that gives the next roll its terms, unless others have been set for it."""
    call = state.call
    return None if call and (who := state.who) and state.selection.own_terms == who.id else call


def target_id(state: ViewState[T, R, C, F]) -> FoeId | None:
    """The call's target, or else the one that is selected."""
    call = state.call if state.target_is_settled else _binding_call(state)
    at_any_foe = call and not state.is_gm and call.target is None and call.damage is not None
    if call is None or at_any_foe:
        return state.target_id
    return call.target if call.target in state.foes_in_play else None


def target(state: ViewState[T, R, C, F]) -> F | None:
    """That adversary's sheet, which only the GM has."""
    wanted = target_id(state)
    return next((foe for foe in state.foes if foe.id == wanted), None)


def aimed_at(state: ViewState[T, R, C, F]) -> Part | None:
    """The part of the target that is aimed at, if it still has it."""
    foe = target(state)
    parts = foe.parts if foe and foe.id == state.selection.target else ()
    return next((part for part in parts if part.id == state.selection.aim), None)


def difficulty(state: ViewState[T, R, C, F]) -> int | None:
    """The one that was called for, or else the one that the GM has set up."""
    return _against(state, next_rolls(state))


def _against(state: ViewState[T, R, C, F], rolls: GameRolls[T, R, C, F]) -> int | None:
    rule = rolls.difficulty
    if rule is None:
        return None
    if call := _binding_call(state):
        return rule.against(state.rules, call.difficulty, None)
    return rule.against(state.rules, state.selection.difficulty, state.target)


def damage(state: ViewState[T, R, C, F], who: C) -> int | None:
    """What the next roll deals, if it is an attack."""
    attacks = state.game.rolls.attacks
    if attacks is None or target_id(state) is None:
        return None
    own = state.selection.damage.get(who.id, attacks.usual(state.rules))
    return given(state.call.damage, own) if state.call else own


def holds_bonus(state: ViewState[T, R, C, F]) -> bool:
    return state.selection.hold_bonus and state.game.rolls.may_hold_bonus(state.rules)


def waiting_bonus(state: ViewState[T, R, C, F], who: C) -> int:
    return state.game.rolls.waiting(who, at_foe=target_id(state) is not None)


def can_hold_bonus(state: ViewState[T, R, C, F], who: C) -> bool:
    return state.game.rolls.may_hold_bonus(state.rules) and waiting_bonus(state, who) > 0


def advantage(state: ViewState[T, R, C, F]) -> Advantage:
    return _advantage(state, next_rolls(state))


def _advantage(state: ViewState[T, R, C, F], rolls: GameRolls[T, R, C, F]) -> Advantage:
    """Only the GM can depart from a call's."""
    if not rolls.has_advantage:
        return 0
    called, chosen = state.call.advantage if state.call else 0, state.selection.advantage
    return (chosen or called) if state.is_gm else (called or chosen)


def extras(state: ViewState[T, R, C, F], who: C) -> list[Extra]:
    """Those that are chosen for the next roll."""
    chosen = state.selection.extras
    return [e for e in state.game.rolls.extras(who) if (who.id, e.id) in chosen] if chosen else []


def scorings(
    state: ViewState[T, R, C, F], who: C, options: Iterable[Option | None], move: Move | None = None
) -> Iterator[Scoring]:
    """The dice that the next roll would throw with each of these."""
    rolls, rules, bonus = rolls_of(state, move), state.rules, state.selection.bonus
    at_foe, hold, against = target_id(state) is not None, holds_bonus(state), _against(state, rolls)
    side = _advantage(state, rolls)
    bonus += sum(extra.modifier for extra in extras(state, who))
    for option in options:
        using = option.id if option else None
        own = rolls.modifier(rules, state.table, who, using, at_foe=at_foe, hold=hold)
        yield rolls.scoring(
            rules, Numbers(own + bonus, against, bonus, side, move.id if move else "")
        )


def scoring(state: ViewState[T, R, C, F], who: C) -> Scoring:
    return next(scorings(state, who, [selected_option(state, who)], selected_move(state, who)))


def roll_command(state: ViewState[T, R, C, F], who: C) -> MakeRoll:
    """A player's has only what is theirs to choose: the GM may yet change the rest."""
    from apocrypha_tui.features.moves.rules.commands import MakeMove

    move = selected_move(state, who)
    if move and not move.rolled:
        return MakeMove(who=who.id, move=move.id)
    rolls, selection, option = state.game.rolls, state.selection, selected_option(state, who)
    foe = target_id(state) if state.is_gm or rolls.attacks else None
    aim = aimed_at(state)
    command = rolls.command_type(at_foe=foe is not None)(
        who=who.id,
        option=option.id if option else None,
        difficulty=difficulty(state) if state.is_gm else None,
        foe=foe,
        aim=aim.id if aim else PartId(""),
        untargeted=state.is_gm and foe is None and state.call is not None,
        damage=damage(state, who) if state.is_gm else None,
        bonus=selection.bonus,
        reason=selection.reason if selection.bonus else "",
        tokenless=selection.tokenless,
        hold=holds_bonus(state),
        advantage=advantage(state),
        extras=tuple(extra.id for extra in extras(state, who)),
        text=selection.stakes,
    )
    return MakeMove.rolled_as(command, move.id) if move else command
