"""Calling for rolls, and making those that a call waits for."""

import dataclasses
from collections.abc import Sequence
from functools import partial

from apocrypha_tui.core.command import Command, RollCommand
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import listing, shorten
from apocrypha_tui.features.rolls.menus import rolling
from apocrypha_tui.features.rolls.menus.adjusting import modifier_words
from apocrypha_tui.features.rolls.menus.forms import call_form
from apocrypha_tui.features.rolls.state import Call, still_to_roll
from apocrypha_tui.features.rolls.views import set_up
from apocrypha_tui.features.rolls.views.call_status import call_terms, tally
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.checklist import several_characters
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import command_form, offer
from apocrypha_tui.features.table.views.view_state import Selection, ViewState
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Step
from apocrypha_tui.ui.fields import Answers, Field

_MOST_NUMBERED = 12


def declare(gm: Actor) -> Step:
    """Call on whoever rolls from a seat, with the terms that are set up."""
    state, rolls, foe = gm.state, gm.state.game.rolls, set_up.target_id(gm.state)
    damage = gm.selection.damage.get(gm.who.id) if foe is not None and rolls.attacks else None
    side = gm.selection.advantage if rolls.has_advantage else 0
    call = rolls.call_type(difficulty=set_up.difficulty(state), damage=damage, foe=foe)
    return gm.send(replace(call, advantage=side, text=gm.selection.stakes))


def call_for_rolls(gm: Controller) -> Menu:
    move = set_up.selected_move(gm.state, who) if (who := gm.state.who) else None
    start = gm.state.game.rolls.call_type(
        move=move.id if move and move.rolled else "",
        difficulty=gm.selection.difficulty,
        advantage=gm.selection.advantage,
        foe=gm.state.target_id,
    )
    stakes = Field("Stakes", gm.selection.stakes, "What happens to those who fail? Optional.")

    def form(who: tuple[CharacterId, ...]) -> Form:
        terms = call_form(gm.state.game.rolls, gm.new_context, replace(start, who=who))

        def build(answers: Answers) -> Command:
            return replace(terms.build(answers), text=answers[stakes])

        def called() -> None:
            gm.selection.stakes = ""
            if gm.who.id not in who:
                gm.select_character(still_to_roll(gm.table)[0].id)

        names = listing(gm.character(one).name for one in who)
        title = f"Call on {shorten(names, 56)}"
        return command_form(gm, title, [*terms.fields, stakes], build, then=called)

    return several_characters(gm, "Who must roll?", form)


def _waiting_call(gm: Controller) -> Call:
    if gm.table.call is None or not still_to_roll(gm.table):
        raise Refusal("The call waits for nobody now.")
    return gm.table.call


def _answering(gm: Controller, who: Character) -> ViewState:
    """The table with their roll set up on the call's terms.

    What is set up for one roll alone goes to the selected character's.
    """
    call, own = _waiting_call(gm), gm.selection
    start = dataclasses.replace(own) if who.id == gm.who.id else Selection(who.id, own.rows)
    start.who, start.answers_call, start.own_terms = who.id, True, None
    start.aim_at(call.target, own.aim if own.target == call.target else None)
    start.stakes, start.damage, start.move_options = call.stakes, own.damage, own.move_options
    state = dataclasses.replace(gm.state, selection=start)
    if (move := set_up.selected_move(state, who)) and not move.rolled:
        start.rows = {}
    return state


def _on_the_calls_terms(gm: Controller, who: Character) -> RollCommand:
    return rolling.checked(gm, set_up.roll_command(_answering(gm, who), who))


def _throw(gm: Controller, command: RollCommand) -> None:
    gm.send(command)
    if command.who == gm.who.id:
        gm.selection.spend()


def _roll_for_all(gm: Controller) -> None:
    for place, who in enumerate(still_to_roll(gm.table)):
        try:
            _throw(gm, replace(_on_the_calls_terms(gm, who), same_step=place > 0))
        except Refusal as refusal:
            if not place:
                raise
            raise Refusal(f"The rolls stopped at {who.name}'s. {refusal}") from None


def _real_dice(gm: Controller, queue: Sequence[CharacterId]) -> Question | None:
    """Ask for the dice of the first in the queue whom the call still waits for, and so on."""
    waiting = [who for who in still_to_roll(gm.table) if who.id in queue]
    if not waiting:
        return None
    who, rest = waiting[0], [other.id for other in waiting[1:]]
    dice = set_up.scoring(_answering(gm, who), who).dice

    def answer(typed: str) -> Step:
        if all(other.id != who.id for other in still_to_roll(gm.table)):
            gm.notify(f"{who.name} has rolled meanwhile, so those dice were not used.", "mixed")
        elif typed:
            faces = rolling.typed_faces(typed, dice)
            _throw(gm, replace(_on_the_calls_terms(gm, who), faces=faces))
        return _real_dice(gm, rest)

    using = shorten(_using(gm, who), 22)
    asked = rolling.faces_question(dice, for_gm=True)
    return Question(f"{shorten(who.name, 14)}, {using}. {asked}", answer, dice=dice)


def _using(gm: Controller, who: Character) -> str:
    """The keyword or skill that is selected for them, after any move."""
    state = _answering(gm, who)
    move, option = set_up.selected_move(state, who), set_up.selected_option(state, who)
    name = option.name if option else f"(no {gm.state.game.rolls.option})"
    return f"{move.name} with {name}" if move else name


def _choose_row(gm: Controller, who: Character) -> Menu:
    state = _answering(gm, who)
    if set_up.settled_row(state, who) is not None:
        if asked := rolling.option_menu(state, who, lambda _: None):
            return asked
        raise Refusal(rolling.SETTLED_BY_CALL)
    grid = gm.plugin.views.grid(state, who)

    def choose(place: int) -> Step:
        gm.selection.rows[who.id] = place
        return rolling.option_menu(_answering(gm, who), who, lambda _: None)

    choices = []
    for place, row in enumerate(grid.rows):
        cells = zip(grid.columns, row.cells, strict=True)
        figures = " · ".join(f"{column.heading} {cell.text}" for column, cell in cells if cell.text)
        barred = "It is not rolled." if row.move and not row.move.using else ""
        choices.append(Choice(row.label, partial(choose, place), price=figures, why_not=barred))
    many = len(choices) > _MOST_NUMBERED
    return Menu(f"{who.name} rolls with", choices, searchable=many, selected=grid.selected)


def answer_call(gm: Controller) -> Menu:
    """It stays open while the GM changes what each rolls with."""
    call, waiting, selection = _waiting_call(gm), still_to_roll(gm.table), gm.selection

    def character(who: Character) -> Choice:
        # Never barred: beside a name, the mark of a barred choice reads as a failed roll.
        bonus = modifier_words(selection.bonus, selection.reason) if who.id == gm.who.id else ""
        return Choice(
            f"  {who.name}",
            partial(_choose_row, gm, who),
            gm.state.digits.of_character(who.id),
            ", ".join(filter(None, (_using(gm, who), bonus))),
            rolling.SETTLED_BY_CALL if call.option else f"Change what {who.name} rolls with.",
        )

    everyone = f"all {len(waiting)} at once" if waiting[1:] else waiting[0].name
    withdraw = offer(gm, "Withdraw the call", gm.state.game.rolls.call_type(off=True), "x")
    choices = [
        Choice(
            f"Roll for {everyone}",
            partial(_roll_for_all, gm),
            "r",
            preview="Each with what stands beside their name. Each roll can then be amended.",
            closes=True,
        ),
        Choice(
            "Type their real dice, in turn",
            partial(_real_dice, gm, [who.id for who in waiting]),
            "d",
            preview="An empty answer passes someone over.",
            closes=True,
        ),
        *map(character, waiting),
        dataclasses.replace(withdraw, closes=True),
    ]
    title = f"The call {call_terms(gm.state, call)}".strip()
    return Menu(title, choices, tally(gm.state), selected=0, refresh=partial(answer_call, gm))
