"""The next roll's terms, from what this person has selected and from the GM's call."""

from collections.abc import Iterable, Iterator, Sequence

from apocrypha_tui.core.model import FoeId, PartId, given
from apocrypha_tui.core.rolls import Advantage, Numbers
from apocrypha_tui.core.table import Option, Part
from apocrypha_tui.features.rolls.rules.commands import MakeRoll
from apocrypha_tui.features.rolls.rules.game_rolls import Extra
from apocrypha_tui.features.rolls.rules.scoring import Scoring
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.views.view_state import ViewState


def rows(state: ViewState[T, R, C, F], who: C) -> list[Option | None]:
    """What each row of the grid rolls with. Where that can be nothing, the last row is None."""
    rolls = state.game.rolls
    options: list[Option | None] = [*rolls.options(state.table, who)]
    return [*options, None] if rolls.option_is_optional else options


def _selected(state: ViewState[T, R, C, F], who: C, options: Sequence[Option | None]) -> int:
    """A call that names what to roll with settles it."""
    call = state.table.call
    if call and call.option and state.selecting(who.id).call:
        for place, option in enumerate(options):
            if option and option.id == call.option:
                return place
    return max(min(state.selection.rows.get(who.id, 0), len(options) - 1), 0)


def selected_row(state: ViewState[T, R, C, F], who: C) -> int:
    return _selected(state, who, rows(state, who))


def selected_option(state: ViewState[T, R, C, F], who: C) -> Option | None:
    options = rows(state, who)
    return options[_selected(state, who, options)] if options else None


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
    rule = state.game.rolls.difficulty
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
    return state.selection.advantage if state.game.rolls.has_advantage else 0


def extras(state: ViewState[T, R, C, F], who: C) -> list[Extra]:
    """Those that are chosen for the next roll."""
    chosen = state.selection.extras
    return [e for e in state.game.rolls.extras(who) if (who.id, e.id) in chosen] if chosen else []


def scorings(
    state: ViewState[T, R, C, F], who: C, options: Iterable[Option | None]
) -> Iterator[Scoring]:
    """The dice that the next roll would throw with each of these."""
    rolls, rules, bonus = state.game.rolls, state.rules, state.selection.bonus
    at_foe, hold, against = target_id(state) is not None, holds_bonus(state), difficulty(state)
    bonus += sum(extra.modifier for extra in extras(state, who))
    for option in options:
        using = option.id if option else None
        own = rolls.modifier(rules, state.table, who, using, at_foe=at_foe, hold=hold)
        yield rolls.scoring(rules, Numbers(own + bonus, against, bonus, advantage(state)))


def scoring(state: ViewState[T, R, C, F], who: C) -> Scoring:
    return next(scorings(state, who, [selected_option(state, who)]))


def roll_command(state: ViewState[T, R, C, F], who: C) -> MakeRoll:
    """A player's has only what is theirs to choose: the GM may yet change the rest."""
    rolls, selection, option = state.game.rolls, state.selection, selected_option(state, who)
    foe = target_id(state) if state.is_gm or rolls.attacks else None
    aim = aimed_at(state)
    return rolls.command_type(at_foe=foe is not None)(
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
