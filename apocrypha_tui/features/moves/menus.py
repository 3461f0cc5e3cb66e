"""Finding a move, making its choice, and giving or taking one."""

from functools import partial

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves, moves_to_learn
from apocrypha_tui.features.moves.rules.commands import Choose, ForgetMove, LearnMove
from apocrypha_tui.features.moves.rules.reading import NO_MOVES
from apocrypha_tui.features.moves.state import latest_move, waiting_choice
from apocrypha_tui.features.rolls.menus.rolling import require_open_choice
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import Pin, menu, offer
from apocrypha_tui.ui.dialogs import Choice, Menu


def moves(actor: Controller) -> Menu:
    """The choice that waits for the selected character, or else their moves."""
    who = actor.who
    return choice_menu(actor, who.id) if waiting_choice(actor.table, who.id) else _find(actor, who)


def _find(actor: Controller, who: Character) -> Menu:
    if not all_moves(actor.rules):
        raise Refusal(NO_MOVES if actor.is_gm else "This campaign has no moves.")
    require_open_choice(actor.state, who)
    grid = actor.plugin.views.grid(actor.state, who)
    choices = [
        Choice(row.label, partial(actor.select_row, place), price=row.about, preview=row.move.when)
        for place, row in enumerate(grid.rows)
        if row.move
    ]
    if not choices:
        raise Refusal(f"{who.name} has no moves yet.")
    return Menu(f"{who.name}'s moves", choices, "sets one up as the next roll", searchable=True)


def choice_menu(actor: Actor, who: CharacterId) -> Menu:
    """It is pinned to the roll that it shows."""
    roll = waiting_choice(actor.table, who)
    if roll is None or roll.move is None:
        raise Refusal(f"{actor.character(who).name} has no choice to make.")
    again = partial(choice_menu, actor, who)
    pin = Pin(actor, "the roll", lambda: latest_move(actor.table, who), again)
    offers = (
        offer(actor, words, Choose(who=who, option=n))
        for n, words in enumerate(roll.move.choices, 1)
    )
    title = f"{roll.name} chooses for {roll.move.name}"
    return pin.menu(menu(actor, title, offers, shorten(one_line(roll.move.text), 40)))


def playbook_move_choices(actor: Actor, who: Character) -> list[Choice]:
    """For the menu of a sheet. There is none unless some move is a playbook's."""
    if all(move.common for move in all_moves(actor.rules).values()):
        return []
    label = "Give or take a move" if actor.is_gm else "Ask to learn a move, or to lose one"
    return [Choice(label, partial(_playbook_moves, actor, who.id), "M")]


def _playbook_moves(actor: Actor, which: CharacterId) -> Menu:
    who = actor.character(which)

    def choice(move: Move) -> Choice:
        known = move.is_for(who)
        command = (ForgetMove if known else LearnMove)(who=which, move=move.id)
        label = f"{'Take' if known else 'Give'} {move.name}"
        return Choice(label, partial(actor.send, command), preview=move.when)

    own = (move for move in all_moves(actor.rules).values() if move.id in who.moves)
    listed = (*moves_to_learn(actor.rules, who), *(move for move in own if not move.common))
    return Menu(f"{who.name}'s playbook moves", [*map(choice, listed)], searchable=True)
