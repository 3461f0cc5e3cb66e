"""What there is to see and to do in Lanterns, and the plugin that holds it all."""

from pathlib import Path

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.features.table.menus.offers import command_form, menu, offer
from apocrypha_tui.features.table.views.game_views import DieKind, GameViews
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.dialogs import Form, Menu
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.phrases import Span, percent, phrase
from apocrypha_tui.ui.views import Column, Grid, GridRow, NextRoll
from tests.third_game.rules import (
    KNACKS,
    AddBearer,
    Bearer,
    Knack,
    LanternRules,
    Lanterns,
    LanternTable,
    Refill,
    Venture,
)

State = ViewState[LanternTable, LanternRules, Bearer, Foe]
Player = Actor[LanternTable, LanternRules, Bearer, Foe]


def _selected(state: State, who: Bearer) -> Knack:
    return KNACKS[state.row(who.id, len(KNACKS))]


class Views(GameViews[LanternTable, LanternRules, Bearer, Foe]):
    def grid(self, state: State, who: Bearer) -> Grid:
        def row(knack: Knack) -> GridRow:
            chance = state.game.odds(
                state.rules, who.modifier(knack) + state.selection.bonus, None
            )["light"]
            return GridRow(
                knack.title(), (Span(f"{who.modifier(knack):+d}"), Span(percent(chance)))
            )

        return Grid("Knacks", (Column("mod"), Column("odds")), tuple(map(row, KNACKS)))

    def dice(self, rules: LanternRules) -> tuple[DieKind, ...]:
        return (DieKind("", rules.sides),) * 3

    def next_roll(self, state: State, who: Bearer) -> NextRoll:
        knack = phrase(_selected(state, who).title())
        return NextRoll((phrase(who.name, bold=True), knack, state.adjustment))

    def arithmetic(self, roll: Roll) -> str:
        return f"{' + '.join(map(str, roll.dice))} {roll.modifier:+d} = {roll.total}"


class Own(ActionName):
    LANTERN = "lantern"


def lantern(actor: Player) -> Menu:
    return menu(actor, "The lantern", [offer(actor, "Refill it", Refill(who=actor.who.id), "f")])


class Choices(GameChoices[LanternTable, LanternRules, Bearer, Foe]):
    gm_actions = seat_actions = (
        Action(Own.LANTERN, "f", "lantern", "Tend the lantern", lantern, "Playing", "always"),
    )

    def roll(self, actor: Player, who: Bearer) -> Venture:
        return Venture(who=who.id, knack=_selected(actor.state, who), text=actor.selection.stakes)

    def new_character(self, actor: Player) -> Form:
        name, best = Field("Name"), Field("Best at", options=KNACKS)

        def build(answers: Answers) -> AddBearer:
            knack = next(knack for knack in KNACKS if knack == answers[best])
            return AddBearer(name=answers.required(name, "the name"), best=knack)

        return command_form(actor, "A new character", [name, best], build)


PLUGIN = GamePlugin(
    Lanterns(), GameFiles(Path(__file__).with_name("lanterns.toml")), Views(), Choices()
)
