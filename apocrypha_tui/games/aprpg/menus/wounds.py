"""Harm, Stress and Conditions, and getting over them."""

from functools import partial

from apocrypha_tui.core.grammar.args import Adjustment
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.text import listing, shorten
from apocrypha_tui.features.party.rules.party import Die
from apocrypha_tui.features.table.menus.checklist import several_characters
from apocrypha_tui.features.table.menus.offers import form_for, offer
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.rules.conditions import ChangeSeverity, Recover, Scar
from apocrypha_tui.games.aprpg.rules.harm_and_stress import (
    Calm,
    Heal,
    MarkStress,
    Stabilize,
    TrackCommand,
)
from apocrypha_tui.games.aprpg.rules.state import Condition
from apocrypha_tui.games.aprpg.rules.tracks import is_dying
from apocrypha_tui.games.aprpg.rules.wounds import DealHarm, GiveCondition, just_wounded
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step

_AMOUNTS = range(1, 8)


def _how_much(gm: AprpgActor, does: str, track: str, command: TrackCommand) -> Menu:
    def amounts(command: TrackCommand) -> list[Choice]:
        return [offer(gm, f"{n} {track}", replace(command, amount=n)) for n in _AMOUNTS]

    def for_each(who: tuple[CharacterId, ...]) -> Menu:
        names = shorten(listing(gm.character(one).name for one in who), 48)
        together = replace(command, who=who[0], others=who[1:])
        return Menu(f"Each of {names} {does}" if who[1:] else f"{names} {does}", amounts(together))

    choices = amounts(command)
    if gm.state.party[1:]:
        several = partial(several_characters, gm, f"Who {does} {track}?", for_each)
        choices.append(Choice("Several characters, or all", several, "a"))
    return Menu(f"{gm.character(command.who).name} {does}", choices)


def harm(gm: AprpgActor) -> Menu:
    return _how_much(gm, "takes", gm.rules.harm.name, DealHarm(who=gm.who.id, amount=1))


def stress(gm: AprpgActor) -> Step:
    return gm.send(MarkStress(who=gm.who.id, amount=1))


def much_stress(gm: AprpgActor) -> Menu:
    return _how_much(gm, "marks", gm.rules.stress.name, MarkStress(who=gm.who.id, amount=1))


def calm(gm: AprpgActor) -> Step:
    return gm.send(Calm(who=gm.who.id, amount=1))


def condition(gm: AprpgActor) -> Form:
    who, last = gm.who, next(iter(gm.state.latest_entries()), None)
    start, title = {"joins": just_wounded(gm.table, last, who.id)}, f"A Condition for {who.name}"
    return form_for(gm, title, GiveCondition, start=start, given={"who": who.id})


def recovery(gm: AprpgActor) -> Menu:
    who = gm.who
    heal, ease = Heal(who=who.id, amount=1), Calm(who=who.id, amount=1)
    body, mind = gm.rules.harm.name, gm.rules.stress.name
    how_much_harm = partial(_how_much, gm, "heals", body, heal)
    how_much_stress = partial(_how_much, gm, "is rid of", mind, ease)
    # Someone else may need it, even if this character does not.
    party = tuple(other.id for other in gm.state.party if other.id != who.id)
    choices = [
        offer(gm, f"Heal {body}", replace(heal, others=party), "h", preview="", run=how_much_harm),
        offer(
            gm, f"Remove {mind}", replace(ease, others=party), "c", preview="", run=how_much_stress
        ),
        offer(gm, "Stabilize", Stabilize(who=who.id), "s"),
    ]
    for held in who.conditions:
        figures = f"{held.kind} {held.severity}, {held.age(gm.table)}"
        choices.append(Choice(held.name, partial(_treat, gm, who.id, held), price=figures))
    if is_dying(who, gm.state.tracks):
        choices.append(offer(gm, "Confirm the death", Die(who=who.id), "D", ask="How?"))
    return Menu(f"{who.name}'s recovery", choices)


def _treat(gm: AprpgActor, who: CharacterId, held: Condition) -> Menu:
    def change(step: int) -> ChangeSeverity:
        by = Adjustment(amount=step, relative=True)
        return ChangeSeverity(who=who, condition=held.id, severity=by)

    when = f"For one left too long, or a mental one at full {gm.rules.stress.name}."
    choices = [
        offer(gm, "Lessen it", change(-1), "l"),
        offer(gm, "Worsen it", change(1), "w"),
        offer(gm, "Remove it", Recover(who=who, condition=held.id), "r"),
        Choice("Turn it into a Flaw", partial(_scar, gm, who, held), "f", preview=when),
    ]
    return Menu(held.name, choices, held.age(gm.table))


def _scar(gm: AprpgActor, who: CharacterId, held: Condition) -> Form:
    title, given = f"{held.name} becomes a Flaw", {"who": who, "condition": held.id}
    return form_for(gm, title, Scar, start={"flaw": held.name}, given=given)
