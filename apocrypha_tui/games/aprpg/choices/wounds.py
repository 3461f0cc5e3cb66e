"""Harm, Stress and Conditions, and getting over them."""

from functools import partial

from apocrypha_tui.application.dialogs import Choice, Form, Menu, Step
from apocrypha_tui.application.fields import Answers, Field, whole_number
from apocrypha_tui.application.offers import command_form, offer
from apocrypha_tui.engine.args import Adjustment
from apocrypha_tui.engine.commands.party import Die
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.model import replace
from apocrypha_tui.games.aprpg.rules.state import Condition
from apocrypha_tui.games.aprpg.rules.tracks import Calm, Heal, MarkStress, Stabilize
from apocrypha_tui.games.aprpg.rules.wounds import (
    WORST_SEVERITY,
    ChangeSeverity,
    DealHarm,
    GiveCondition,
    Recover,
    Scar,
)
from apocrypha_tui.games.aprpg.selection import AprpgActor

_AMOUNTS = range(1, 8)


def _how_much(
    gm: AprpgActor, does: str, track: str, command: DealHarm | Heal | MarkStress | Calm
) -> Menu:
    choices = [offer(gm, f"{n} {track}", replace(command, amount=n)) for n in _AMOUNTS]
    return Menu(f"{gm.character(command.who).name} {does}", choices)


def harm(gm: AprpgActor) -> Menu:
    return _how_much(gm, "takes", "Harm", DealHarm(who=gm.who.id, amount=1))


def stress(gm: AprpgActor) -> Step:
    return gm.send(MarkStress(who=gm.who.id, amount=1))


def much_stress(gm: AprpgActor) -> Menu:
    return _how_much(gm, "marks", "Stress", MarkStress(who=gm.who.id, amount=1))


def calm(gm: AprpgActor) -> Step:
    return gm.send(Calm(who=gm.who.id, amount=1))


def condition(gm: AprpgActor) -> Form:
    who = gm.who
    name = Field("Condition", question="Such as Twisted Ankle, or Dread.")
    kind = Field(
        "Kind",
        question="Stress can be marked in place of a physical one.",
        options=("physical", "mental"),
    )
    severity = Field("Severity", "1", "How bad is it?")

    def build(answers: Answers) -> GiveCondition:
        return GiveCondition(
            who=who.id,
            name=answers.required(name, "the Condition"),
            kind="mental" if answers[kind] == "mental" else "physical",
            severity=whole_number(answers[severity] or "1", "the severity", 1, WORST_SEVERITY),
        )

    return command_form(gm, f"A Condition for {who.name}", [name, kind, severity], build)


def recovery(gm: AprpgActor) -> Menu:
    who = gm.who
    heal, ease = Heal(who=who.id, amount=1), Calm(who=who.id, amount=1)
    how_much_harm = partial(_how_much, gm, "heals", "Harm", heal)
    how_much_stress = partial(_how_much, gm, "is rid of", "Stress", ease)
    choices = [
        offer(gm, "Heal Harm", heal, "h", preview="", run=how_much_harm),
        offer(gm, "Remove Stress", ease, "c", preview="", run=how_much_stress),
        offer(gm, "Stabilize", Stabilize(who=who.id), "s"),
    ]
    for held in who.conditions:
        figures = f"{held.kind} {held.severity}, {held.age(gm.table)}"
        choices.append(Choice(held.name, partial(_treat, gm, who.id, held), price=figures))
    if who.dying(gm.rules):
        choices.append(offer(gm, "Confirm the death", Die(who=who.id), "D", ask="How?"))
    return Menu(f"{who.name}'s recovery", choices)


def _treat(gm: AprpgActor, who: CharacterId, held: Condition) -> Menu:
    def change(step: int) -> ChangeSeverity:
        by = Adjustment(amount=step, relative=True)
        return ChangeSeverity(who=who, condition=held.id, severity=by)

    when = "For one left too long, or a mental one at full Stress."
    choices = [
        offer(gm, "Lessen it", change(-1), "l"),
        offer(gm, "Worsen it", change(1), "w"),
        offer(gm, "Remove it", Recover(who=who, condition=held.id), "r"),
        Choice("Turn it into a Flaw", partial(_scar, gm, who, held), "f", preview=when),
    ]
    return Menu(held.name, choices, held.age(gm.table))


def _scar(gm: AprpgActor, who: CharacterId, held: Condition) -> Form:
    name, about = Field("Flaw", held.name), Field("Description")

    def build(answers: Answers) -> Scar:
        flaw = answers.required(name, "the Flaw")
        return Scar(who=who, condition=held.id, flaw=flaw, text=answers[about])

    return command_form(gm, f"{held.name} becomes a Flaw", [name, about], build)
