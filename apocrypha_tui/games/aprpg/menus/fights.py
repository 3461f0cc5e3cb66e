"""The order of a fight, and enemies."""

from functools import partial

from apocrypha_tui.core.ids import CharacterId, FoeId
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.adversaries.menus.fields import ClosingFields
from apocrypha_tui.features.table.menus.checklist import Checklist
from apocrypha_tui.features.table.menus.offers import ask_for, command_form, offer
from apocrypha_tui.games.aprpg.rules.combat import (
    MOST_ENEMY_HARM,
    AddEnemy,
    EditEnemy,
    EndFight,
    HarmEnemy,
    HealEnemy,
    MarkActed,
    StartFight,
)
from apocrypha_tui.games.aprpg.rules.state import Enemy
from apocrypha_tui.games.aprpg.rules.wounds import Strike
from apocrypha_tui.games.aprpg.selection import AprpgActor
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step
from apocrypha_tui.ui.fields import Answers, Field, whole_number


def fight(gm: AprpgActor) -> Menu:
    who, running = gm.who, gm.table.combat
    digit = gm.state.digits.of_foe
    label = "Change the order" if running else "Start a fight"
    choices = [Choice(label, partial(_order, gm), "s", preview="The players choose their order.")]
    if running:
        choices.append(offer(gm, f"{who.name} has acted", MarkActed(who=who.id), "a"))
        choices.append(offer(gm, "End the fight", EndFight(), "e"))
    choices += (
        offer(gm, f"{name} strikes {who.name}", Strike(foe=foe, who=who.id), digit(foe))
        for foe, name in gm.state.foes_in_play.items()
    )
    return Menu("Fight", choices, f"round {running.round}" if running else "")


def _order(gm: AprpgActor) -> Menu:
    def begin() -> Step:
        step = gm.send(StartFight(order=tuple(order.ticked)))
        gm.selection.who = next((who.id for who in gm.table.fighters), None)
        return step

    def choices() -> list[Choice]:
        places = {who: f"turn {place}" for place, who in enumerate(order.ticked, 1)}
        digit = gm.state.digits.of_character
        party = [
            Choice(who.name, partial(order.toggle, who.id), digit(who.id), places.get(who.id, ""))
            for who in gm.state.party
        ]
        return [*party, Choice("Begin: those not chosen follow", begin, "b", closes=True)]

    order: Checklist[CharacterId] = Checklist("Who goes first, and who next?", choices)
    return order.menu(on_last=True)


def by_hand(gm: AprpgActor, foe: FoeId) -> list[Choice]:
    track = gm.rules.harm.name

    def choice(label: str, least: HarmEnemy | HealEnemy, key: str) -> Choice:
        def build(typed: str) -> HarmEnemy | HealEnemy:
            return replace(least, amount=whole_number(typed, f"the {track}", 1, MOST_ENEMY_HARM))

        ask = partial(ask_for, gm, f"How much {track}?", build)
        return offer(gm, label, least, key, preview="", run=ask)

    return [
        choice(
            "Harm it by hand" if track == "Harm" else f"Deal it {track} by hand",
            HarmEnemy(foe=foe, amount=1),
            "s",
        ),
        choice("Heal it", HealEnemy(foe=foe, amount=1), "h"),
    ]


def enemy_form(gm: AprpgActor, foe: Enemy | None, waiting: bool) -> Form:
    track = gm.rules.harm.name
    name = Field("Name", foe.name if foe else "", "What do the players call it?")
    takes = Field(
        f"{track} it takes", str(foe.takes if foe else 3), f"How much {track} defeats it?"
    )
    deals = Field(f"{track} it deals", str(foe.deals if foe else 1), "0 if it cannot fight back.")
    closing = ClosingFields(foe, waiting=waiting)

    def build(answers: Answers) -> AddEnemy | EditEnemy:
        new = AddEnemy(
            name=answers.required(name, "the name"),
            takes=answers.number(takes, f"the {track} it takes", 1, MOST_ENEMY_HARM),
            deals=answers.number(deals, f"the {track} it deals", 0, MOST_ENEMY_HARM),
            description=answers[closing.description],
            notes=answers[closing.notes],
            count=closing.placing.count(answers),
            waiting=closing.placing.waiting(answers),
        )
        if foe is None:
            return new
        return EditEnemy(
            foe=foe.id,
            name=new.name,
            takes=new.takes,
            deals=new.deals,
            description=new.description,
            notes=new.notes,
            text=answers[closing.reason],
        )

    title = f"Edit {foe.name}" if foe else "An enemy"
    return command_form(gm, title, [name, takes, deals, *closing.fields], build)
