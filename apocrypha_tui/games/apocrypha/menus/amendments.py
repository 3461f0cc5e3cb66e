"""Amending the selected character's roll: a reroll, forgoing its Hope, moving its stress."""

import dataclasses
from functools import partial

from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.rolls.menus.adjusting import gm_amendments
from apocrypha_tui.features.table.menus.offers import ask_for, menu, offer, roll_pin
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.rules.amendments import Aim, Forgo, Reroll, Spare
from apocrypha_tui.games.apocrypha.rules.dice import DICE, OUTCOMES, Die, hope_and_fear
from apocrypha_tui.games.apocrypha.views import reroll_chances
from apocrypha_tui.ui.dialogs import Choice, Menu, Question
from apocrypha_tui.ui.fields import whole_number
from apocrypha_tui.ui.phrases import percent


def rerolls(actor: ApocryphaActor) -> list[Choice]:
    """One for each die, whether or not the character has a roll open."""
    return [_reroll(actor, die) for die in DICE]


def _reroll(actor: ApocryphaActor, die: Die) -> Choice:
    label, price = f"Reroll the {die.title()} die", f"{actor.rules.hope.reroll} Hope"
    preview = ""
    if rolled := actor.state.open_roll:
        label = f"{label} ({rolled.dice[DICE.index(die)]})"
        odds = reroll_chances(actor.state, rolled, die)
        price = f"{odds.success} to succeed · {price}"
        results = ", ".join(f"{o.label.lower()} {percent(p)}" for o, p in odds.exact if p)
        preview = f"Replaces the first result with: {results}."
    command = Reroll(who=actor.who.id, die=die)
    return offer(actor, label, command, die[0], price, preview=preview)


def _real_reroll(actor: ApocryphaActor, die: Die, thrown: Choice) -> Choice:
    """It can be had whenever the app could throw that die, whatever the real one shows."""
    command, sides = Reroll(who=actor.who.id, die=die), actor.rules.dice.sides

    def build(typed: str) -> Reroll:
        return replace(command, face=whole_number(typed, "a die's face", 1, sides))

    def ask() -> Question:
        question = ask_for(actor, f"The {name} die now shows:", build)
        kind = hope_and_fear(sides, 0, 0).dice[DICE.index(die)]
        return dataclasses.replace(question, dice=[kind])

    name, price = die.title(), f"{actor.rules.hope.reroll} Hope"
    label = f"Type in a real {name} die"
    return Choice(label, ask, name[0], price, why_not=thrown.why_not, command=command)


def narration(actor: ApocryphaActor, question: str) -> str:
    """The GM is asked for a line of story to go with a spend. A player tells theirs aloud."""
    return question if actor.is_gm else ""


def _moves_of_stress(gm: ApocryphaActor, rolled: Roll) -> list[Choice]:
    foe = gm.table.target_of(rolled)
    if foe is None or not OUTCOMES[rolled.outcome].success:
        return []
    return [
        offer(
            gm,
            f"Put the stress on {part.name}",
            Aim(who=rolled.who, keyword=part.id),
            price=part.figure,
        )
        for part in gm.foe(foe).aims(gm.rules)
    ]


def _forgo(actor: ApocryphaActor, who: CharacterId) -> Choice:
    ask = narration(actor, "What do they gain? (optional)")
    return offer(actor, "Forgo the Hope, for information or position", Forgo(who=who), "g", ask=ask)


def reroll_menu(player: ApocryphaActor) -> Menu:
    thrown = rerolls(player)
    real = [_real_reroll(player, *pair) for pair in zip(DICE, thrown, strict=True)]
    pin = roll_pin(player, partial(reroll_menu, player))
    return menu(player, "Reroll", pin.choices([*thrown, *real]), f"you have {player.who.hope} Hope")


def forgo_menu(player: ApocryphaActor) -> Menu:
    pin = roll_pin(player, partial(forgo_menu, player))
    return menu(player, "Forgo the Hope?", pin.choices([_forgo(player, player.who.id)]))


def amend(actor: ApocryphaActor) -> Menu:
    """A player's is always the same five choices, so that their numbers never move."""
    who = actor.open_roll.who if actor.is_gm else actor.who.id
    thrown = rerolls(actor)
    real = [_real_reroll(actor, *pair) for pair in zip(DICE, thrown, strict=True)]
    forgo = _forgo(actor, who)
    pin = roll_pin(actor, partial(amend, actor))
    if not actor.is_gm:
        return menu(actor, "Your roll", pin.choices([*thrown, forgo, *real]))
    rolled, choices = actor.open_roll, [*thrown, *real]
    if rolled.outcome == "failure_hope":
        choices.append(forgo)
    choices += _moves_of_stress(actor, rolled)
    choices += gm_amendments(actor, rolled)
    if rolled.target:
        choices.append(offer(actor, f"Not a blow: spare {rolled.target}", Spare(who=who), "n"))
    caption = OUTCOMES[rolled.outcome].label.lower()
    return menu(actor, f"{rolled.name}'s roll", pin.choices(choices), caption)
